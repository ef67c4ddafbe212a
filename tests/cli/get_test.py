"""`cantrip get`, against a stand-in for the BBS on loopback."""

from __future__ import annotations

import contextlib
import signal
import socket
import sys
import threading
import unittest
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.program import HEADER, Finished, ProgramTest, wait_for

PATH = "/bbs/get_cart.php?cat=7&lid="
Reply = Callable[[BaseHTTPRequestHandler], None]


def reply(body: str | bytes, status: int = 200, **headers: object) -> Reply:
    def send(handler: BaseHTTPRequestHandler) -> None:
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(body.encode() if isinstance(body, str) else body)

    return send


def cart(code: str) -> Reply:
    return reply(f"{HEADER}{code}\n")


def stall(handler: BaseHTTPRequestHandler) -> None:
    reply(HEADER)(handler)
    handler.rfile.read()


def flood(handler: BaseHTTPRequestHandler) -> None:
    reply(HEADER)(handler)
    while True:
        handler.wfile.write(b"-" * 65536)


class GetTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        replies: dict[str, Reply] = {}
        asked: list[str] = []
        self.replies, self.asked = replies, asked

        class StandIn(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                asked.append(self.path.removeprefix(PATH))
                with contextlib.suppress(OSError):
                    replies.get(asked[-1], reply("none", 404))(self)

            def log_message(self, *_: object) -> None:
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        self.host = f"http://127.0.0.1:{server.server_port}"
        self.environment["no_proxy"] = "*"
        # So that no run can reach the real BBS, even if a flag were ignored.
        self.write("data/settings.txt", f"\ufeffdownload_from = {self.host}/\r\n")

    def get(self, *words: object, status: int = 0) -> Finished:
        return self.cantrip("get", "--data-dir", "data", *words, status=status)

    def carts(self) -> list[str]:
        return [name.removeprefix("data/carts/") for name in self.files() if "/carts/" in name]

    def test_a_game_comes_with_its_parts_and_plays(self) -> None:
        self.write_cart("a.p8", 'print("#no") --load("#nor")\nload"#Two-1"')
        self.cantrip("convert", "a.p8", "a.p8.png")
        self.replies["one"] = reply(self.read("a.p8.png"))
        self.replies["two-1"] = reply("", 302, Location=PATH + "moved")
        self.replies["moved"] = cart('if (false) load("#one")\nload("#three")')
        self.replies["three"] = cart('printh("the end")')
        done = self.get("#ONE")
        self.assertEqual(self.asked, ["one", "two-1", "moved", "three"])
        self.assertEqual(done.stdout.split(), [f"data/carts/{n}" for n in ("one.p8.png", "two-1.p8", "three.p8")])
        self.assertEqual(self.read("data/carts/one.p8.png"), self.read("a.p8.png"))
        self.assertEqual(self.headless("data/carts/one.p8.png").stdout, "the end\n")

        (self.folder / "data/carts/three.p8").unlink()
        self.get("one")
        self.assertEqual(self.asked[4:], ["one", "three"])

    def test_computed_names_are_guessed_and_a_wrong_guess_is_a_warning(self) -> None:
        self.replies["one"] = cart('t=split"#two,#wrong" c="#ff004d" print"#x" load(t[1]) load("#level"..n)')
        self.replies["two"] = cart("")
        self.assertIn("warning", self.get("one").stderr)
        self.assertEqual(self.asked, ["one", "two", "wrong"])

    def test_parts_are_limited_and_a_missing_one_stops_no_other(self) -> None:
        for n in range(40):
            self.replies[f"p{n}"] = cart(f'load("#p{n + 1}")')
        self.assertIn("#p3: the limit is 2 parts", self.get("p0", "--parts", 2, status=2).stderr)
        self.assertEqual(self.asked, ["p0", "p1", "p2"])
        self.get("p3", status=2)
        self.assertEqual(len(self.carts()), 3 + 33)
        self.assertIn("#p40: the server has no such cart", self.get("p39", "p38", status=2).stderr)
        self.assertIn("p38.p8", self.carts())

    def test_a_reply_that_is_no_cart_is_not_kept(self) -> None:
        old = self.write_cart("data/carts/one.p8", "old=1")
        self.cantrip("convert", old, "a.p8.png")
        cases = [
            (reply("<html>sorry</html>"), "not a cart"),
            (reply(""), "not a cart"),
            (reply(self.read("a.p8.png")[:-99]), "cut off"),
            (reply(HEADER, 403), "refused (status 403)"),
            (reply(HEADER, Content_Length=999), "remaining"),
            (reply("", 302, Location=PATH + "one"), "redirects"),
            (reply("", 302, Location=old.as_uri()), "not HTTPS"),
            (flood, "the limit is 1 MiB"),
            (stall, "the limit is 1 s"),
        ]
        for self.replies["one"], cause in cases:
            with self.subTest(cause):
                done = self.get("one", "--timeout", 1 if "1 s" in cause else 60, status=2)
                self.assertTrue(done.stderr.startswith("#one: "), done.stderr)
                self.assertIn(cause, done.stderr)
                self.assertEqual(self.carts(), ["one.p8"])
                self.assertIn(b"old=1", old.read_bytes())

    def test_a_cart_that_is_replaced_has_a_backup(self) -> None:
        self.write_cart("data/carts/one.p8", "old=1")
        self.replies["one"] = cart("new=1")
        self.get("one")
        self.assertIn(b"new=1", self.read("data/carts/one.p8"))
        self.assertIn(b"old=1", next((self.folder / "data/backups").iterdir()).read_bytes())

    def test_the_flag_replaces_the_setting(self) -> None:
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            done = self.get("one", "--from", f"http://127.0.0.1:{closed.getsockname()[1]}", status=2)
        self.assertIn("connect", done.stderr)
        self.assertEqual(self.asked, [])

    def test_bad_usage_asks_for_nothing(self) -> None:
        self.assertIn("name a cart", self.get(status=2).stderr)
        for bad in ("../one", "one&cat=8", "a" * 65, "#"):
            self.assertIn("not the id", self.get("one", bad, status=2).stderr)
        for host in (self.folder.as_uri(), self.host.removeprefix("http://"), self.host + "/?"):
            self.assertIn("such as https://", self.get("one", "--from", host, status=2).stderr)
        self.write("data/settings.txt", f"download_from = {self.host}\nvolume = loud\n")
        self.assertIn("settings.txt:2", self.get("one", status=2).stderr)
        self.assertEqual(self.asked, [])

    def test_ctrl_c_ends_a_download(self) -> None:
        self.replies["one"] = stall
        process = self.start("get", "--data-dir", "data", "one")
        wait_for("the request", lambda: self.asked)
        process.send_signal(signal.SIGINT)
        self.assertIn("interrupted", process.communicate()[1])
        self.assertEqual((process.returncode, self.carts()), (2, []))

    def test_a_headless_run_downloads_nothing(self) -> None:
        done = self.headless(self.write_cart("a.p8", 'load("#one")'), "--data-dir", "data")
        self.assertIn("cantrip get one", done.stderr)
        self.assertEqual(self.asked, [])

    @unittest.skipUnless(sys.platform == "linux", "it hides libcurl by LD_LIBRARY_PATH")
    def test_only_a_download_needs_libcurl(self) -> None:
        for name in ("libcurl.so.4", "libcurl-gnutls.so.4"):
            self.environment["LD_LIBRARY_PATH"] = str(self.write(f"lib/{name}", "").parent)
        self.headless(self.write_cart("a.p8", ""))
        self.assertIn("downloading needs libcurl", self.get("one", status=2).stderr)
