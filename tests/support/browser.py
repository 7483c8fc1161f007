"""Real Chromium, for tests marked `browser`. Import `chromium` and `open_page` into the test folder's conftest."""

import shutil

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

# Stopping requests through Playwright instead would turn off the browser's cache.
ONLY_THIS_MACHINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def chromium():
    """Start Chromium for one test module.

    It lasts no longer, because Playwright keeps an event loop running in this thread. Django refuses queries under a
    running loop unless told otherwise, and gives them a connection of their own. So a test that also uses the ORM needs
    `live_server` or `transactional_db`, not `db`.
    """
    program = shutil.which("chromium")
    assert program, "chromium is not installed"
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=program, args=[ONLY_THIS_MACHINE])
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def open_page(chromium):
    """Provide `open_page(url, **options)`, which opens a page with its own cookies and storage.

    The options are those of a Playwright context. A script error fails the test, and so does a request to any origin
    but the page's own and `service`.
    """
    contexts, faults = [], []

    def open_page(base_url, service=None, **options):
        def check(request):
            if request.url.startswith("http") and not request.url.startswith((f"{base_url}/", f"{service}/")):
                faults.append(f"Asked another origin: {request.url}")

        context = chromium.new_context(base_url=base_url, **options)
        contexts.append(context)
        context.on("request", check)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"Script error: {error}"))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
