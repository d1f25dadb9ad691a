import pytest
from playwright.sync_api import expect, sync_playwright

from support.chromium import launch

expect.set_options(timeout=15_000)


# Not for the whole session: while Playwright runs, its event loop keeps async tests from starting.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page in a context of its own. A script error or a CSP breach fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", note_breach)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
