"""PICO-8's -export, and what a cart may do under -x."""

from __future__ import annotations

import subprocess

from support import png
from support.program import TIME_LIMIT, Finished, ProgramTest

DATA = "__gfx__\n12\n__label__\n7\n__sfx__\n0001000018050\n__music__\n04 00414243\n"
RED = b"\xff\x00\x4d"


class BuildTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("src/main.lua", "printh(sget(0,0)..sget(1,0))")
        self.game = self.write_cart("src/game.p8", "#include main.lua", DATA)

    def first_pixel(self, name: str) -> int:
        return png.decode(self.read(name))[0][0]

    def output_of_program(self, pattern: str) -> str:
        (program,) = self.folder.glob(pattern)
        command = [str(program), "-x"]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=TIME_LIMIT)


class ExportFlagTest(BuildTest):
    def export(self, line: str) -> Finished:
        done = self.cantrip("src/game.p8", "-export", line)
        self.assertEqual(done.stdout, "")
        return done

    def test_carts(self) -> None:
        for name in ("a.p8", "my game.p8.png", "out/A.P8.ROM"):
            self.export(name)
            self.assertEqual(self.headless(name).stdout, "12\n")

    def test_pictures(self) -> None:
        for line, color in (("a.png", 0x1D2B53), ("-L b.png", 0xFFF1E8), ("c.label.png", 0xFFF1E8)):
            self.export(line)
            self.assertEqual(self.first_pixel(line.split()[-1]), color)

    def test_sound(self) -> None:
        self.export("song.wav")
        self.export("s/%d.wav")
        self.assertEqual(len(list(self.folder.glob("s/*.wav"))), 64)
        for name, flag in (("song.wav", "--music"), ("s/0.wav", "--sfx")):
            self.cantrip("convert", "src/game.p8", "expected.wav", flag, 0)
            self.assertEqual(self.read(name), self.read("expected.wav"))

    def test_a_program_with_another_cart(self) -> None:
        self.write("src/main.lua", "load('more/b')")
        self.write_cart("src/more/b.p8", "printh(stat(124)) foreach(ls('../..'),printh)")
        self.assertIn("-i of PICO-8's export is ignored", self.export("-i 32 g.bin src/more/b.p8").stderr)
        self.assertEqual(self.output_of_program("g.bin/*/g"), "/more/\ngame.p8\nmore/\n")

    def test_refusals(self) -> None:
        self.cantrip("convert", "src/game.p8", "cart.png")
        before = self.files()
        for line, message in (
            ("", "needs the name"),
            ("a.txt", "must end in"),
            ("a.map.png", "no picture of a map"),
            ("-t a.p8.rom", "no tiny ROM"),
            ("a.p8 b.p8", "bundles other carts"),
            ("cart.png", "destroy"),
            ("src/game.p8", "its own code"),
        ):
            self.assert_refused(message, "src/game.p8", "-export", line)
        self.assert_refused("needs a cart", "-export", "a.p8")
        self.assertEqual(self.files(), before)


class ScriptTest(BuildTest):
    def script(self, code: str, status: int = 0) -> Finished:
        self.write_cart("src/build.p8", code)
        return self.cantrip("-x", "src/build.p8", "--write-carts", status=status)

    def test_load_import_and_export_leave_the_cart_alone(self) -> None:
        before = self.game.read_bytes()
        self.write("src/s.png", png.encode(2, [RED * 2] * 2))
        done = self.script(
            "load'game' import's.png -x 1 -s 2' import'-l s.png' printh(sget(0,0)..sget(1,0))\n"
            "export'../out/a.p8.png' export'-l l.png' export'g.bin'"
        )
        self.assertEqual((done.stdout, done.stderr), ("18\n", ""))
        self.assertEqual(self.headless("out/a.p8.png").stdout, "18\n")
        self.assertEqual(self.output_of_program("src/g.bin/*/g"), "18\n")
        self.assertEqual(self.first_pixel("src/l.png"), 0xFF004D)
        self.assertEqual(self.game.read_bytes(), before)

    def test_save(self) -> None:
        before = self.game.read_bytes()
        self.write("src/s.png", png.encode(1, [RED]))
        self.script("load'game' save'copy' import's.png' save() save'../far.p8'")
        self.assertEqual(self.game.read_bytes(), before)
        self.assertIn(b"#include", self.read("src/copy.p8"))
        self.script("load'game' import's.png' save() run()")
        for name in ("src/copy.p8", "far.p8", "src/game.p8"):
            self.assertEqual(self.headless(name).stdout, "82\n")
        self.assertIn(before, [self.read(name) for name in self.files() if "/backups/" in name])

    def test_cstore_and_run_mean_the_loaded_cart(self) -> None:
        self.assertEqual(self.script("load'game' sset(0,0,9) cstore() export'a.p8' run()").stdout, "92\n")
        self.assertEqual(self.headless("src/a.p8").stdout, "92\n")
        self.assertNotIn(b"__gfx__", self.read("src/build.p8"))

    def test_a_game_with_its_own_save_still_loads_carts(self) -> None:
        self.assertEqual(self.script("function save() end save() load'game' printh'no'").stdout, "12\n")

    def test_logs_and_captures_go_beside_the_cart(self) -> None:
        self.write("src/notes.txt", "mine")
        for _ in range(2):
            self.script("printh(1,'log') printh(2,'notes.txt',true) cls(8) extcmd'screen'")
        self.assertEqual((self.read("src/log.p8l"), self.read("src/notes.txt")), (b"1\n1\n", b"2\n"))
        self.assertEqual([self.first_pixel(f"src/build_{n}.png") for n in (0, 1)], [0xFF004D] * 2)
        self.assertEqual([self.read(name) for name in self.files() if "/backups/" in name], [b"mine"])

    def test_the_search_for_a_free_number_ends(self) -> None:
        self.write("src/a.png", "taken")
        self.assertIn("refused", self.script("extcmd('set_filename','%d/../a') extcmd'screen'").stderr)

    def test_without_the_flag_it_is_named_and_nothing_is_written(self) -> None:
        for code in ("export'a.png'", "import'a.png'", "save'a'", "printh(1,'a')", "extcmd'screen'"):
            self.write_cart("src/build.p8", code)
            before = self.files()
            for flag in ("-x", "--headless"):
                self.assertIn("--write-carts", self.cantrip(flag, "src/build.p8").stderr)
            self.assertEqual(self.files(), before)

    def test_a_failure_sets_the_exit_status(self) -> None:
        for code, message in (
            ("import'none.png'", "none.png"),
            ("import'a.png -x no'", "-x needs a number"),
            ("save'a.lua'", "only a .p8"),
            ("for i=0,1024 do printh(1,'logs/'..i) end", "1024 files"),
            ("s='x' for i=1,19 do s..=s end for i=1,129 do printh(s,'big') end", "64 MiB"),
        ):
            done = self.script(code + " printh'went on'", status=2)
            self.assertIn(message, done.stderr)
            self.assertEqual(done.stdout, "went on\n")
