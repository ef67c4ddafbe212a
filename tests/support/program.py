"""For tests that run the program as a user would. The variable CANTRIP names the binary."""

from __future__ import annotations

import fnmatch
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

CANTRIP = Path(os.environ["CANTRIP"]).resolve()
HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n"
TIME_LIMIT = 120  # seconds; only a hang comes near it
UNDER_WINE = os.environ.get("CANTRIP_SYSTEM") == "Windows"

Finished = subprocess.CompletedProcess[str]
T = TypeVar("T")


def wait_for(what: str, probe: Callable[[], T | None]) -> T:
    """Returns the first true value of `probe`."""
    deadline = time.monotonic() + TIME_LIMIT
    while time.monotonic() < deadline:
        if value := probe():
            return value
        time.sleep(0.02)
    raise AssertionError(f"gave up waiting for {what}")


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, which is the program's working directory and its home."""

    def setUp(self) -> None:
        if UNDER_WINE:
            patterns = Path(__file__).with_name("not_under_wine.txt").read_text().splitlines()
            if any(fnmatch.fnmatch(self.id(), pattern) for pattern in patterns):
                self.skipTest("it is listed in not_under_wine.txt")
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        hidden = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "DISPLAY", "WAYLAND_DISPLAY")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        self.environment["HOME"] = str(self.folder)

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_cart(self, name: str, code: str, data: str = "") -> Path:
        return self.write(name, f"{HEADER}{code}\n{data}")

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def files(self) -> list[str]:
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return sorted(path.relative_to(self.folder).as_posix() for path in paths)

    def start(self, *words: object, **options: Any) -> subprocess.Popen[str]:
        """`options` are those of subprocess.Popen."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        options = {"cwd": self.folder, "env": self.environment, **pipes, **options}
        command = [str(word) for word in (CANTRIP, *words)]
        process = subprocess.Popen(command, encoding="utf-8", errors="replace", **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def cantrip(self, *words: object, status: int = 0, feed: str = "", **options: Any) -> Finished:
        """Runs the program to its end, and checks its exit status."""
        process = self.start(*words, **options)
        output, errors = process.communicate(feed, timeout=TIME_LIMIT)
        self.assertEqual(process.returncode, status, errors)
        return subprocess.CompletedProcess(process.args, status, output, errors)

    def headless(self, *words: object, **options: Any) -> Finished:
        return self.cantrip("run", "--headless", *words, **options)

    def assert_refused(self, message: str, *words: object, **options: Any) -> None:
        done = self.cantrip(*words, status=2, **options)
        self.assertIn(message, done.stderr)
        self.assertFalse(done.stdout)
