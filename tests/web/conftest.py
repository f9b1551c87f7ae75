import pytest

from bataille.web.server import Server
from tests.web.visitor import Visitor, running


@pytest.fixture(scope="module")
def address():
    with running(Server(0)) as address:
        yield address


@pytest.fixture(scope="module")
def chromium(program, tmp_path_factory):
    browser = Visitor(program("chromium"), tmp_path_factory.mktemp("profile"))
    # The page draws its seeds, and the tests need the same ones on every run.
    browser.ask("Page.addScriptToEvaluateOnNewDocument", source="Math.random = () => 0.25")
    yield browser
    browser.close()


@pytest.fixture
def visitor(chromium):
    yield chromium
    assert chromium.complaints == []
    # Leaving the page stops the work on its question.
    chromium.leave()
