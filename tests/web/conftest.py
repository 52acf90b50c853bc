import os
import shutil
from itertools import count

import pytest

from tests.web.serving import serving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as served:
        yield served


@pytest.fixture
def served(running, tmp_path, monkeypatch):
    """One server for a module, with no campaigns and the same dice for each test."""
    seeds = count()
    for module in ("services.table", "web.forms", "web.routes.api", "web.pending.player"):
        monkeypatch.setattr(f"scathe.{module}.fresh_seed", lambda: next(seeds))
    running.site.campaigns.folder, running.site.opened = tmp_path / "campaigns", None
    return running


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if found is None:
        give_up = pytest.fail if os.environ.get("SCATHE_NO_SKIP") == "1" else pytest.skip
        give_up("the browser tests need Chromium, and there is no `chromium` on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, served):
    """Opens a page. No script may fail, break the policy, or ask another host for anything."""
    contexts, troubles = [], []

    def open_page(url, width=1400, locale="en-GB"):
        context = browser.new_context(
            viewport={"width": width, "height": 900}, locale=locale, reduced_motion="reduce"
        )
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.on("console", lambda line: "Policy" in line.text and troubles.append(line.text))
        page.on("request", lambda sent: served.origin in sent.url or troubles.append(sent.url))
        page.on("response", lambda answer: answer.status == 500 and troubles.append(answer.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []
