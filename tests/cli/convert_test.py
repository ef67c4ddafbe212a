"""cantrip convert, import and export."""

from __future__ import annotations

import random
import wave
from pathlib import Path

from support import png
from support.program import HEADER, ProgramTest

WIZARD = Path(__file__).parents[2] / "carts" / "wizard.p8"
RED, BLUE = bytes.fromhex("ff004d"), bytes.fromhex("29adff")


class ConvertTest(ProgramTest):
    def test_a_cart_comes_back_from_a_png(self) -> None:
        self.cantrip("convert", WIZARD, "Le château.P8.PNG")
        self.cantrip("convert", "Le château.P8.PNG", "back.p8")
        self.assertEqual(self.read("back.p8"), WIZARD.read_bytes())

    def test_includes_are_pasted_in_whatever_their_case(self) -> None:
        self.write_cart("game/a.p8", "#include LIB\\Café.LUA")
        self.write("game/lib/café.lua", "x='♥'\r\n".encode("utf-16"))
        self.cantrip("convert", "game/a.p8", "a.p8.rom")
        self.cantrip("convert", "a.p8.rom", "a.lua")
        self.assertEqual(self.read("a.lua").decode(), "x='♥'\n")
        self.assert_refused("its own code would be replaced", "convert", "game/a.p8", "game/a.p8")

    def test_sound_is_written_once_through(self) -> None:
        # Sfx 0 loops at speed 2, and so does a song that plays it twice.
        self.write_cart("a.p8", "", "__sfx__\n0002000118070\n__music__\n01 00404040\n02 00404040\n")
        for flag, ticks in (("--sfx", 64), ("--music", 128)):
            self.cantrip("convert", "a.p8", "a.wav", flag, 0)
            with wave.open(str(self.folder / "a.wav")) as sound:
                self.assertEqual(sound.getparams()[:4], (1, 2, 22050, ticks * 183))
                self.assertTrue(any(sound.readframes(183)))

    def test_sound_that_is_not_there_is_refused(self) -> None:
        self.write_cart("a.p8", "")
        self.assert_refused("from 0 to 63", "convert", "a.p8", "a.wav", "--sfx", 64)
        self.assert_refused("pattern 5 is empty", "convert", "a.p8", "a.wav", "--music=5")
        self.assert_refused("either --sfx N or --music N", "convert", "a.p8", "a.wav")
        self.assert_refused("write a .wav file", "convert", "a.p8", "a.p8", "--sfx", 0)
        self.assertEqual(self.files(), ["a.p8"])

    def test_a_cart_that_does_not_fit_is_refused_with_its_size(self) -> None:
        self.write_cart("big.p8", "--" + random.Random(1).randbytes(20000).hex())
        self.write("old.p8.png", "old")
        done = self.cantrip("convert", "big.p8", "old.p8.png", status=1)
        self.assertRegex(done.stderr, r"compresses to \d+ bytes, and the limit is 15616")
        self.assertEqual(self.read("old.p8.png"), b"old")

    def test_bad_usage(self) -> None:
        self.assert_refused("a.gif: the name must end in", "convert", WIZARD, "a.gif")
        self.assert_refused("OUT is required", "convert", WIZARD)
        self.assertEqual(self.files(), [])


class AssetTest(ProgramTest):
    def section(self, name: str) -> list[str]:
        text = self.read("a.p8").decode()
        return text.partition(f"__{name}__")[2].partition("__")[0].split()

    def test_what_is_exported_can_be_imported(self) -> None:
        flags = ("--sprites", "s.png", "--map", "m.csv", "--label", "l.png")
        self.cantrip("export", WIZARD, *flags)
        self.write_cart("a.p8", "")
        self.assertIn("0 were not exact", self.cantrip("import", "a.p8", *flags).stdout)
        for name in ("gfx", "map", "label"):
            self.assertIn("\n".join([f"__{name}__", *self.section(name), "__"]), WIZARD.read_text("utf-8"))

    def test_every_kind_of_png_lands_at_the_top_left(self) -> None:
        palette = png.chunk(b"PLTE", BLUE + RED + BLUE) + png.chunk(b"tRNS", b"\0")
        deep = bytes(byte for byte in RED + BLUE for _ in range(2))
        for picture, digits, inexact in (
            (png.encode(2, [RED + b"\x30\xa0\xf0"]), "8c33", "1 was"),
            (png.encode(2, [RED + b"\0" + BLUE + b"\xff"], png.RGBA), "0c33", "0 were"),
            (png.encode(3, [b"\x18"], png.INDEXED, 2, palette), "08c3", "0 were"),
            (png.encode(2, [b"\0\xc3"], png.GREY), "0633", "1 was"),
            (png.encode(2, [b"\xff\0\xff\xff"], png.GREY_ALPHA), "0733", "1 was"),
            (png.encode(2, [deep], png.RGB, 16), "8c33", "0 were"),
        ):
            self.write_cart("a.p8", "", "__gfx__\n3333\n44\n")
            self.write("s.png", picture)
            self.assertIn(f"{inexact} not exact", self.cantrip("import", "a.p8", "--sprites", "s.png").stdout)
            self.assertEqual([row[:4] for row in self.section("gfx")], [digits, "4400"])

    def test_a_screenshot_of_any_scale_can_be_imported(self) -> None:
        self.write_cart("a.p8", "pset(1,0,8)")
        for scale in (2, 3, 16):
            self.headless("a.p8", "--screenshot", "s.png", "--scale", scale)
            report = self.cantrip("import", "a.p8", "--label", "s.png").stdout
            self.assertIn(f"128x128 pixels, enlarged {scale} times", report)
            self.assertEqual([row[:3] for row in self.section("label")[:2]], ["080", "000"])
        self.write("s.png", png.encode(256, [RED + BLUE * 255] * 256))
        self.assert_refused("no smoothing", "import", "a.p8", "--label", "s.png")

    def test_a_small_picture_is_reduced_only_on_request(self) -> None:
        self.write("s.png", png.encode(4, [RED * 2 + BLUE * 2] * 2))
        for flags, digits in (((), "88cc"), (("--scale", 2), "8c00")):
            self.write_cart("a.p8", "")
            self.cantrip("import", "a.p8", "--sprites", "s.png", *flags)
            self.assertEqual(self.section("gfx")[0][:4], digits)
        self.assert_refused("3x3 squares", "import", "a.p8", "--sprites", "s.png", "--scale", 3)

    def test_at_places_a_picture_or_a_map(self) -> None:
        self.write_cart("a.p8", "printh(sget(125,3)..sget(126,3)..sget(127,3)..mget(5,31)..mget(5,32))")
        self.write("s.png", png.encode(2, [RED + BLUE]))
        self.write("m.csv", "4\n5\n")
        sprites, cells = ("import", "a.p8", "--sprites", "s.png"), ("import", "a.p8", "--map", "m.csv")
        self.cantrip(*sprites, "--at", "126,3")
        self.cantrip(*cells, "--at", "5, 31")
        self.assert_refused("room for 1x128 at 127,0", *sprites, "--at", "127,0")
        self.assert_refused("room for 128x1 at 0,63", *cells, "--at", "0,63")
        self.assert_refused("separately", *sprites, "--map", "m.csv", "--at", "1,1")
        for place in ("8", "-1,0", "0,128", "1,2,3", "a,b"):
            self.assert_refused("--at needs X,Y", *sprites, "--at", place)
        self.assertEqual(self.headless("a.p8").stdout, "081245\n")

    def test_the_rest_of_the_file_is_untouched(self) -> None:
        before = (HEADER + "#include main.lua\n--é\n__sfx__\n0A \n").replace("\n", "\r\n")
        self.write("a.p8", before)
        self.write("m.csv", "1;2")
        self.cantrip("import", "a.p8", "--map", "m.csv")
        added = "__map__\r\n" + "0102".ljust(256, "0") + "\r\n"
        self.assertEqual(self.read("a.p8").decode(), before.replace("__sfx__", added + "__sfx__"))

    def test_a_failure_leaves_the_cart_as_it_was(self) -> None:
        before = self.write_cart("a.p8", "").read_bytes()
        self.write("s.png", png.encode(1, [RED]))
        self.write("l.png", png.encode(129, [RED * 129] * 2))
        self.write("m.csv", "1\n" * 65)
        start = ("import", "a.p8", "--sprites", "s.png")
        self.assert_refused("is 129x2, and there is room for 128x128", *start, "--label", "l.png")
        self.assert_refused("is 1x65, and there is room for 128x64", *start, "--map", "m.csv")
        self.assert_refused("has no label", "export", "a.p8", "--label", "l.png")
        self.assert_refused("destroy the cart", "export", "a.p8", "--sprites", "./a.p8")
        self.assertEqual(self.read("a.p8"), before)

    def test_the_lower_map_is_the_lower_sprites(self) -> None:
        self.write_cart("a.p8", "", "__gfx__\n" + "0\n" * 64 + "77\n")
        self.write("m.csv", "1\n" + "0\n" * 63)
        self.assertIn("are kept", self.cantrip("import", "a.p8", "--map", "m.csv").stdout)
        self.assertEqual(self.section("gfx")[64][:2], "77")
        self.write("m.csv", "0\n" * 32 + "18\n")
        self.assertIn("have changed", self.cantrip("import", "a.p8", "--map", "m.csv").stdout)
        self.assertEqual(self.section("gfx")[64][:2], "21")
