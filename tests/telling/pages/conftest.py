import pytest

from tests.browser import Browser


@pytest.fixture(scope="session")
def chromium(program, tmp_path_factory):
    browser = Browser(program("chromium"), tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.complaints == []
