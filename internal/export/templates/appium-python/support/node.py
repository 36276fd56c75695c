"""One view in Appium's page source, on Android or iOS."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

Point = tuple[int, int]

_IOS = "XCUIElementType"
_KINDS = {
    "field": re.compile(r"EditText|AutoCompleteTextView|XCUIElementType(TextField|SecureTextField|SearchField|TextView)$"),
    "toggle": re.compile(r"XCUIElementType(Switch|Toggle|CheckBox|RadioButton)$"),
    "picker": re.compile(r"Spinner$|XCUIElementTypePicker"),
    "control": re.compile(r"XCUIElementType(Button|Link|Cell|Tab|MenuItem|Key)$"),
    "list": re.compile(r"RecyclerView|ListView|ScrollView|XCUIElementType(Table|CollectionView)$"),
}
_LOADING = re.compile(r"(loading|pleasewait|加载中|正在加载)(.*\.\.\.)?")


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(str.maketrans("‘’“”", "''\"\"")).split())


def key(text: str) -> str:
    """The form in which labels compare: no case, and no spaces but between digits."""
    return re.sub(r"(?<!\d) | (?!\d)", "", fold(text))


def says_loading(text: str) -> bool:
    return bool(_LOADING.fullmatch(key(text)))


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def area(self) -> int:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def level_with(self, other: Box) -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def distance(self, other: Box) -> int:
        """Mostly the distance down the screen, since a row's parts may stand far apart."""
        down = max(0, self.top - other.bottom, other.top - self.bottom)
        return 17 * down + max(0, self.left - other.right, other.left - self.right)


class Node:
    def __init__(self, xml: ElementTree.Element, parent: Node | None) -> None:
        get = self._get = xml.attrib.get
        self.parent, self.type = parent, get("class") or xml.tag
        self.ios = self.type.startswith(_IOS)
        self.id = get("name", "") if self.ios else get("resource-id", "").split(":id/")[-1]
        if self.ios:
            x, y, width, height = (int(float(get(name, "0"))) for name in ("x", "y", "width", "height"))
            self.box = Box(x, y, x + width, y + height)
        else:
            self.box = Box(*map(int, re.findall(r"-?\d+", get("bounds", "[0,0][0,0]"))))
        self.drawn = "false" not in (get("displayed"), get("visible")) and self.box.area > 0
        self.toast = self.type == "android.widget.Toast"

        text, hint = get("value" if self.ios else "text", ""), get("placeholderValue" if self.ios else "hint", "")
        self.value = "" if text == hint else text
        self.password = get("password") == "true" or self.type.endswith("SecureTextField")
        written = not self.is_a("field") and (not self.ios or self.type.endswith("StaticText"))
        named = "" if self.type == _IOS + "Application" else get("label" if self.ios else "content-desc", "")
        texts = [text if written else "", named, hint]
        self.labels = [label for whole in texts for label in (whole, *whole.splitlines()) if label.strip()]

    def is_a(self, kind: str) -> bool:
        if kind == "control":
            tappable = self._get("clickable") == "true" or _KINDS[kind].search(self.type)
            return bool(tappable) or self.is_a("field") or self.is_a("toggle")
        flag = {"toggle": "checkable", "list": "scrollable"}.get(kind, "")
        return self._get(flag) == "true" or bool(_KINDS[kind].search(self.type))

    def lineage(self) -> Iterator[Node]:
        """This node, then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def nearest(self, kind: str) -> Node | None:
        return next((node for node in self.lineage() if node.is_a(kind)), None)

    @property
    def control(self) -> Node:
        """What a touch on it would work."""
        return self.nearest("control") or self

    def has(self, state: str) -> bool:
        """Whether it is enabled, checked, selected or focused."""
        if state == "enabled":
            return "false" not in (self._get(state), self.control._get(state))
        if self.ios and state == "checked":
            return self.value == "1" or not self.is_a("toggle") and self.has("selected")
        return any(node._get(state) == "true" or state.title() in node._get("traits", "") for node in (self, self.control))

    @property
    def heading(self) -> bool:
        """Whether it is an iOS heading that no control holds, which a tap does nothing to."""
        in_bar = self.type.endswith("StaticText") and bool(self.parent and self.parent.type.endswith("NavigationBar"))
        return (in_bar or "Header" in self._get("traits", "")) and not self.nearest("control")

    @property
    def loading(self) -> bool:
        spinner = self.type.endswith(("ProgressBar", "ActivityIndicator")) and self.value in ("", "0.0", "1")
        return self.drawn and (spinner or any(map(says_loading, self.labels)))

    @property
    def xpath(self) -> str:
        """Finds this very node, by its place. No text of the app's enters it."""
        left, top, right, bottom = self.box
        place = f"@x={left} and @y={top} and @width={right - left}" if self.ios else f"@bounds='[{left},{top}][{right},{bottom}]'"
        return f"//*[{place} and @{'type' if self.ios else 'class'}='{self.type}']"
