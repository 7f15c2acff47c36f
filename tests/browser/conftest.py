"""Playwright on the system's Chromium. A test fails if its page logs an error or calls another host."""

import os
import shutil

import pytest

from tests.browser.steps import NETWORK
from tests.web.serving import serving
from tilewright.web.app import create_app

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no windows of its own to draw, and so takes far less work."""
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LAPTOP = {"viewport": {"width": 1140, "height": 660}}
PHONE = {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="session")
def chromium():
    found = next(filter(None, map(shutil.which, NAMES)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"the browser tests need Chromium: none of {', '.join(NAMES)} is on PATH")
    return found


@pytest.fixture(scope="module")
def browser(chromium):
    """By module: Playwright keeps an event loop running on this thread, which other tests must not meet."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return create_app(database=tmp_path_factory.mktemp("browser") / "games.sqlite")


@pytest.fixture(scope="session")
def link(app):
    with serving(app) as link:
        yield link


def watched_page(browser, link, device):
    faults = []
    with browser.new_context(base_url=link, reduced_motion="reduce", **device) as context:
        context.on("console", lambda message: message.type == "error" and faults.append(message.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on("request", lambda request: link in request.url or faults.append(request.url))
        context.add_init_script(NETWORK)
        page = context.new_page()
        page.faults = faults
        yield page
    assert faults == []


@pytest.fixture
def page(browser, link):
    yield from watched_page(browser, link, LAPTOP)


@pytest.fixture
def phone(browser, link):
    yield from watched_page(browser, link, PHONE)
