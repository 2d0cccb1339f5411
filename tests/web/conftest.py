import os
import shutil

import pytest
from playwright.sync_api import sync_playwright
from serving import serving

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served"), "--examples") as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
    if not found:
        stop = pytest.fail if os.environ.get("SAWBONES_NEED_BROWSER") else pytest.skip
        stop("Chromium is not installed, so the browser tests did not run.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def visit(browser, server):
    """Opens a link in a browser context of its own. Any console error fails the test."""
    contexts, errors = [], []

    def opened(link, width=1280):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on(
            "request",
            lambda r: r.url.startswith((server.url, "data:", "blob:")) or errors.append(r.url),
        )
        page.goto(link)
        return page

    opened.errors = errors
    yield opened
    for context in contexts:
        context.close()
    assert not errors
