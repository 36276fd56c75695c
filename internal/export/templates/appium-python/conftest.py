from collections.abc import Iterator

import pytest

from support.app import App, StepFailed
from support.variables import Variables


@pytest.fixture
def app(request: pytest.FixtureRequest) -> Iterator[App]:
    app = App(request.node.name)
    yield app
    app.close()


@pytest.fixture
def v() -> Variables:
    return Variables.at_start()


def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> None:
    """Keeps a picture of any error. A step that fails has taken its own."""
    app = getattr(item, "funcargs", {}).get("app")
    if app and call.when == "call" and call.excinfo and not call.excinfo.errisinstance(StepFailed):
        app.capture_failure()
