"""How `cantrip lsp` starts, stops, follows edits and takes malformed messages."""

from client import ServerTest, framed
from support.program import HEADER, TIME_LIMIT


def span(*numbers):
    start, end = ({"line": numbers[n], "character": numbers[n + 1]} for n in (0, 2))
    return {"start": start, "end": end}


class ProtocolTest(ServerTest):
    def code_of(self, response):
        return response["error"]["code"]

    def change(self, name, *changes):
        params = {"textDocument": self.document(name), "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def messages(self, name):
        self.request("wait")
        return [each["message"] for each in self.published.get(name, [])]

    def test_the_life_of_a_server(self):
        self.assertEqual(self.code_of(self.request("shutdown")), -32002)
        self.initialize()
        self.assertEqual(self.code_of(self.request("initialize")), -32600)
        self.assertIsNone(self.request("shutdown")["result"])
        self.assertEqual(self.code_of(self.request("workspace/symbol", {"query": ""})), -32600)
        self.notify("exit")
        self.assertEqual(self.server.wait(TIME_LIMIT), 0)

    def test_leaving_without_a_shutdown_is_status_1(self):
        self.cantrip("lsp", "--stdio", feed="Content-Length: 99\r\n\r\n{", status=1)
        self.assert_refused("--root must name a folder", "lsp", "--root", "none")

    def test_a_malformed_message_gets_an_error_and_the_server_goes_on(self):
        self.initialize()
        hover = b'{"id":1,"method":"textDocument/hover","params":%s}'
        for data, code in (
            (framed(b"{"), -32700),
            (framed(b""), -32700),
            (framed(b'"\xff"'), -32700),
            (framed(b"[" * 200000 + b"]" * 200000), -32600),
            (framed(b'{"id":1}'), -32600),
            (framed(b'{"id":[],"method":"shutdown"}'), -32600),
            (framed(b'{"id":1,"method":"sing"}'), -32601),
            (framed(hover % b"7"), -32602),
            (
                framed(hover % b'{"textDocument":{"uri":"file:///a"},"position":{"line":-1}}'),
                -32602,
            ),
            (b"Content-Type: text\r\n\r\n{}", -32700),
            (b"Content-Length: many\r\n\r\n{}", -32700),
            (b"Content-Length: 99999999999\r\n\r\n{}", -32700),
            (b'Content-Length: 3\r\n\r\n{"id":1}', -32700),
        ):
            with self.subTest(data[:60]):
                self.send(data)
                self.assertEqual(self.code_of(self.reply()), code)
                self.assertEqual(self.request("workspace/symbol", {"query": ""})["result"], [])

    def test_a_malformed_notification_is_logged(self):
        self.initialize()
        self.change("a.lua", {"text": ""})
        self.request("wait")
        self.assertEqual(self.shown, ["textDocument/didChange: the file is not open"])

    def test_edits_count_columns_in_utf_16(self):
        self.initialize()
        self.open("a.lua", 'cls()\r\nprint("🐱🅾️ü") print(a)\r\n')
        self.change("a.lua", {"range": span(1, 22, 1, 23), "text": "bee"})
        self.assertIn("'bee' is read but never set", self.messages("a.lua"))
        self.assertEqual(self.published["a.lua"][0]["range"], span(1, 22, 1, 25))
        self.change("a.lua", {"text": "b"}, {"range": span(0, 9, 99, 0), "text": "=1"})
        self.assertEqual(self.messages("a.lua"), [])

    def test_closing_a_file_returns_to_the_stored_one(self):
        self.initialize()
        self.write("café ♥/main.lua", "hero=1")
        self.open("café ♥/game.p8", "#include main.lua\nprint(hero)")
        self.open("café ♥/main.lua", "")
        self.assertEqual(self.messages("café ♥/game.p8"), ["'hero' is read but never set"])
        self.notify("textDocument/didClose", {"textDocument": self.document("café ♥/main.lua")})
        self.assertEqual(self.messages("café ♥/game.p8"), [])

    def test_files_as_people_save_them(self):
        self.initialize()
        for encoding in ("utf-8-sig", "utf-16"):
            self.write(
                "game.p8",
                f"{HEADER}hero=1\n#include Main.lua".replace("\n", "\r\n").encode(encoding),
            )
            self.write("main.lua", "")
            self.open("main.lua", "print(he‸ro)")
            self.assertEqual(self.ask("definition")[0]["range"], span(3, 0, 3, 4))
