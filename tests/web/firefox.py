"""Drives a headless Firefox through WebDriver BiDi, over a WebSocket on the loopback interface."""

from __future__ import annotations

import base64
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path
from typing import Any

import websocket
from browser import PATIENCE, Browser, Point
from support.program import wait_for

# Under WebDriver, Firefox turns off its updates and telemetry. With no DNS it can reach nothing else.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "browser.download.alwaysOpenPanel": False,  # it would take the keyboard
    "dom.w3c_touch_events.enabled": 1,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}
# WebDriver gives each key that types nothing a character of its own.
SPECIAL_KEYS = {
    "Backspace": 0xE003, "Tab": 0xE004, "Enter": 0xE006, "Shift": 0xE008, "Control": 0xE009,
    "Alt": 0xE00A, "Escape": 0xE00C, "PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010,
    "Home": 0xE011, "ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014,
    "ArrowDown": 0xE015, "Delete": 0xE017, "Meta": 0xE03D,
    **{f"F{number}": 0xE030 + number for number in range(1, 13)},
}
DROP = """{
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of FILES) dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def move_to(point: Point) -> dict[str, object]:
    return {"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"])}


class Firefox(Browser):
    def __init__(self, profile: Path) -> None:
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        program = shutil.which("firefox-esr") or "firefox"
        self._process = subprocess.Popen(
            [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"],
            env=os.environ | {"HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )
        server = profile / "WebDriverBiDiServer.json"
        port = json.loads(wait_for("Firefox", lambda: server.exists() and server.read_text()))["ws_port"]
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"]
        )
        self._calls = 0
        self._visitor = ""
        self._tab = ""
        self._events: list[dict[str, Any]] = []
        self._fingers = 0
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])

    def call(self, method: str, **parameters: object) -> Any:
        self._calls += 1
        self._socket.send(json.dumps({"id": self._calls, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv())).get("id") != self._calls:
            self._events.append(message)
        assert "error" not in message, f"{method}: {message['message']}"
        return message["result"]

    def _seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self._events if event.get("method") == method]

    def _run(self, expression: str) -> Any:
        target = {"context": self._tab}
        done = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return done["result"]

    def _act(self, *sources: dict[str, object]) -> None:
        self.call("input.performActions", context=self._tab, actions=sources)

    def close(self) -> None:
        self.call("browser.close")
        self._socket.close()
        self._process.wait(PATIENCE)

    def begin_visitor(self, downloads: Path) -> None:
        self._visitor = self.call("browser.createUserContext")["userContext"]
        behavior = {"type": "allowed", "destinationFolder": str(downloads)}
        self.call("browser.setDownloadBehavior", downloadBehavior=behavior, userContexts=[self._visitor])
        self.new_tab()
        self._events.clear()

    def end_visitor(self) -> None:
        self.call("browser.removeUserContext", userContext=self._visitor)

    def new_tab(self) -> Any:
        made = self.call("browsingContext.create", type="tab", userContext=self._visitor)
        return self.use_tab(made["context"])

    def use_tab(self, tab: Any) -> Any:
        last, self._tab = self._tab, tab
        self.call("browsingContext.activate", context=tab)
        return last

    def before_page(self, script: str) -> None:
        function = f"() => {{ {script} }}"
        self.call("script.addPreloadScript", functionDeclaration=function, contexts=[self._tab])

    def navigate(self, url: str) -> None:
        self.call("browsingContext.navigate", context=self._tab, url=url, wait="interactive")

    def evaluate(self, expression: str) -> Any:
        # BiDi has a form of its own for objects, which JSON spares us.
        value = f"Promise.resolve((0, eval)({json.dumps(expression)})).then(JSON.stringify)"
        return json.loads(self._run(value).get("value", "null"))

    def exceptions(self) -> list[str]:
        entries = self._seen("log.entryAdded")
        return [entry["text"] for entry in entries if entry["type"] == "javascript"]

    def requests(self) -> set[str]:
        sent = self._seen("network.beforeRequestSent")
        return {each["request"]["url"] for each in sent if each["context"]}

    def key(self, key: str, down: bool) -> None:
        value = chr(SPECIAL_KEYS[key]) if key in SPECIAL_KEYS else key
        action = {"type": "keyDown" if down else "keyUp", "value": value}
        self._act({"type": "key", "id": "keyboard", "actions": [action]})

    def mouse(self, point: Point, down: bool | None = None) -> None:
        actions = [move_to(point)]
        if down is not None:
            actions.append({"type": "pointerDown" if down else "pointerUp", "button": 0})
        self._act({"type": "pointer", "id": "mouse", "actions": actions})

    def touch(self, *points: Point) -> None:
        presses = [[move_to(point), {"type": "pointerDown", "button": 0}] for point in points]
        lifts = [[{"type": "pointerUp", "button": 0}]] * self._fingers
        self._fingers = len(points)
        finger = {"type": "pointer", "parameters": {"pointerType": "touch"}}
        moves = enumerate(presses or lifts)
        self._act(*(finger | {"id": f"finger{number}", "actions": actions} for number, actions in moves))

    def resize(self, width: int, height: int, is_phone: bool = False) -> None:
        size = {"viewport": {"width": width, "height": height}, "devicePixelRatio": 2 if is_phone else 1}
        self.call("browsingContext.setViewport", context=self._tab, **size)

    def pick(self, selector: str, *files: Path) -> None:
        element = {"sharedId": self._run(f"document.querySelector({selector!r})")["sharedId"]}
        self.call("input.setFiles", context=self._tab, element=element, files=[str(file) for file in files])

    def drop(self, *files: Path) -> None:
        if any(file.is_dir() for file in files):
            raise unittest.SkipTest("WebDriver cannot drop a folder")
        contents = [(file.name, base64.b64encode(file.read_bytes()).decode()) for file in files]
        self.evaluate(DROP.replace("FILES", json.dumps(contents)))

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("browsingContext.captureScreenshot", context=self._tab)["data"])
