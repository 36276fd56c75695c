"""One reading of the screen. Every locator is judged on it alone, so that no two parts of a
check come from different moments."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from xml.etree import ElementTree

from .locators import By
from .node import Box, Node, fold, key

_RELATIONS: dict[str, Callable[[Box, Box], bool]] = {
    "below": lambda box, anchor: box.centre[1] > anchor.bottom,
    "above": lambda box, anchor: box.centre[1] < anchor.top,
    "left_of": lambda box, anchor: box.level_with(anchor) and box.centre[0] < anchor.left,
    "right_of": lambda box, anchor: box.level_with(anchor) and box.centre[0] > anchor.right,
}


class Screen:
    def __init__(self, source: str) -> None:
        self.nodes: list[Node] = []
        self._add(ElementTree.fromstring(source), None)
        self.box = max((node.box for node in self.nodes), key=lambda box: box.area)

    def _add(self, xml: ElementTree.Element, parent: Node | None) -> None:
        node = Node(xml, parent)
        self.nodes.append(node)
        for child in xml:
            if not child.tag.endswith("StatusBar"):
                self._add(child, node)

    @property
    def content(self) -> list[tuple[object, ...]]:
        """What it says, to tell whether it has changed."""
        return [(n.labels, n.value, n.has("checked"), n.has("selected"), n.has("enabled")) for n in self.nodes if n.drawn or n.toast]

    @property
    def layout(self) -> list[Box]:
        return [node.box for node in self.nodes]

    @property
    def blank(self) -> bool:
        return not any(node.drawn and node.labels for node in self.nodes)

    @property
    def loading(self) -> int:
        return sum(node.loading for node in self.nodes)

    @property
    def scroller(self) -> Box:
        return max((n.box for n in self.nodes if n.drawn and n.is_a("list")), key=lambda box: box.area, default=self.box)

    @property
    def beside_keyboard(self) -> Node | None:
        """Where a tap may close an iOS keyboard, if one shows."""
        if not any(node.type == "XCUIElementTypeKeyboard" for node in self.nodes):
            return None
        return next((node for node in self.nodes if node.heading and self._visible(node)), None)

    def find(self, locators: list[By], touch: bool = False) -> list[Node]:
        """Gives the visible matches of the first locator that has any."""
        for by in locators:
            found = self._select(by, self._visible, touch)
            if found:
                return found
        return []

    def has_trace(self, locators: list[By]) -> bool:
        """Whether anything speaks against an absence: the words within a longer text, or under something else."""
        for by in locators:
            if self._select(by, self._drawn):
                return True
            if by.label and by == By(label=by.label):
                texts = (text for n in self.nodes if self._drawn(n) for text in [*n.labels, n.value if n.is_a("field") else ""])
                if any(_has_words(text, by.label) for text in texts):
                    return True
            elif by.label and self._select(replace(by, label=None, contains=by.label), self._drawn):
                return True
        return False

    def _drawn(self, node: Node) -> bool:
        return node.toast or node.drawn

    def _visible(self, node: Node) -> bool:
        if node.toast:
            return True
        centre, scroller = node.box.centre, node.parent and node.parent.nearest("list")
        if not node.drawn or not self.box.holds(centre) or scroller and not scroller.box.holds(centre):
            return False
        return not any(self._covers(other, node) for other in self.nodes[self.nodes.index(node) + 1 :])

    def _covers(self, other: Node, node: Node) -> bool:
        if not other.drawn or not other.box.holds(node.box.centre) or not (other.labels or other.is_a("control")):
            return False
        scroller = other.nearest("list")  # a list scrolls under the bars around it
        return node.control not in other.lineage() and (not scroller or scroller in node.lineage())

    def _select(self, by: By, counts: Callable[[Node], bool], touch: bool = False) -> list[Node]:
        nodes = [node for node in self.nodes if _has_label(node, by) and counts(node)]
        if by.kind:
            nodes = self._of_kind(nodes, by.kind, by)
        if by.id:
            nodes = [node for node in nodes if by.id.split(":id/")[-1] in (node.id, node.control.id)]
        nodes = [node for node in nodes if counts(node) and not any(node in list(other.lineage())[1:] for other in nodes)]
        if touch:  # a control beats plain text, and counts once
            nodes = list({node.control: node for node in nodes if node.nearest("control")}.values()) or nodes
        if by.within:
            anchors = self.find([By(label=by.within)])
            nodes = list(dict.fromkeys(node for anchor in anchors for node in self._in_row(nodes, anchor)))
        nodes = self._related(nodes, by)
        if by.index is not None:
            nodes = sorted(nodes, key=lambda node: (node.box.top, node.box.left))
            nodes = [nodes[by.index]] if -len(nodes) <= by.index < len(nodes) else []
        return [node for node in nodes if _in_state(node, by)]

    def _of_kind(self, nodes: list[Node], kind: str, by: By) -> list[Node]:
        """Goes from words to their field or toggle: the one that holds them, or else the one that they stand beside."""
        if not (by.label or by.contains or by.matches):
            return [node for node in nodes if node.is_a(kind)]
        own = [holder for node in nodes if (holder := node.nearest(kind))]
        if own or kind == "control":
            return list(dict.fromkeys(own))
        beside = []
        for caption in nodes:
            near = [node for node in self.nodes if node.drawn and node.is_a(kind) and _is_caption(caption, node)]
            beside += _nearest(near, caption.box)
        return list(dict.fromkeys(beside))

    def _in_row(self, nodes: list[Node], anchor: Node) -> list[Node]:
        """Climbs from the anchor until it holds a match, and never into another row."""
        branch = anchor
        for holder in anchor.lineage():
            inside = [node for node in nodes if holder in node.lineage()]
            if inside:
                return [node for node in inside if not self._in_other_row(node, holder, branch)]
            branch = holder
        return []

    def _in_other_row(self, node: Node, holder: Node, branch: Node) -> bool:
        own = next((ancestor for ancestor in node.lineage() if ancestor.parent is holder), branch)
        if own is branch or holder is branch:
            return False
        named = any(n.labels and own in n.lineage() and n.nearest("control") in (None, *own.lineage()) and n is not node for n in self.nodes)
        same_width = own.box.right - own.box.left == branch.box.right - branch.box.left
        return holder.is_a("list") or named and (same_width or not own.box.level_with(branch.box))

    def _related(self, nodes: list[Node], by: By) -> list[Node]:
        for name, holds in _RELATIONS.items():
            if getattr(by, name):
                related = []
                for anchor in self.find(getattr(by, name)):
                    placed = [node for node in nodes if holds(node.box, anchor.box)]
                    related += placed if by.index is not None else _nearest(placed, anchor.box)
                nodes = list(dict.fromkeys(related))
        return nodes


def _has_label(node: Node, by: By) -> bool:
    tests = [
        by.label is None or any(key(label) == key(by.label) for label in node.labels),
        by.contains is None or any(key(by.contains) in key(label) for label in node.labels),
        by.matches is None or any(re.fullmatch(by.matches, " ".join(label.split()), re.IGNORECASE) for label in node.labels),
    ]
    return all(tests) and bool(node.labels or by.id or by.kind)


def _has_words(text: str, words: str) -> bool:
    """Whole words count, and in Chinese any part of a text."""
    body = r"\s*".join(map(re.escape, fold(words).replace(" ", "")))
    start, end = (r"(?<![a-z0-9])", r"(?![a-z0-9])")
    return bool(re.search((start if _is_latin(words[:1]) else "") + body + (end if _is_latin(words[-1:]) else ""), fold(text)))


def _is_latin(letter: str) -> bool:
    return letter.isascii() and letter.isalnum()


def _is_caption(caption: Node, node: Node) -> bool:
    words, box = caption.box, node.box
    just_above = 0 <= box.top - words.bottom + 2 <= words.bottom - words.top and words.left < box.right and box.left < words.right
    return box.top <= words.centre[1] <= box.bottom or words.top <= box.centre[1] <= words.bottom or just_above and not node.is_a("toggle")


def _nearest(nodes: list[Node], box: Box) -> list[Node]:
    least = min((node.box.distance(box) for node in nodes), default=0)
    return [node for node in nodes if node.box.distance(box) == least]


def _in_state(node: Node, by: By) -> bool:
    states = ("enabled", "checked", "selected", "focused")
    same_value = by.value is None or node.value.split() == by.value.split()
    return same_value and all(getattr(by, state) in (None, node.has(state)) for state in states)
