"""The steps of a test. Each waits for what it needs, and acts once."""

from __future__ import annotations

import contextlib
import logging
import os
import re
import time
from collections.abc import Callable, Iterator
from typing import Literal, NoReturn, TypeVar

from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.support.ui import WebDriverWait

from . import settings
from .device import Device
from .locators import By, Element
from .node import Box, Node, key, says_loading
from .screen import Screen
from .variables import compare, mask

log = logging.getLogger("steps")

_Result = TypeVar("_Result")

_LOOKUP_TRIES = 3
_MOST_SWIPES = 30
_MOST_ROUNDS = 100
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class StepFailed(AssertionError):
    pass


class App:
    def __init__(self, test: str) -> None:
        self._test, self._title, self._started = test, "start", False
        self._timeout: float = settings.TIMEOUT
        self._before: Screen | None = None  # the screen before the last action
        self._since: list[Screen] = []  # the screens since, of which no check has seen anything

    def start(self, app: str, clear: bool = False) -> None:
        app = os.environ.get("APP") or app
        if not app:
            raise LookupError("Set APP in the environment.")
        self._device = Device(app)
        self._started = True
        self.launch(clear)

    def finish(self) -> None:
        self.step("end")
        self.settle()
        if not self._device.is_running():
            self._fail("The app is no longer running.")

    def close(self) -> None:
        if self._started:
            self._device.close()

    def step(self, title: str, timeout: float = settings.TIMEOUT) -> None:
        log.info("%s", title)
        self._title, self._timeout = title, timeout

    # Actions

    def launch(self, clear: bool = False) -> None:
        self._device.launch(clear)
        self._before, self._since = None, []

    def tap(self, element: Element) -> None:
        self._device.touch(self._aim(element).box.centre)

    def double_tap(self, element: Element) -> None:
        self._device.touch(self._aim(element).box.centre, times=2)

    def long_press(self, element: Element) -> None:
        self._device.touch(self._aim(element).box.centre, hold=1)

    def type(self, text: str, element: Element | None = None) -> None:
        node = self._aim(element) if element else None
        if not element:
            self.before_action()
        read = self._device.type(node, text)
        hidden = node is None or node.password

        def arrived(_: Screen) -> bool:
            held = read()
            if not text:
                return not held or node is None or held in node.labels
            return _letters(held) == _letters(text) and bool(held) or hidden and held == "•" * len(text)

        self._wait(arrived, "The field did not keep the text.")

    def switch(self, on: bool, element: Element) -> None:
        node = self._aim(element)
        if node.has("checked") != on:
            self._device.touch(node.box.centre)
            self._wait(lambda s: any(n.has("checked") == on for n in s.find(element.locators)), f"{element.name} did not switch.")

    def swipe(self, direction: str, element: Element | None = None) -> None:
        self._drag(self._area(element), *_WAYS[direction])

    def scroll(self, direction: str, element: Element | None = None) -> None:
        self._drag(self._area(element), *(-way for way in _WAYS[direction]))

    def scroll_to(self, element: Element, direction: str) -> None:
        self._reach(element.scrolled(direction), touch=False)

    def back(self) -> None:
        self._device.hide_keyboard()
        self._device.back(self.before_action().box)

    def press(self, name: str) -> None:
        self.before_action()
        self._device.press(name)

    def hide_keyboard(self) -> None:
        self._device.hide_keyboard()

    def open(self, url: str) -> None:
        self.before_action()
        self._device.open(url)

    def screenshot(self, name: str) -> None:
        test = re.sub(r"\W", "_", self._test)
        self._device.screenshot(os.path.join("screenshots", f"{test}-{name}.png"))

    # Checks

    def expect_change(self, label: str | None = None) -> None:
        """The last action must do what it did when the flow was recorded."""
        self._wait(lambda s: self._before is not None and s.content != self._before.content, "Nothing changed on the screen.")
        if label:
            self._wait(lambda s: s.has_trace([By(label=label)]), f'"{label}" did not appear.')

    def see(self, element: Element) -> None:
        # What was there before the last action proves nothing until the app has settled.
        stale = self._before is not None and self._before.find(element.locators)
        if not self._look().find(element.locators):
            self._device.hide_keyboard()
        self._wait(lambda s: s.find(element.locators), f"{element.name} is not visible.", settled=bool(stale))
        self._since = []

    def not_see(self, element: Element) -> None:
        self.wait_gone(element)
        is_new = self._before is not None and not self._before.has_trace(element.locators)
        is_sign = any(says_loading(by.label or "") for by in element.locators)
        if is_new and not is_sign and any(s.has_trace(element.locators) for s in self._since):
            self._fail(f"{element.name} came and went.")

    def wait_gone(self, element: Element) -> None:
        self._device.hide_keyboard()
        message = f"{element.name} is on the screen, or the screen is blank or loading."
        self._wait(lambda s: not s.blank and not s.has_trace(element.locators), message, settled=True)

    def read(self, element: Element) -> str:
        self.settle()
        node = self._reach(element, touch=False)
        if node.is_a("toggle"):
            return "on" if node.has("checked") else "off"
        return node.value if node.is_a("field") or not node.labels else node.labels[0]

    def check(self, a: str, test: str, b: str) -> None:
        if not compare(a, test, b):
            self._fail(f'{test} does not hold for "{a}" and "{b}".')

    def settle(self) -> Screen:
        return self._wait(lambda s: not s.blank and s, "The screen is blank or still loading.", settled=True)

    # Questions, loops and retries

    holds = staticmethod(compare)

    def shows(self, element: Element) -> bool:
        return bool(self.settle().find(element.locators))

    def lacks(self, element: Element) -> bool:
        return not self.settle().has_trace(element.locators)

    def rounds(self, times: str, holds: Callable[[], bool] = lambda: True) -> Iterator[None]:
        for _ in range(int(times or _MOST_ROUNDS)):
            if not holds():
                return
            yield
        if not times and holds():
            self._fail(f"The condition still holds after {_MOST_ROUNDS} rounds.")

    def attempts(self, more: str) -> Iterator[contextlib.AbstractContextManager[None]]:
        passed = []

        @contextlib.contextmanager
        def attempt(last: bool) -> Iterator[None]:
            try:
                yield
                passed.append(True)
            except StepFailed:
                if last:
                    raise
                log.warning("The step failed, and is tried again.")

        for number in range(int(more) + 1):
            if not passed:
                yield attempt(last=number == int(more))

    def capture_failure(self) -> None:
        if self._started:
            with contextlib.suppress(WebDriverException):  # the failure itself matters more
                self.screenshot("failure")

    # Looking and waiting

    def _look(self) -> Screen:
        """A look may be tried again, since it changes nothing. An action never is."""
        tries_left = _LOOKUP_TRIES
        while True:
            tries_left -= 1
            try:
                self._since.append(Screen(self._device.source()))
                return self._since[-1]
            except WebDriverException:
                if not tries_left:
                    raise

    def _wait(self, test: Callable[[Screen], _Result | Literal[False]], message: str | Callable[[], str], settled: bool = False) -> _Result:
        """Gives the test's first true result. Settled, it must hold for a quiet time with nothing loading."""
        quiet = settings.QUIET if settled else 0
        since: float | None = None

        def poll(_: object) -> _Result | Literal[False]:
            nonlocal since
            began, screen = time.monotonic(), self._look()
            result = test(screen)
            if not result or settled and self._is_loading(screen):
                since = None
                return False
            since = since or began
            return began - since >= quiet and result

        try:
            return WebDriverWait(self._device.driver, self._timeout + quiet, poll_frequency=0.1).until(poll)
        except TimeoutException:
            pass
        self._fail(message() if callable(message) else message)

    def _is_loading(self, screen: Screen) -> bool:
        return screen.loading > (self._before.loading if self._before else 0)

    def _reach(self, element: Element, touch: bool) -> Node:
        """Waits for one match that is still, and scrolls for it while that shows more."""
        if touch:
            self._device.hide_keyboard()
            screen = self._still()
            if (heading := screen.beside_keyboard) and not screen.find(element.locators):
                self._device.touch(heading.box.centre)
                self.settle()
        last: Screen | None = None
        for _ in range(_MOST_SWIPES):
            screen = self._still()
            if not screen.find(element.locators) and not element.scroll and last is None:
                screen = self.settle()
            if screen.find(element.locators) or last and (last.layout, last.content) == (screen.layout, screen.content):
                break
            last = screen
            self._drag(screen.scroller, *(-way for way in _WAYS[element.scroll or "down"]))
        found = screen.find(element.locators, touch)

        def ready(screen: Screen) -> Node | Literal[False]:
            nonlocal found
            earlier, found = found, screen.find(element.locators, touch)
            still = len(found) == 1 and [node.box for node in earlier] == [found[0].box]
            return still and (not touch or found[0].has("enabled")) and found[0]

        return self._wait(ready, lambda: f"{element.name} has {len(found)} visible matches, and needs one that is enabled and still.")

    def _still(self) -> Screen:
        return self._wait(lambda s: not s.blank and not self._is_loading(s) and s, "The screen is blank or still loading.")

    def _aim(self, element: Element) -> Node:
        node = self._reach(element, touch=True)
        self._before, self._since = self._since[-1], []
        return node

    def before_action(self) -> Screen:
        """Notes the screen that the next checks compare with."""
        self._before, self._since = self._still(), []
        return self._before

    def _area(self, element: Element | None) -> Box:
        if element:
            return self._aim(element).box
        return self.before_action().scroller

    def _drag(self, box: Box, right: int, down: int) -> None:
        (x, y), dx, dy = box.centre, right * (box.right - box.left) // 4, down * (box.bottom - box.top) // 4
        self._device.touch((x - dx, y - dy), (x + dx, y + dy), hold=0.2)

    def _fail(self, message: str) -> NoReturn:
        self.capture_failure()
        raise StepFailed(mask(f"{self._title}: {message}"))


def _letters(text: str) -> str:
    """A field may change the case of a text, or dress a number."""
    return re.sub(r"[\s()-]", "", key(text)) if re.fullmatch(r"[\d\s()+-]+", text) else key(text)
