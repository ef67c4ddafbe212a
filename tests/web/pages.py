"""The base of tests that open pages in a real browser. The variable TEST_BROWSER may say "firefox"."""

from __future__ import annotations

import atexit
import functools
import os
import tempfile
import unittest
from pathlib import Path

from browser import Browser
from chromium import Chromium
from support.program import ProgramTest, wait_for

IS_FIREFOX = os.environ.get("TEST_BROWSER") == "firefox"


def chromium_only(reason: str):
    return unittest.skipIf(IS_FIREFOX, reason)


@functools.cache
def shared_browser() -> Browser:
    """A browser is slow to start, so one serves all the tests."""
    profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    atexit.register(profile.cleanup)
    kind = Chromium
    if IS_FIREFOX:
        # It needs a package that the other tests do without.
        from firefox import Firefox as kind
    browser = kind(Path(profile.name))
    atexit.register(browser.close)
    return browser


class PageTest(ProgramTest):
    """Each test is a new visitor. Its pages must throw nothing, and ask for nothing but themselves."""

    def setUp(self) -> None:
        super().setUp()
        self.browser = shared_browser()
        self.browser.begin_visitor(downloads=self.folder)
        self.addCleanup(self.browser.end_visitor)
        self.allowed_requests = {"data:", "blob:", "about:"}

    def tearDown(self) -> None:
        self.assertEqual(self.browser.exceptions(), [])
        allowed = tuple(self.allowed_requests)
        self.assertEqual([url for url in self.browser.requests() if not url.startswith(allowed)], [])

    def visit(self, page: Path | str, **options: str) -> None:
        self.allowed_requests.add(page.as_uri() if isinstance(page, Path) else page.split("#")[0])
        self.browser.visit(page, **options)

    def downloaded(self, name: str) -> bytes:
        """Waits for a download, which a browser gives its name only when it is whole."""
        return wait_for(name, lambda: (self.folder / name).exists() and self.read(name))
