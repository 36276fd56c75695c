"""The steps of a test. Each waits for what it needs, and acts once."""

import contextlib
import logging
import os
import re
import time

from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.support.ui import WebDriverWait

from . import settings
from .device import Device
from .locators import By
from .node import key, says_loading
from .screen import Screen
from .variables import compare, mask

log = logging.getLogger("steps")

_LOOKUP_TRIES = 3
_MOST_SWIPES = 30
_MOST_ROUNDS = 100
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class StepFailed(AssertionError):
    pass


class App:
    def __init__(self, test):
        self._test, self._device = test, None
        self._title, self._timeout = "start", settings.TIMEOUT
        self._before = None  # the screen before the last action
        self._since = []  # the screens since, of which no check has seen anything

    def start(self, app, clear=False):
        app = os.environ.get("APP") or app
        if not app:
            raise LookupError("Set APP in the environment.")
        self._device = Device(app)
        self.launch(clear)

    def finish(self):
        self.step("end")
        self.settle()
        if not self._device.is_running():
            self._fail("The app is no longer running.")

    def close(self):
        if self._device:
            self._device.close()

    def step(self, title, timeout=settings.TIMEOUT):
        log.info("%s", title)
        self._title, self._timeout = title, timeout

    # Actions

    def launch(self, clear=False):
        self._device.launch(clear)
        self._before, self._since = None, []

    def tap(self, element):
        self._device.touch(self._aim(element).box.centre)

    def double_tap(self, element):
        self._device.touch(self._aim(element).box.centre, times=2)

    def long_press(self, element):
        self._device.touch(self._aim(element).box.centre, hold=1)

    def type(self, text, element=None):
        node = self._aim(element) if element else self._act()
        read = self._device.type(node, text)
        hidden = node is None or node.password

        def arrived(_):
            held = read()
            if not text:
                return not held or node is None or held in node.labels
            return _letters(held) == _letters(text) and bool(held) or hidden and held == "•" * len(text)

        self._wait(arrived, "The field did not keep the text.")

    def switch(self, on, element):
        node = self._aim(element)
        if node.has("checked") != on:
            self._device.touch(node.box.centre)
            self._wait(lambda s: any(n.has("checked") == on for n in s.find(element.locators)), f"{element.name} did not switch.")

    def swipe(self, direction, element=None):
        self._drag(self._area(element), *_WAYS[direction])

    def scroll(self, direction, element=None):
        self._drag(self._area(element), *(-way for way in _WAYS[direction]))

    def scroll_to(self, element, direction):
        self._reach(element.scrolled(direction), touch=False)

    def back(self):
        self._device.hide_keyboard()
        self._act()
        self._device.back(self._before.box)

    def press(self, name):
        self._act()
        self._device.press(name)

    def hide_keyboard(self):
        self._device.hide_keyboard()

    def open(self, url):
        self._act()
        self._device.open(url)

    def screenshot(self, name):
        test = re.sub(r"\W", "_", self._test)
        self._device.screenshot(os.path.join("screenshots", f"{test}-{name}.png"))

    # Checks

    def expect_change(self, label=None):
        """The last action must do what it did when the flow was recorded."""
        self._wait(lambda s: s.content != self._before.content, "Nothing changed on the screen.")
        if label:
            self._wait(lambda s: s.has_trace([By(label=label)]), f'"{label}" did not appear.')

    def see(self, element):
        # What was there before the last action proves nothing until the app has settled.
        stale = self._before is not None and self._before.find(element.locators)
        if not self._look().find(element.locators):
            self._device.hide_keyboard()
        self._wait(lambda s: s.find(element.locators), f"{element.name} is not visible.", settled=bool(stale))
        self._since = []

    def not_see(self, element):
        self.wait_gone(element)
        is_new = self._before is not None and not self._before.has_trace(element.locators)
        is_sign = any(says_loading(by.label or "") for by in element.locators)
        if is_new and not is_sign and any(s.has_trace(element.locators) for s in self._since):
            self._fail(f"{element.name} came and went.")

    def wait_gone(self, element):
        self._device.hide_keyboard()
        message = f"{element.name} is on the screen, or the screen is blank or loading."
        self._wait(lambda s: not s.blank and not s.has_trace(element.locators), message, settled=True)

    def read(self, element):
        self.settle()
        node = self._reach(element, touch=False)
        if node.is_a("toggle"):
            return "on" if node.has("checked") else "off"
        return node.value if node.is_a("field") or not node.labels else node.labels[0]

    def check(self, a, test, b):
        if not compare(a, test, b):
            self._fail(f'{test} does not hold for "{a}" and "{b}".')

    def settle(self):
        return self._wait(lambda s: not s.blank and s, "The screen is blank or still loading.", settled=True)

    # Questions, loops and retries

    holds = staticmethod(compare)

    def shows(self, element):
        return bool(self.settle().find(element.locators))

    def lacks(self, element):
        return not self.settle().has_trace(element.locators)

    def rounds(self, times, holds=lambda: True):
        for _ in range(int(times or _MOST_ROUNDS)):
            if not holds():
                return
            yield
        if not times and holds():
            self._fail(f"The condition still holds after {_MOST_ROUNDS} rounds.")

    def attempts(self, more):
        passed = []

        @contextlib.contextmanager
        def attempt(last):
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

    def capture_failure(self):
        if self._device:
            with contextlib.suppress(WebDriverException):  # the failure itself matters more
                self.screenshot("failure")

    # Looking and waiting

    def _look(self):
        """A look may be tried again, since it changes nothing. An action never is."""
        for tries_left in reversed(range(_LOOKUP_TRIES)):
            try:
                self._since.append(Screen(self._device.source()))
                return self._since[-1]
            except WebDriverException:
                if not tries_left:
                    raise

    def _wait(self, test, message, settled=False):
        """Gives the test's first true result. Settled, it must hold for a quiet time with nothing loading."""
        quiet, since = settings.QUIET if settled else 0, None

        def poll(_):
            nonlocal since
            began, screen = time.monotonic(), self._look()
            result = test(screen)
            if not result or settled and self._is_loading(screen):
                since = None
                return None
            since = since or began
            return began - since >= quiet and result

        try:
            return WebDriverWait(self._device.driver, self._timeout + quiet, poll_frequency=0.1).until(poll)
        except TimeoutException:
            pass
        self._fail(message() if callable(message) else message)

    def _is_loading(self, screen):
        return screen.loading > (self._before.loading if self._before else 0)

    def _reach(self, element, touch):
        """Waits for one match that is still, and scrolls for it while that shows more."""
        if touch:
            self._device.hide_keyboard()
        last = None
        for _ in range(_MOST_SWIPES):
            screen = self._still()
            if not screen.find(element.locators) and not element.scroll and last is None:
                screen = self.settle()
            if screen.find(element.locators) or last and (last.layout, last.content) == (screen.layout, screen.content):
                break
            last = screen
            self._drag(screen.scroller, *(-way for way in _WAYS[element.scroll or "down"]))
        found = screen.find(element.locators, touch)

        def ready(screen):
            nonlocal found
            earlier, found = found, screen.find(element.locators, touch)
            still = len(found) == 1 and [node.box for node in earlier] == [found[0].box]
            return still and (not touch or found[0].has("enabled")) and found[0]

        return self._wait(ready, lambda: f"{element.name} has {len(found)} visible matches, and needs one that is enabled and still.")

    def _still(self):
        return self._wait(lambda s: not s.blank and not self._is_loading(s) and s, "The screen is blank or still loading.")

    def _aim(self, element):
        node = self._reach(element, touch=True)
        self._before, self._since = self._since[-1], []
        return node

    def _act(self):
        self._before, self._since = self._still(), []

    def _area(self, element):
        if element:
            return self._aim(element).box
        self._act()
        return self._before.scroller

    def _drag(self, box, right, down):
        (x, y), dx, dy = box.centre, right * (box.right - box.left) // 4, down * (box.bottom - box.top) // 4
        self._device.touch((x - dx, y - dy), (x + dx, y + dy), hold=0.2)

    def _fail(self, message):
        self.capture_failure()
        raise StepFailed(mask(f"{self._title}: {message}"))


def _letters(text):
    """A field may change the case of a text, or dress a number."""
    return re.sub(r"[\s()-]", "", key(text)) if re.fullmatch(r"[\d\s()+-]+", text) else key(text)
