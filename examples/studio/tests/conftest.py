"""The studio's folder on a plain static host, and Chromium to visit it. `scripts/test web` runs these tests."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright
from studio import ROOT, Studio

# No test is timed, and a busy machine is slow to build a nebula.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def address():
    """Not at the host's root, where a path that wrongly began with a slash would work too."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=ROOT / "examples")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/studio/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, address):
    """Opens the studio as a new visitor. An error in the page, or in its console, fails the test."""
    contexts, errors = [], []

    def open_studio(query="", **options):
        defaults = {"viewport": {"width": 900, "height": 560}, "permissions": ["clipboard-read", "clipboard-write"]}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(address + query)
        return Studio(page)

    yield open_studio
    for context in contexts:
        context.close()
    assert errors == []
