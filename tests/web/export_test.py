"""`cantrip export CART -o OUT`, as far as no browser is needed."""

from __future__ import annotations

import os
import re
import subprocess
import unittest
import zipfile

from support.carts import ROOT
from support.program import TIME_LIMIT, Finished, ProgramTest

HAS_WEB_PLAYER = "WEB_PLAYER" in os.environ


class ExportTest(ProgramTest):
    def play(self, *flags: object, status: int = 0) -> Finished:
        """Runs the exported program `game` where none of its carts are."""
        empty = self.folder / "empty"
        empty.mkdir(exist_ok=True)
        command = [str(word) for word in (self.folder / "game", "--headless", *flags)]
        done = subprocess.run(
            command, cwd=empty, env=self.environment, capture_output=True, text=True,
            timeout=TIME_LIMIT,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_a_program_plays_its_cart_with_the_flags_of_run(self) -> None:
        cart = ROOT / "carts/wizard.p8"
        self.cantrip("export", cart, "-o", "game")
        flags = ("--input", cart.with_suffix(".input"), "--frames", 90, "--seed", 3, "--screenshot")
        self.play(*flags, self.folder / "exported.png")
        self.headless(cart, *flags, "run.png")
        self.assertEqual(self.read("exported.png"), self.read("run.png"))
        self.assertIn("`game --help`", self.play("other.p8", status=2).stderr)

    def test_errors_name_the_authors_files_but_not_the_folders_above_them(self) -> None:
        self.write("private/lib/part.lua", "\nnothing()")
        self.write_cart("private/src/main.p8", "#include ../lib/Part.lua")
        self.cantrip("export", "private/src/main.p8", "-o", "game")
        self.assertRegex(self.play(status=1).stderr, r"^lib/part.lua:2: ")

    def test_an_include_may_go_up_and_come_back(self) -> None:
        self.write("src/part.lua", "printh(1)")
        self.write_cart("src/main.p8", "#include ../src/part.lua")
        self.cantrip("export", "src/main.p8", "-o", "game")
        self.assertEqual(self.play().stdout, "1\n")
        # What the game stores is named after this path, which release 1.0.0 chose too.
        self.assertIn(b'"carts":["src/main.p8"]', self.read("game"))

    def test_bundled_carts_are_found_as_they_are_on_disk(self) -> None:
        self.write_cart("main.p8", 'foreach(ls(),printh) load("Levels/ONE",nil,"a")')
        self.write_cart("levels/one.p8", 'printh(stat(6)) load("#two",nil,"b")')
        self.write_cart("two.p8", 'printh(stat(6)) printh((load("three"))) reload(0,0,1,"../x")')
        self.cantrip("convert", "two.p8", "levels/two-3.p8.png")
        self.cantrip("export", "main.p8", "levels/one.p8", "levels/two-3.p8.png", "-o", "game")
        done = self.play()
        self.assertEqual(done.stdout.split(), ["levels/", "main.p8", "a", "b", "false"])
        self.assertIn("did not come with this game", done.stderr)

    def test_what_a_game_stores_is_kept_for_it_alone(self) -> None:
        code = 'reload(0,0,1,"save") poke(0,@0+1) cstore(0,0,1,"save") printh(@0)'
        libraries = "".join(f"#include cantrip/{file.name}\n" for file in sorted(ROOT.glob("runtime/lib/*.lua"))[:3])
        # A game with a new title begins with a copy. Sharing libraries makes no two games one.
        for title, word, expected in (
            ("", "jump", 1), ("", "race", 1), ("", "jump", 2), ("-- a", "jump", 3),
            ("-- a long new name", "jump", 4), ("-- a", "jump", 4), ("-- a", "swim", 1),
        ):
            own = "".join(f"{word}{i}={i} " for i in range(30))
            self.cantrip("export", self.write_cart("main.p8", f"{title}\n{libraries}{own}{code}"), "-o", "game")
            self.assertEqual(self.play("--data-dir", self.folder / "data").stdout, f"{expected}\n")

    def test_a_cart_that_is_named_but_left_out_is_warned_of(self) -> None:
        self.write_cart("main.p8", 'load("next")')
        self.write_cart("next.p8", "")
        self.assertIn("names next.p8", self.cantrip("export", "main.p8", "-o", "game").stderr)
        self.assertFalse(self.cantrip("export", "main.p8", "next.p8", "-o", "game").stderr)

    def test_the_warning_is_given_for_any_format_and_any_folder(self) -> None:
        for name, code in (("main", 'load("next") reload(0,0,1,"art") load("levels/one")'), ("next", ""), ("art", "")):
            self.cantrip("convert", self.write_cart("source.p8", code), f"game/{name}.p8.png")
        warnings = self.cantrip("export", "game/main.p8.png", "-o", "out").stderr
        self.assertEqual(re.findall(r"names (\S+),", warnings), ["art.p8.png", "next.p8.png", "levels/one"])
        self.write_cart("main.p8", 'reload(0,0,1,"save") cstore(0,0,1,"save")')
        self.assertFalse(self.cantrip("export", "main.p8", "-o", "out").stderr)

    def test_a_template_is_refused_unless_it_can_hold_the_game(self) -> None:
        self.write("page.html", "<canvas></canvas>")
        export = ("export", self.write_cart("main.p8", ""), "--template")
        self.assert_refused("page.html: the template has no place", *export, "page.html", "-o", "a.html")
        self.assert_refused("lost.html", *export, "lost.html", "-o", "a.html")
        self.assert_refused("would destroy", *export, "page.html", "-o", "page.html")
        self.assert_refused("--template makes", *export, "page.html", "-o", "game")
        self.assert_refused("--library", *export, "page.html", "--library", "-o", "a.html")
        self.assertEqual(self.files(), ["main.p8", "page.html"])

    def test_a_damaged_program_says_so(self) -> None:
        self.cantrip("export", self.write_cart("main.p8", ""), "-o", "game")
        self.write("game", self.read("game").replace(b'"files":{"main', b'"files":["main'))
        self.assertIn("the game in this program is damaged", self.play(status=2).stderr)

    def test_mistakes_are_refused_and_nothing_is_written(self) -> None:
        self.write("part", "x=1")
        self.write_cart("main.p8", "#include part")
        self.write_cart("broken.p8", "if x then")
        self.assert_refused("missing.p8", "export", "main.p8", "missing.p8", "-o", "game")
        self.assert_refused("must end in .html or .zip", "export", "main.p8", "-o", "main.p8")
        self.assert_refused("would destroy", "export", "main.p8", "-o", "part")
        self.assert_refused("cannot make the folder", "export", "main.p8", "-o", "main.p8/game")
        self.assert_refused("--library makes", "export", "main.p8", "--library", "-o", "game")
        self.assertIn("broken.p8:", self.cantrip("export", "broken.p8", "-o", "a", status=1).stderr)
        self.assertEqual(self.files(), ["broken.p8", "main.p8", "part"])

    def foreign_player(self, name: str, magic: bytes) -> bytes:
        """Writes what passes for another platform's cantrip. The stage `windows` uses a real one."""
        return self.write(name, magic + b"A game, played by the fantasy console cantrip").read_bytes()

    def test_a_game_is_attached_to_another_platforms_player(self) -> None:
        player = self.foreign_player("win/cantrip.exe", b"MZ")
        export = ("export", self.write_cart("main.p8", ""), "--player", "win/cantrip.exe", "-o")
        self.assertRegex(self.cantrip(*export, "game").stderr, r"SDL2.dll: .*cannot read.*\n.*needs SDL2.dll")
        self.assertTrue(self.read("game.exe").startswith(player))
        self.assert_refused("SDL2.dll: cannot read", *export, "game.zip")
        self.assert_refused("would destroy", *export, "win/cantrip.exe")
        self.assert_refused("not a web page", *export, "game.html")
        self.assert_refused("an exported game", "export", "main.p8", "--player", "game.exe", "-o", "b")

        self.write("win/SDL2.dll", "library")
        self.cantrip(*export, "jeu d'été.zip")
        with zipfile.ZipFile(self.folder / "jeu d'été.zip") as archive:
            self.assertEqual(archive.namelist(), ["jeu d'été.exe", "licences.txt", "SDL2.dll"])
            self.assertEqual(archive.read("jeu d'été.exe"), self.read("game.exe"))
            self.assertEqual(archive.read("SDL2.dll"), b"library")
            self.assertIn(b"Sam Lantinga", archive.read("licences.txt"))
        self.assertIn("hand out both", self.cantrip(*export, "out/game").stderr)
        self.assertEqual(self.read("out/SDL2.dll"), b"library")

    def test_a_zipped_program_for_a_mac_can_be_run_and_has_its_library(self) -> None:
        self.foreign_player("mac/cantrip", b"\xcf\xfa\xed\xfe")
        self.write("mac/libSDL2-2.0.0.dylib", "library")
        self.cantrip("export", self.write_cart("main.p8", ""), "--player", "mac/cantrip", "-o", "a.zip")
        with zipfile.ZipFile(self.folder / "a.zip") as archive:
            self.assertEqual(archive.namelist(), ["a", "licences.txt", "libSDL2-2.0.0.dylib"])
            self.assertEqual(archive.getinfo("a").external_attr >> 16, 0o100755)

    def test_only_cantrip_is_taken_as_a_player(self) -> None:
        export = ("export", self.write_cart("main.p8", ""), "-o", "game.exe")
        self.write("cantrip.com", "MZ")
        self.foreign_player("cantrip.zip", b"PK")
        for name in ("cantrip.com", "cantrip.zip"):
            self.assert_refused("not the program cantrip", *export, "--player", name)
        self.assert_refused("needs --player", *export)
        self.assertNotIn("game.exe", self.files())

    @unittest.skipUnless(HAS_WEB_PLAYER, "built without Emscripten")
    def test_a_page_is_under_a_megabyte_and_a_zip_holds_the_same(self) -> None:
        for name in ("game.html", "game.zip"):
            self.cantrip("export", ROOT / "carts/wizard.p8", "-o", name)
        template = self.write("page.html", '<script src="##js_file##"></script>')
        self.cantrip("export", ROOT / "carts/wizard.p8", "--template", template, "-o", "own.html")
        for name in ("game.html", "own.html"):
            self.assertLess(len(self.read(name)), 1_000_000)
        self.assertIn(b"<title>wizard</title>", self.read("game.html"))
        self.assertIn(b"function _update()", self.read("game.html"))
        with zipfile.ZipFile(self.folder / "game.zip") as archive:
            self.assertEqual(archive.namelist(), ["index.html"])
            self.assertEqual(archive.read("index.html"), self.read("game.html"))

    @unittest.skipUnless(HAS_WEB_PLAYER, "built without Emscripten")
    def test_the_export_flag_of_pico8_makes_the_same_page(self) -> None:
        cart = ROOT / "carts/wizard.p8"
        self.cantrip("export", cart, "-o", "expected.html")
        for line, name in (("game.html", "game.html"), ("-f game.html", "game_html/index.html")):
            self.cantrip(cart, "-export", line)
            self.assertEqual(self.read(name), self.read("expected.html"))

    @unittest.skipIf(HAS_WEB_PLAYER, "built with Emscripten")
    def test_a_build_with_no_web_player_says_how_to_get_it(self) -> None:
        self.assert_refused("tools/build --web", "export", ROOT / "carts/wizard.p8", "-o", "a.html")
