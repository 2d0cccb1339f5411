import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright
from relay import Relay
from serving import serving

# The first two draw the address bar, at a second of work for each context. The rest are among
# those that Playwright turns off, and are repeated because this list takes the place of its own.
UNWANTED = """WebUIOmniboxPopup WebUIOmniboxAimPopup AimEnabled
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades LensOverlay
    HttpsFirstBalancedModeAutoEnable MediaRouter NetworkTimeServiceQuerying OptimizationHints
    PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning"""
QUIET = [
    f"--disable-features={','.join(UNWANTED.split())}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LOCAL = re.compile(r"http://(127\.0\.0\.1|localhost):|data:|blob:")
ASK_FOR_EACH_DIE = "if (location.host) localStorage['real-dice'] ??= 'true'"
FAILED_REQUEST = re.compile("Failed to load resource|WebSocket connection")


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
def relay(server):
    with Relay(server.url) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a link in a browser context of its own, or in a new tab `beside` another page.

    Any console error fails the test, except failed requests on a page that `expects_trouble`.
    """
    contexts, errors = [], []

    def opened(
        link, width=1280, beside=None, expects_trouble=False, clock=False, real_dice=True, **device
    ):
        def logged(message):
            excused = expects_trouble and FAILED_REQUEST.match(message.text)
            if message.type == "error" and not excused:
                errors.append(message.text)

        if not beside:
            viewport = {"width": width, "height": device.pop("height", 800)}
            contexts.append(browser.new_context(viewport=viewport, **device))
            if real_dice:
                contexts[-1].add_init_script(ASK_FOR_EACH_DIE)
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", errors.append)
        page.on("console", logged)
        page.on("request", lambda request: LOCAL.match(request.url) or errors.append(request.url))
        if clock:
            page.clock.install()
        page.goto(link)
        return page

    opened.errors = errors
    yield opened
    for context in contexts:
        context.close()
    assert not errors
