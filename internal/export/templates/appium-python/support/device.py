"""The phone, through Appium."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable
from typing import cast

from appium import webdriver
from appium.options.common import AppiumOptions
from appium.webdriver.common.appiumby import AppiumBy
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.ui import WebDriverWait

from . import settings
from .node import Box, Node, Point

_ANDROID = settings.PLATFORM == "android"
_KEYCODES = {
    "Home": 3, "Back": 4, "Up": 19, "Down": 20, "Left": 21, "Right": 22, "Select": 23, "VolumeUp": 24, "VolumeDown": 25,
    "Power": 26, "Lock": 26, "Tab": 61, "Space": 62, "Enter": 66, "Backspace": 67, "Menu": 82, "Escape": 111,
}  # fmt: skip
_NOT_RUNNING = 1


class Device:
    def __init__(self, app: str) -> None:
        capabilities = {"platformName": settings.PLATFORM, "appium:automationName": "UiAutomator2" if _ANDROID else "XCUITest"}
        is_file = app.endswith((".apk", ".ipa")) or app.endswith(".app") and os.path.exists(app)
        if is_file:
            capabilities["appium:app"] = os.path.abspath(app)
        capabilities.update(json.loads(os.environ.get("APPIUM_CAPABILITIES", "{}")) or {})
        url = os.environ.get("APPIUM_URL", "http://127.0.0.1:4723")
        self.driver = webdriver.Remote(url, options=AppiumOptions().load_capabilities(capabilities))
        self.app = self.driver.capabilities["appPackage" if _ANDROID else "bundleId"] if is_file else app

    def _on_app(self, command: str) -> object:
        return self.driver.execute_script(f"mobile: {command}", {"appId" if _ANDROID else "bundleId": self.app})

    def launch(self, clear: bool) -> None:
        self._on_app("terminateApp")
        if clear:
            self._on_app("clearApp")
        self._on_app("activateApp")

    def is_running(self) -> bool:
        return cast(int, self._on_app("queryAppState")) > _NOT_RUNNING

    def source(self) -> str:
        return self.driver.page_source

    def touch(self, start: Point, end: Point | None = None, hold: float = 0.05, times: int = 1) -> None:
        """Taps, holds, or drags so slowly that a list does not fly on."""
        finger = PointerInput("touch", "finger")
        actions = ActionBuilder(self.driver, mouse=finger)
        for _ in range(times):
            finger.create_pointer_move(duration=0, x=start[0], y=start[1])
            finger.create_pointer_down(button=0)
            if end:
                finger.create_pointer_move(duration=400, x=end[0], y=end[1])
            finger.create_pause(hold)
            finger.create_pointer_up(button=0)
        actions.perform()

    def type(self, node: Node | None, text: str) -> Callable[[], str]:
        """Replaces the text of a field, or of the focused one. Gives a function that reads it back."""
        field = self.driver.find_element(AppiumBy.XPATH, node.xpath) if node else self.driver.switch_to.active_element
        if node:
            field.click()
        field.clear()
        if text:
            field.send_keys(text)
        return lambda: field.text

    def press(self, name: str) -> None:
        if _ANDROID:
            self.driver.execute_script("mobile: pressKey", {"keycode": _KEYCODES[name]})
        else:
            self.driver.switch_to.active_element.send_keys({"Enter": "\n"}[name])

    def back(self, box: Box) -> None:
        if _ANDROID:
            self.driver.back()
        else:
            self.touch((box.left + 1, box.centre[1]), (box.right * 4 // 5, box.centre[1]))

    def hide_keyboard(self) -> None:
        def is_shown(driver: webdriver.Remote) -> bool:
            return driver.execute_script("mobile: isKeyboardShown")

        if not is_shown(self.driver):
            return
        if _ANDROID:  # Appium's own command presses Escape too, which may reach the app
            self.press("Back")
            WebDriverWait(self.driver, settings.TIMEOUT, poll_frequency=0.1).until_not(is_shown, "The keyboard did not close.")
        else:
            with contextlib.suppress(WebDriverException):  # many cannot be hidden, and the source says what they cover
                self.driver.execute_script("mobile: hideKeyboard")

    def open(self, url: str) -> None:
        self.driver.execute_script("mobile: deepLink", {"url": url, "package" if _ANDROID else "bundleId": self.app})

    def screenshot(self, path: str) -> None:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        self.driver.save_screenshot(path)

    def close(self) -> None:
        self.driver.quit()
