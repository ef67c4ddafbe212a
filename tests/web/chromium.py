"""Drives a headless Chromium through the DevTools protocol, over a pipe."""

from __future__ import annotations

import base64
import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from typing import Any

from browser import PATIENCE, Browser, Point

MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
# Chromium edits text and moves the focus by these numbers, which are Windows's.
VIRTUAL_KEYS = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27,
    " ": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
    "ArrowRight": 39, "ArrowDown": 40, "Delete": 46, "Meta": 91,
    **{f"F{number}": 111 + number for number in range(1, 13)},
}


def key_fields(key: str) -> dict[str, object]:
    if len(key) == 1 and key.isascii() and key.isalnum():
        code = ("Digit" if key.isdigit() else "Key") + key.upper()
        return {"key": key, "code": code, "windowsVirtualKeyCode": ord(key.upper())}
    code = "Space" if key == " " else f"{key}Left" if key in MODIFIERS else key
    number = VIRTUAL_KEYS.get(key, 0)
    return {"key": key, "code": code if number else "", "windowsVirtualKeyCode": number}


class Chromium(Browser):
    def __init__(self, profile: Path) -> None:
        program = shutil.which("chromium") or shutil.which("google-chrome") or "chromium-browser"
        flags = "headless disable-gpu no-first-run disable-background-networking disable-sync"
        flags += " disable-component-update disable-quic remote-debugging-pipe"
        if os.geteuid() == 0:
            flags += " no-sandbox"  # it refuses to start as root otherwise
        # It reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program]
        command += [f"--user-data-dir={profile}", *(f"--{flag}" for flag in flags.split())]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._unread = b""
        self._calls = 0
        self._visitor: dict[str, str] = {}
        self._tab: dict[str, str] = {}
        self._events: list[dict[str, Any]] = []
        self._modifiers = 0
        self._mouse_buttons = 0

    def call(self, method: str, **parameters: object) -> Any:
        assert self._process.stdin
        self._calls += 1
        request = {"id": self._calls, "method": method, "params": parameters}
        session = {} if method.startswith(("Browser", "Target")) else self._tab
        self._process.stdin.write(json.dumps({**request, **session}).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._calls:
            self._events.append(message)
            # Nothing would answer it, and the page stands still until something does.
            assert message.get("method") != "Page.javascriptDialogOpening", message
        assert "error" not in message, f"{method}: {message['error']}"
        return message["result"]

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            more = os.read(self._process.stdout.fileno(), 1 << 20)
            assert more, "Chromium has ended"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def _seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self._events if event.get("method") == method]

    def close(self) -> None:
        self.call("Browser.close")
        self._process.communicate(timeout=PATIENCE)

    def begin_visitor(self, downloads: Path) -> None:
        self._visitor = self.call("Target.createBrowserContext")
        where = {"downloadPath": str(downloads), **self._visitor}
        self.call("Browser.setDownloadBehavior", behavior="allow", **where)
        self._events.clear()
        self._modifiers = self._mouse_buttons = 0
        self.new_tab()

    def end_visitor(self) -> None:
        self.call("Target.disposeBrowserContext", **self._visitor)

    def new_tab(self) -> Any:
        target = self.call("Target.createTarget", url="about:blank", **self._visitor)
        last = self.use_tab(self.call("Target.attachToTarget", flatten=True, **target))
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        return last

    def use_tab(self, tab: Any) -> Any:
        last, self._tab = self._tab, tab
        self.call("Page.bringToFront")
        return last

    def before_page(self, script: str) -> None:
        self.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def navigate(self, url: str) -> None:
        self.call("Page.navigate", url=url)

    def evaluate(self, expression: str) -> Any:
        done = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in done, done
        return done["result"].get("value")

    def exceptions(self) -> list[str]:
        return [str(thrown)[:2000] for thrown in self._seen("Runtime.exceptionThrown")]

    def requests(self) -> set[str]:
        return {sent["request"]["url"] for sent in self._seen("Network.requestWillBeSent")}

    def key(self, key: str, down: bool) -> None:
        bit = MODIFIERS.get(key, 0)
        self._modifiers = self._modifiers | bit if down else self._modifiers & ~bit
        fields = key_fields(key) | {"modifiers": self._modifiers}
        if down and self._modifiers in (0, MODIFIERS["Shift"]):
            fields["text"] = "\r" if key == "Enter" else key if len(key) == 1 else ""
        self.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", **fields)

    def mouse(self, point: Point, down: bool | None = None) -> None:
        held = "left" if self._mouse_buttons else "none"
        self.call("Input.dispatchMouseEvent", type="mouseMoved", button=held, **point)
        if down is not None:
            self._mouse_buttons = int(down)
            kind = "mousePressed" if down else "mouseReleased"
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def touch(self, *points: Point) -> None:
        fingers = [point | {"id": number} for number, point in enumerate(points)]
        kind = "touchStart" if fingers else "touchEnd"
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def resize(self, width: int, height: int, is_phone: bool = False) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 2 if is_phone else 1}
        self.call("Emulation.setDeviceMetricsOverride", mobile=is_phone, **metrics)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=5)

    def pick(self, selector: str, *files: Path) -> None:
        found = self.call("Runtime.evaluate", expression=f"document.querySelector({selector!r})")
        names = [str(file) for file in files]
        self.call("DOM.setFileInputFiles", files=names, objectId=found["result"]["objectId"])

    def drop(self, *files: Path) -> None:
        data = {"items": [], "files": [str(file) for file in files], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=99, y=99, data=data)

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
