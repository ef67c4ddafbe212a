"""A small client of the Language Server Protocol, which talks to `cantrip lsp`."""

import json
import subprocess
from pathlib import Path
from urllib.parse import unquote

from support.program import CANTRIP, HEADER, UNDER_WINE, ProgramTest

ROOT_URI = "file:///Z:" if UNDER_WINE else "file://"

CURSOR = "‸"


def columns(text):
    return len(text.encode("utf-16-le")) // 2


def position_after(text):
    return {"line": text.count("\n"), "character": columns(text.rpartition("\n")[2])}


def offset_of(text, position):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position["line"]])
    units = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return start + len(units.decode("utf-16-le"))


def text_in(text, span):
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def edited(text, edits):
    spans = [(*(offset_of(text, e["range"][k]) for k in ("start", "end")), e) for e in edits]
    for start, end, edit in sorted(spans, key=lambda span: span[:2], reverse=True):
        text = text[:start] + edit["newText"] + text[end:]
    return text


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class ServerTest(ProgramTest):
    """Each test has a server of its own, which has not been initialized."""

    def setUp(self):
        super().setUp()
        self.server = subprocess.Popen(
            [CANTRIP, "lsp"],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.addCleanup(self.server.__exit__, None, None, None)
        self.addCleanup(self.server.kill)
        self.texts = {}
        self.published = {}
        self.shown = []

    def send(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def notify(self, method, params=None, **more):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        self.send(framed(json.dumps(message, ensure_ascii=False).encode()))

    def reply(self):
        """Returns the next response, and keeps the notifications that come before it."""
        while True:
            length = int(self.server.stdout.readline().split(b":")[1])
            self.server.stdout.readline()
            message = json.loads(self.server.stdout.read(length))
            if "id" in message:
                return message
            params = message["params"]
            if message["method"] == "textDocument/publishDiagnostics":
                self.published[self.name_of(params["uri"])] = params["diagnostics"]
            else:
                self.shown.append(params["message"])

    def request(self, method, params=None):
        self.notify(method, params, id=1)
        return self.reply()

    def initialize(self, **options):
        capabilities = {"textDocument": {"hover": {"contentFormat": ["markdown"]}}}
        self.request("initialize", {"capabilities": capabilities, "initializationOptions": options})

    def name_of(self, uri):
        return Path(unquote(uri.removeprefix(ROOT_URI))).relative_to(self.folder).as_posix()

    def document(self, name):
        return {"uri": (self.folder / name).as_uri().replace("file://", ROOT_URI)}

    def text_of(self, name):
        return self.texts[name] if name in self.texts else self.read(name).decode()

    def open(self, name, text):
        """Opens a file with this text, and puts the cursor at its ‸. A .p8 is given its header."""
        before, _, after = ((HEADER if name.endswith(".p8") else "") + text).partition(CURSOR)
        self.name, self.cursor, self.texts[name] = name, position_after(before), before + after
        document = {**self.document(name), "text": before + after}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def respond(self, method, **params):
        """Sends a request about the cursor of the file that was opened last."""
        at = {"textDocument": self.document(self.name), "position": self.cursor}
        return self.request(f"textDocument/{method}", {**at, **params})

    def ask(self, method, **params):
        response = self.respond(method, **params)
        self.assertIn("result", response)
        return response["result"]

    def diagnostics(self, name):
        """Returns the text and the message of each."""
        self.request("wait")
        found = self.published.get(name, [])
        return [(text_in(self.text_of(name), each["range"]), each["message"]) for each in found]

    def applied(self, edit):
        """Returns the code of each file that a workspace edit changes."""
        names = {self.name_of(uri): edits for uri, edits in edit["changes"].items()}
        return {
            name: edited(self.text_of(name), edits).removeprefix(HEADER)
            for name, edits in names.items()
        }
