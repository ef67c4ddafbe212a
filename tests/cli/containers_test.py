"""PICO-8's web exports and zips, as carts."""

from __future__ import annotations

import base64
import io
import zipfile

from support import png
from support.program import HEADER, ProgramTest

TITLE = 'reload(0,0,1,"art.p8") printh("title "..@0) load("level")'
LEVEL = 'printh("level "..#ls())'
PLAYED = "title 7\nlevel 3\n"


def rom(code: str, data: bytes = b"") -> bytes:
    return (data.ljust(0x4300, b"\0") + code.encode()).ljust(0x8000, b"\0")


def script(carts: dict[str, bytes], quote: str = "`") -> str:
    names = ", ".join(quote + name + quote for name in carts)
    data = b"".join(carts.values())
    rows = (",".join(map(str, data[at : at + 256])) for at in range(0, len(data), 256))
    numbers = ",\n".join(rows)
    return f"var _cartname=[{names}];\nvar _cdpos=0;\nvar _cartdat=[\n{numbers}];\nthrow _cartdat[0];\n"


def page(source: str) -> str:
    def picture(side: int) -> str:
        red = png.encode(side, [b"\xff\x00\x4d" * side] * side)
        return f'url("data:image/png;base64,{base64.b64encode(red).decode()}")'

    style = f"<style>a{{background:{picture(24)}}} b{{background:{picture(128)}}}</style>"
    return f'{style}<script src="//example.invalid/a.js"></script><script>e.src = "{source}";</script>'


def zipped(files: dict[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


GAME = {"start.p8": rom(TITLE), "art.p8": rom("", b"\7"), "level.p8": rom(LEVEL)}
SCRIPT = script(GAME)
CARTS: dict[str, str | bytes] = {
    "game/art.p8": f"{HEADER}__gfx__\n70\n",
    "game/level.p8": f"{HEADER}#include lib/level.lua\n",
    "game/lib/level.lua": LEVEL,
    "game/start.p8": f"{HEADER}{TITLE}\n",
    "__MACOSX/game/._start.p8": b"\0\5",
}


class ContainersTest(ProgramTest):
    def test_each_kind_plays_with_all_its_carts(self) -> None:
        files: dict[str, str | bytes] = {
            "my game.js": SCRIPT,
            "index.html": page("my game.js"),
            "inline.HTM": f"<script>{SCRIPT}</script>",
            "quotes.js": script(GAME, "'").replace("=[", " = [ ").replace("];", ",];"),
            "crlf.js": "\ufeff" + SCRIPT.replace("\n", "\r\n"),
            "utf16.js": SCRIPT.encode("utf-16"),
            "export.zip": zipped({"a/jquery.js": "$", "a/index.html": page("g.js"), "a/g.js": SCRIPT}),
            "carts.zip": zipped(CARTS),
            "stored.zip": zipped(CARTS, zipfile.ZIP_STORED),
        }
        for name, content in files.items():
            with self.subTest(name):
                self.assertEqual(self.headless(self.write(name, content)).stdout, PLAYED)

    def test_a_path_leads_to_one_cart_and_errors_name_it(self) -> None:
        self.write("g.zip", zipped({**CARTS, "game/lib/level.lua": "\nboom()"}))
        for path in ("g.zip", "g.zip/game/LEVEL"):
            self.assertIn("g.zip/game/lib/level.lua:2:", self.headless(path, status=1).stderr)
        self.assert_refused("  game/level.p8\n", "run", "--headless", "g.zip/none.p8")

    def test_convert_writes_every_cart_and_the_label(self) -> None:
        self.write("g.js", SCRIPT)
        self.write("g.html", page("g.js"))
        self.write("g.zip", zipped({"index.html": page("g.js"), "g.js": SCRIPT}))
        self.write("carts.zip", zipped(CARTS))
        for source, out in (("g.html", "a/g.p8"), ("g.zip", "b/g.p8"), ("carts.zip", "c/g.p8.png")):
            self.assertIn("also wrote", self.cantrip("convert", source, out).stderr)
            self.assertEqual(self.headless(out).stdout, PLAYED)
        for out in ("a/g.p8", "b/g.p8"):
            self.assertIn(b"__label__\n" + b"8" * 128, self.read(out))
        self.cantrip("convert", "g.js/level.p8", "d/one.p8")
        self.assertEqual([name for name in self.files() if name.startswith("d/")], ["d/one.p8"])
        self.assertIn("only the first of its 3", self.cantrip("convert", "g.js", "g.p8.rom").stderr)
        self.assert_refused("both start.p8 and level.p8", "convert", "g.js", "level.p8")

    def test_no_name_leads_out_of_the_folder(self) -> None:
        self.write("g.js", script({"a.p8": rom("x=1"), "../../b.p8": rom("x=2")}))
        self.write("g.zip", zipped({"a.p8": HEADER, "../c.p8": HEADER, "/d.p8": HEADER}))
        self.cantrip("convert", "g.js", "out/js/a.p8")
        self.cantrip("convert", "g.zip", "out/zip/a.p8")
        self.assertEqual(self.files(), ["g.js", "g.zip", "out/js/a.p8", "out/js/b.p8", "out/zip/a.p8"])
        self.write("out/up.html", page("../g.js"))
        self.assert_refused("not the page of a web export", "run", "--headless", "out/up.html")

    def test_what_is_stored_is_kept_and_the_file_is_not_changed(self) -> None:
        counter = script({"a.p8": rom("poke(0,@0+1) cstore(0,0,1) printh(@0)")})
        self.write("g.js", counter)
        self.assertEqual(self.headless("g.js", "--data-dir", "data").stdout, "1\n")
        self.assertEqual(self.headless("g.js", "--data-dir", "data", "--write-carts").stdout, "2\n")
        self.write("sheet.png", png.encode(1, [b"\0\0\0"]))
        self.cantrip("import", "g.js", "--sprites", "sheet.png", status=2)
        self.cantrip("run", "--headless", "g.js", "--screenshot", "g.js", status=2)
        self.assertEqual(self.read("g.js").decode(), counter)

    def test_a_game_goes_on_in_a_downloaded_cart_and_comes_back(self) -> None:
        self.write("g.js", script({"a.p8": rom('load("#far")'), "near.p8": rom("printh(stat(6))")}))
        self.write_cart("data/carts/far.p8", 'load("#near",nil,"back")')
        self.assertEqual(self.headless("g.js", "--data-dir", "data").stdout, "back\n")

    def test_a_state_from_a_later_cart_goes_on_after_the_file_has_moved(self) -> None:
        wait = 'for i=1,9 do flip() end load("c")'
        game = script({"a.p8": rom('load("b")'), "b.p8": rom(wait), "c.p8": rom("printh(3)")})
        self.headless(self.write("g.js", game), "--frames", 5, "--save-state", "s")
        self.assertEqual(self.headless(self.write("moved/g.js", game), "--load-state", "s").stdout, "3\n")

    def test_the_most_carts_that_are_all_alike_do_not_take_for_ever(self) -> None:
        carts = zipped({f"a{n}.p8": f"{HEADER}printh({n})--{'a' * 30000}" for n in range(256)})
        self.assertEqual(self.headless(self.write("a.zip", carts)).stdout, "0\n")

    def test_a_bad_file_is_refused_with_its_name_and_the_cause(self) -> None:
        stored = zipped(CARTS, zipfile.ZIP_STORED)
        cases: list[tuple[str, str | bytes, str]] = [
            ("a.js", "", "empty"),
            ("a.js", "alert(1)", "not a web export"),
            ("a.js", SCRIPT[:9000], "cut off"),
            ("a.js", SCRIPT.replace("[\n0,", "[256,"), "not a list of bytes"),
            ("a.js", SCRIPT.replace("`];", "`,`more`];"), "more.p8"),
            ("a.js", script({f"{n}.p8": b"\0" for n in range(257)}), "the limit is 256"),
            ("a.html", page("gone.js"), "there is no file gone.js"),
            ("a.zip", "<html>", "not a zip"),
            ("a.zip", stored[:-30], "cut off"),
            ("a.zip", stored.replace(b"title", b"tiTle"), "checksum"),
            ("a.zip", zipped(CARTS, zipfile.ZIP_BZIP2), "other than Deflate"),
            ("a.zip", zipped({"readme.txt": "hello"}), "holds no cart"),
            ("a.zip", zipped({"a.p8": "hello"}), "not a cart"),
            ("a.zip", zipped({"a.p8": bytes((16 << 20) + 1)}), "too large"),
            ("a.zip", zipped({f"{n}.p8": HEADER for n in range(257)}), "the limit is 256"),
        ]
        for name, content, cause in cases:
            with self.subTest(cause):
                self.write(name, content)
                errors = self.headless(name, status=2).stderr
                self.assertTrue(errors.startswith(name), errors)
                self.assertIn(cause, errors)
