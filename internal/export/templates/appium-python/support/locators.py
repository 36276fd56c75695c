"""How the elements of a page are described."""

from __future__ import annotations

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class By:
    """Criteria that must all hold on one element."""

    id: str | None = None  # the resource id, or the accessibility identifier
    label: str | None = None  # a whole text, line, description or hint, in any case
    contains: str | None = None
    matches: str | None = None  # a regular expression for a whole label
    kind: str | None = None  # field, toggle, picker or control
    within: str | None = None  # a label in the same row or card
    below: list[By] | None = None
    above: list[By] | None = None
    left_of: list[By] | None = None
    right_of: list[By] | None = None
    index: int | None = None  # from 0 at the top, or from -1 at the bottom
    value: str | None = None
    enabled: bool | None = None
    checked: bool | None = None
    selected: bool | None = None
    focused: bool | None = None


@dataclass(frozen=True)
class Element:
    """The first locator that finds anything decides."""

    name: str
    locators: list[By]
    scroll: str | None = None

    def scrolled(self, direction: str) -> Element:
        """The same element, known to lie that way off the screen."""
        return replace(self, scroll=direction)
