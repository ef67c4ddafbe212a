"""cantrip run --headless: its flags, its messages and its exit status."""

from __future__ import annotations

import json
import re
import struct
import wave

from support import png
from support.program import ProgramTest

COUNTER = "n=0 function _update() n+=1 printh(n..' '..btn()) end function _draw() cls(n) end"


class UsageTest(ProgramTest):
    def test_every_command_has_help(self) -> None:
        commands = re.findall(r"^  (\w+) ", self.cantrip("--help").stdout, re.MULTILINE)
        self.assertIn("run", commands)
        for command in commands:
            self.assertIn(f"Usage: cantrip {command}", self.cantrip(command, "--help").stdout)
        self.assertRegex(self.cantrip("--version").stdout, r"^cantrip \d+\.\d+\.\d+\n$")

    def test_bad_usage(self) -> None:
        self.write_cart("a.p8", "printh('ran')")
        run = ("run", "a.p8", "--headless")
        self.assert_refused("did you mean 'convert'", "convrt", "a.p8")
        self.assert_refused("--frame", *run, "--frame", 3)
        self.assert_refused("--frames needs a whole number", *run, "--frames", "-1")
        self.assert_refused("--seed needs a number", *run, "--seed", "lucky")
        self.assert_refused("--root must name a folder", *run, "--root", "nowhere")
        self.assert_refused("--headless needs a cart", "run", "--headless")
        self.assert_refused("a.p8: cannot make the folder", *run, "--screenshot", "a.p8/a.png")
        self.assert_refused("two flags name this file", *run, "--gif", "out", "--wav", "./out")
        self.assert_refused("destroy the cart", *run, "--record", "a.p8")

    def test_files_that_cannot_be_run(self) -> None:
        self.write("notes.p8", "hello")
        self.write("cut.p8.png", png.encode(160, [bytes(480)] * 205)[:60])
        self.write("keys", "1 -\n2 jump\n")
        self.write_cart("a.p8", "")
        self.assert_refused("gone.p8: cannot read: no such file", "gone.p8", "--headless")
        self.assert_refused("notes.p8: not a cart", "notes.p8", "--headless")
        self.assert_refused("cut.p8.png: the PNG is cut off", "cut.p8.png", "--headless")
        self.assert_refused("keys:2: 'jump'", "a.p8", "--headless", "--input", "keys")

    def test_errors_name_the_line_that_the_user_edits(self) -> None:
        self.write_cart("a.p8", "printh('before')\n#include main.lua")
        self.write("main.lua", "\nx=nil+1\n")
        done = self.headless("a.p8", status=1)
        self.assertEqual(done.stdout, "before\n")
        self.assertRegex(done.stderr, r"^main\.lua:2: ")
        self.write_cart("b.p8", "\nx==1")
        self.assertRegex(self.headless("b.p8", status=1).stderr, r"^b\.p8:5: ")

    def test_the_flags_of_pico8(self) -> None:
        self.write_cart("game/a.p8", "#include ../b.lua")
        self.write("b.lua", "cartdata('id') dset(0,1) printh(stat(6))")
        flags = ("-p", "-fast", "-home", "../home", "-root_path", "..", "-windowed", 1, "-volume", 256)
        done = self.cantrip("-gif_len", 9, "-splore", "-x", "a.p8", *flags, cwd=self.folder / "game")
        self.assertEqual(done.stdout, "-fast\n")
        self.assertEqual(re.findall(r"flag (\S+) is ignored", done.stderr), ["-gif_len", "-splore"])
        self.assertIn("home/cdata/id.p8d.txt", self.files())

    def test_the_flag_run_names_the_cart_without_a_note(self) -> None:
        self.write_cart("no extension", "printh('ran')")
        done = self.cantrip("-run", "no extension", "--headless")
        self.assertEqual((done.stdout, done.stderr), ("ran\n", ""))

    def test_a_value_is_taken_for_neither_a_flag_nor_the_cart(self) -> None:
        self.write_cart("a.p8", "printh(stat(6))")
        self.assertEqual(self.headless("a.p8", "--param", "-x", "--record", "-keys").stdout, "-x\n")
        self.assertEqual(self.files(), ["-keys", "a.p8"])

    def test_help_with_one_dash_opens_no_window(self) -> None:
        for flag in ("-help", "-version"):
            self.assertEqual(self.cantrip(flag).stdout, self.cantrip("-" + flag).stdout)

    def test_no_report_is_written_over_code(self) -> None:
        self.write_cart("a.p8", "#include main.lua")
        self.write("main.lua", "x=1")
        for words in (
            ("run", "a.p8", "--headless", "--record"),
            ("test", "--junit"),
            ("test", "--coverage"),
            ("monkey", "a.p8", "-o"),
            ("profile", "a.p8", "-o"),
            ("convert", "a.p8"),
            ("export", "a.p8", "--map"),
        ):
            self.assert_refused("main.lua: refused", *words, "main.lua")
        self.assertEqual((self.folder / "main.lua").read_text("utf-8"), "x=1")
        self.cantrip("convert", "a.p8", "b.p8.png")
        self.assert_refused("b.p8.png: refused", "a.p8", "--headless", "--screenshot", "b.p8.png")
        self.headless("a.p8", "--serial-out", "main.lua")

    def test_the_folder_of_an_output_is_made(self) -> None:
        self.write_cart("a.p8", "function _update() assert(btn()==0) end")
        self.write("a_test.lua", "test('passes',function() end)")
        for *words, name in (
            ("run", "a.p8", "--headless", "--frames", "1", "--gif", "run/of/a.gif"),
            ("test", "--junit", "junit/a.xml"),
            ("test", "--coverage", "coverage/a.info"),
            ("monkey", "a.p8", "-o", "monkey/a.input"),
            ("profile", "a.p8", "--frames", "1", "-o", "profile/a.html"),
            ("convert", "a.p8", "convert/a.p8"),
            ("export", "a.p8", "--map", "export/a.csv"),
        ):
            self.cantrip(*words, name, status=1 if words[0] == "monkey" else 0)
            self.assertIn(name, self.files())

    def test_check_gives_a_missing_include_as_json_too(self) -> None:
        self.write_cart("a.p8", "\n#include gone.lua")
        (error,) = json.loads(self.cantrip("check", "a.p8", "--json", status=2).stdout)["errors"]
        self.assertEqual((error["file"], error["line"]), ("a.p8", 5))
        self.assertIn("cannot include gone.lua", error["message"])


class FlagTest(ProgramTest):
    def test_input_is_played_and_recorded(self) -> None:
        self.write_cart("a.p8", COUNTER)
        self.write("keys", "2 right o p1:left\n4 -\n")
        done = self.headless("a.p8", "--frames", 4, "--input", "keys", "--record", "again")
        self.assertEqual(done.stdout, "1 0\n2 274\n3 274\n4 0\n")
        self.assertEqual(self.headless("a.p8", "--frames", 4, "--input", "again").stdout, done.stdout)

    def test_mouse_and_keyboard_come_from_the_script(self) -> None:
        report = "printh(stat(32)..','..stat(34)..stat(31)..tostr(stat(28,44)))"
        self.write_cart("a.p8", f"poke(0x5f2d,1) function _update() {report} end")
        self.write("keys", "2 mouse:9,8 click:right key:44 type:k\n3 -\n")
        done = self.headless("a.p8", "--frames", 3, "--input", "keys")
        self.assertEqual(done.stdout.split(), ["0,0false", "9,2ktrue", "9,0false"])

    def test_a_run_repeats_and_a_recording_keeps_its_seed(self) -> None:
        self.write("a.lua", "printh(rnd()..' '..stat(80))")
        self.write("b.lua", "srand(-7.5) printh(rnd()..' 2000')")
        self.assertEqual(self.headless("a.lua").stdout, self.headless("a.lua").stdout)
        seeded = self.headless("b.lua").stdout
        self.assertEqual(self.headless("a.lua", "--seed", -7.5, "--record", "keys").stdout, seeded)
        self.assertEqual(self.headless("a.lua", "--input", "keys").stdout, seeded)

    def test_assets_and_parameter(self) -> None:
        self.write("a.lua", "sset(0,0,1) reload() printh(sget(0,0)..stat(6))")
        self.write_cart("art.p8", "#include missing.lua", "__gfx__\n9\n")
        self.assertEqual(self.headless("a.lua", "--assets", "art.p8", "--param", "♥").stdout, "9♥\n")

    def test_pictures_and_sound(self) -> None:
        self.write_cart("a.p8", COUNTER)
        outputs = ("--screenshot", "a.png", "--gif", "a.gif", "--wav", "a.wav")
        self.headless("a.p8", "--frames", 24, "--scale", 2, *outputs)
        self.assertEqual(png.decode(self.read("a.png")), [[0xFF004D] * 256] * 256)
        gif = self.read("a.gif")
        self.assertEqual(gif[:10], b"GIF89a" + struct.pack("<HH", 256, 256))
        delays = [match[0] for match in re.findall(rb"!\xf9\x04\x04(.)\0.\0,", gif, re.DOTALL)]
        self.assertEqual((len(delays), sum(delays)), (24, 80))
        with wave.open(str(self.folder / "a.wav")) as sound:
            self.assertEqual(sound.getparams()[:4], (1, 2, 22050, 24 * 735))

    def test_a_failed_cart_still_leaves_its_picture(self) -> None:
        self.write("a.lua", "cls(12) flip() assert(false)")
        self.headless("a.lua", "--screenshot", "a.png", status=1)
        self.assertEqual(png.decode(self.read("a.png"))[64][64], 0x29ADFF)

    def test_a_state_goes_on_with_the_same_script(self) -> None:
        self.write_cart("a.p8", COUNTER)
        self.write("keys", "2 right\n5 x\n")
        run = ("a.p8", "--input", "keys", "--frames")
        first = self.headless(*run, 3, "--save-state", "state").stdout
        second = self.headless(*run, 3, "--load-state", "state", "--seed", 9).stdout
        self.assertEqual(first + second, self.headless(*run, 6).stdout)
        self.assert_refused("keys: ", "run", "a.p8", "--headless", "--load-state", "keys")

    def test_serial_streams(self) -> None:
        self.write("a.lua", "serial(0x805,0,serial(0x804,0,9)) serial(0x807,0,serial(0x806,0,9))")
        self.write("in", b"\0\x1b\xff")
        done = self.headless("a.lua", "--serial-in", "in", "--serial-out", "out", feed="\x1b[m")
        self.assertEqual(done.stdout, "\x1b[m")
        self.assertEqual(self.read("out"), b"\0\x1b\xff")
