"""The deletion page is tested in a browser."""

from tests.support.browser import chromium, open_page  # noqa: F401
