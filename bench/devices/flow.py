"""Runs steps with the Appium Python client and explicit waits.

The one argument is JSON. Before and after the steps it prints a line and waits for one,
so that the caller can read the clock and the phone's count of calls.
"""

import json
import sys
from typing import TypedDict

from appium import webdriver
from appium.options.common import AppiumOptions
from appium.webdriver.common.appiumby import AppiumBy
from selenium.webdriver.support import expected_conditions as conditions
from selenium.webdriver.support.wait import WebDriverWait


class Step(TypedDict):
    action: str
    id: str
    text: str


def mark() -> None:
    print("mark", flush=True)
    sys.stdin.readline()


def perform(wait: "WebDriverWait[webdriver.Remote]", step: Step) -> None:
    locator = (AppiumBy.ID, step["id"])
    if step["action"] == "tap":
        wait.until(conditions.element_to_be_clickable(locator)).click()
        return
    element = wait.until(conditions.visibility_of_element_located(locator))
    if step["action"] == "input":
        element.clear()
        element.send_keys(step["text"])


def main() -> None:
    job = json.loads(sys.argv[1])
    driver = webdriver.Remote(job["url"], options=AppiumOptions().load_capabilities(job["capabilities"]))
    try:
        if job["settings"]:
            driver.update_settings(job["settings"])
        driver.activate_app(job["app"])
        wait = WebDriverWait(driver, 10)
        mark()
        for step in job["steps"]:
            perform(wait, step)
        mark()
    finally:
        driver.quit()


main()
