"""What tests can do with a headless browser. chromium.py and firefox.py each provide it."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

PATIENCE = 120  # seconds; only a hang comes near it

Point = dict[str, float]


class Browser(ABC):
    """Keys are named as in KeyboardEvent.key, on an American keyboard: "z", " ", "ArrowLeft"."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def begin_visitor(self, downloads: Path) -> None:
        """Opens a tab with empty storage. Later calls go to it."""

    @abstractmethod
    def end_visitor(self) -> None: ...

    @abstractmethod
    def new_tab(self) -> Any:
        """Opens another tab of the same visitor's, and returns the one that was in use."""

    @abstractmethod
    def use_tab(self, tab: Any) -> Any:
        """Brings a tab to the front, and returns the one that was in use."""

    @abstractmethod
    def before_page(self, script: str) -> None:
        """Runs a script at the start of each page that this tab goes on to load."""

    @abstractmethod
    def navigate(self, url: str) -> None: ...

    @abstractmethod
    def evaluate(self, expression: str) -> Any:
        """Returns its value as JSON has it. A promise is waited for."""

    @abstractmethod
    def exceptions(self) -> list[str]:
        """Returns what the visitor's pages have thrown and not caught."""

    @abstractmethod
    def requests(self) -> set[str]:
        """Returns every address that the visitor's pages have asked for."""

    @abstractmethod
    def key(self, key: str, down: bool) -> None: ...

    @abstractmethod
    def mouse(self, point: Point, down: bool | None = None) -> None:
        """Moves the mouse, and then perhaps presses or releases its left button."""

    @abstractmethod
    def touch(self, *points: Point) -> None:
        """Puts a finger on each point; with none, lifts them all."""

    @abstractmethod
    def resize(self, width: int, height: int, is_phone: bool = False) -> None:
        """A phone has two of its pixels to each of the page's."""

    @abstractmethod
    def pick(self, selector: str, *files: Path) -> None:
        """Chooses files for an <input>."""

    @abstractmethod
    def drop(self, *files: Path) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes:
        """Returns a PNG."""

    def wait_for(self, expression: str) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(expression)):
            if time.monotonic() > deadline:
                page = self.evaluate("document.body?.innerText")
                raise AssertionError(f"never true: {expression}\n{page}\n{self.exceptions()}")
            time.sleep(0.03)
        return value

    def visit(self, page: Path | str, ready: str = "document.body?.dataset.scene") -> None:
        """Loads a file or an address, and waits until `ready` is true there."""
        self.evaluate("window.stale = true")
        self.navigate(page.as_uri() if isinstance(page, Path) else page)
        self.wait_for(f"!window.stale && Boolean({ready})")

    def press(self, *keys: str) -> None:
        """Presses keys together, as in press("Control", "v")."""
        for key in keys:
            self.key(key, down=True)
        for key in reversed(keys):
            self.key(key, down=False)

    def type(self, text: str) -> None:
        for character in text:
            self.press("Enter" if character == "\n" else character)

    def point(self, selector: str, across: float = 0.5, down: float = 0.5) -> Point:
        # A page may size an element a moment after showing it.
        rectangle = f"document.querySelector({selector!r})?.getBoundingClientRect()"
        box = self.wait_for(f"{rectangle}?.width > 0 && {rectangle}.toJSON()")
        return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] * down}

    def click(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({selector!r})?.scrollIntoView({{ block: 'nearest' }})")
        point = self.point(selector)
        self.mouse(point, down=True)
        self.mouse(point, down=False)
