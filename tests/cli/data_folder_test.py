"""What carts keep in the data folder, and how they find each other."""

from __future__ import annotations

import re

from support import png
from support.program import ProgramTest

DATA = ("--data-dir", "data")


class SaveTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.lua", "cartdata('my_game') dset(1,dget(1)+1.5) printh(dget(1))")

    def test_a_headless_run_keeps_nothing_unless_asked(self) -> None:
        self.assertEqual([self.headless("a.lua").stdout for _ in range(2)], ["1.5\n"] * 2)
        self.assertEqual(self.files(), ["a.lua"])

    def test_a_save_is_in_the_format_of_pico8(self) -> None:
        self.assertEqual([self.headless("a.lua", *DATA).stdout for _ in range(2)], ["1.5\n", "3\n"])
        lines = ["0000000000030000".ljust(64, "0")] + ["0" * 64] * 7
        self.assertEqual(self.read("data/cdata/my_game.p8d.txt").decode(), "\n".join(lines) + "\n")

    def test_a_damaged_save_is_reported_and_kept(self) -> None:
        self.write("data/cdata/my_game.p8d.txt", "0001")
        self.assertIn("my_game.p8d.txt: the save is damaged", self.headless("a.lua", *DATA).stderr)
        self.assertEqual(self.read("data/cdata/my_game.p8d.txt.damaged"), b"0001")


class FileTest(ProgramTest):
    def test_logs(self) -> None:
        self.write("a.lua", "printh('♥','log') printh('old','é/b.txt') printh('new','é/b.txt',true)")
        self.assertIn("--data-dir", self.headless("a.lua").stderr)
        for _ in range(2):
            self.headless("a.lua", *DATA)
        self.assertEqual(self.read("data/logs/log.p8l").decode(), "♥\n♥\n")
        self.assertEqual(self.read("data/logs/é/b.txt"), b"new\n")

    def test_captures(self) -> None:
        self.write(
            "a.lua",
            "extcmd('rec') extcmd('audio_rec') cls(8) extcmd('screen',1) extcmd('screen') flip()\n"
            "flip() extcmd('set_filename','film') extcmd('video') extcmd('audio_end')",
        )
        self.headless("a.lua", *DATA)
        names = ["a_0.png", "a_0.wav", "a_1.png", "film.gif"]
        self.assertEqual(self.files()[1:], [f"data/captures/{name}" for name in names])
        self.assertEqual(png.decode(self.read("data/captures/a_0.png")), [[0xFF004D] * 128] * 128)

    def test_rec_frames_records_a_picture_for_each_flip(self) -> None:
        for rate in (30, 60):
            slow_frames = "for c=1,5 do for i=1,400 do cls(c) end flip() end"
            self.write("a.lua", f"_set_fps({rate}) extcmd'rec_frames' {slow_frames} extcmd'video'")
            gif = self.read(self.headless("a.lua", *DATA).stderr.split()[-1])
            delays = re.findall(rb"\x21\xf9\x04.(.)\0.\0\x2c", gif, re.DOTALL)
            self.assertEqual(b"".join(delays), bytes((3, 4, 3, 3, 4)))


class OtherCartTest(ProgramTest):
    COUNT = "poke(0,@0+1) cstore(0,0,1) printh(@0 ..' '..@1)"

    def test_cstore_is_an_overlay_under_which_the_cart_can_be_edited(self) -> None:
        before = self.write_cart("a.p8", self.COUNT).read_bytes()
        self.assertEqual(self.headless("a.p8", *DATA).stdout, "1 0\n")
        self.assertEqual(self.read("a.p8"), before)
        self.write_cart("a.p8", self.COUNT, "__gfx__\n005\n")
        self.assertEqual(self.headless(self.folder / "a.p8", *DATA).stdout, "2 5\n")
        self.assertEqual(self.headless("a.p8").stdout, "1 5\n")

    def test_a_state_still_loads_after_its_cart_has_stored_in_itself(self) -> None:
        self.write_cart("a.p8", self.COUNT + " flip() flip() printh('on')")
        self.headless("a.p8", *DATA, "--frames", 1, "--save-state", "a.state")
        self.assertEqual(self.headless("a.p8", *DATA, "--load-state", "a.state").stdout, "on\n")

    def test_write_carts(self) -> None:
        before = self.write_cart("a.p8", self.COUNT + " cstore(1,0,1,'new') --é").read_bytes()
        self.headless("a.p8", "--write-carts")
        self.assertEqual(self.read("a.p8"), before + b"__gfx__\n1" + b"0" * 127 + b"\n")
        self.assertIn(b"__gfx__\n0010", self.read("new.p8"))

    def test_write_carts_writes_only_the_bytes_that_were_stored(self) -> None:
        self.write_cart("a.p8", "cstore(1,0,1)", "__gfx__\n123456\n")
        self.write_cart("art.p8", "", "__gfx__\n999999\n")
        self.headless("a.p8", "--write-carts", "--assets", "art.p8")
        self.assertIn(b"__gfx__\n129956", self.read("a.p8"))

    def test_write_carts_refuses_a_listing(self) -> None:
        self.write("a.lua", "cstore(0,0,1,'b.lua') extcmd('label')")
        self.assertEqual(self.headless("a.lua", "--write-carts").stderr.count("only a .p8"), 2)
        self.assertEqual(self.files(), ["a.lua"])

    def test_a_cart_that_cstore_made_can_be_read_later(self) -> None:
        self.write("a.lua", "poke(9,42) cstore(0,9,1,'made')")
        self.write("b.lua", "reload(0,0,1,'made.p8') printh(@0)")
        self.headless("a.lua", *DATA)
        self.assertEqual(self.headless("b.lua", *DATA).stdout, "42\n")

    def test_names_are_relative_to_the_cart_that_uses_them(self) -> None:
        self.write_cart("game/a.p8", "load('Levels\\\\été')")
        self.write_cart("game/levels/été.p8", "foreach(ls(),printh) load('../end.p8',nil,'bye')")
        self.write_cart("last.p8", "printh(stat(6))")
        self.cantrip("convert", "last.p8", "game/end.p8.png")
        self.assertEqual(self.headless("game/a.p8").stdout.split()[1:], ["bye"])

    def test_the_current_folder_is_a_path_from_the_root(self) -> None:
        self.write_cart("a.p8", "printh(stat(124)) load('x/y/b')")
        self.write_cart("x/y/b.p8", "printh(stat(124)) load(stat(124)..'c')")
        self.write_cart("x/y/c.p8", "foreach(ls('../../..'),printh)")
        self.assertEqual(self.headless("a.p8").stdout.split(), ["/", "/x/y/", "a.p8", "x/"])
        self.assertEqual(self.headless("x/y/b.p8", "--root", "x").stdout.split(), ["/y/", "y/"])

    def test_bbs_ids(self) -> None:
        self.write_cart("a.p8", "load('#quest') printh('none')")
        done = self.headless("a.p8", *DATA)
        self.assertIn(f"Download quest.p8.png from the PICO-8 BBS and put it in {self.folder}", done.stderr)
        for name in ("data/carts/quest-2.p8", "data/carts/quest-10.p8", "quest.p8"):
            self.write_cart(name, f"printh('{name}')")
            self.assertEqual(self.headless("a.p8", *DATA).stdout, name + "\n")
