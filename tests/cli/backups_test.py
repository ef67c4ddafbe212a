"""A cart or a source file is copied to backups/ before anything replaces it."""

from __future__ import annotations

import os
from pathlib import Path

from support.program import ProgramTest

ART = "__gfx__\n0123\n__label__\n77\n__map__\n0a\n__meta:notes__\nmine\n"


class BackupsTest(ProgramTest):
    def backups(self) -> list[bytes]:
        return [self.read(name) for name in self.files() if "/backups/" in name]

    def test_code_converted_onto_a_cart_keeps_its_data(self) -> None:
        self.write("game.lua", "x=2\n")
        old = self.write_cart("game.p8", "x=1", ART).read_bytes()
        self.cantrip("convert", "game.p8", "game.p8.png")
        self.cantrip("convert", "game.lua", "game.p8")
        self.assertEqual(self.read("game.p8"), old.replace(b"x=1", b"x=2\n"))
        self.cantrip("convert", "game.lua", "game.p8.png")
        self.cantrip("convert", "game.p8.png", "back.p8")
        self.assertRegex(self.read("back.p8").decode(), r"x=2\s+__gfx__\n0123\d+\n__label__\n77")

    def test_swapped_arguments_say_where_the_old_file_is(self) -> None:
        self.write_cart("out.p8", "x=1")
        for name, content, lost in (
            ("game.lua", "y=2", "code"),
            ("game.p8", "__lua__\nx=1\n" + ART, "data, label, other sections"),
            ("notes.p8", "no cart at all", "content"),
        ):
            self.write(name, content)
            note, _, copy = self.cantrip("convert", "out.p8", name).stderr.partition("; the old file is kept as ")
            self.assertEqual(note, f"{name}: note: replaced its {lost}")
            self.assertEqual(Path(copy.strip()).read_text("utf-8"), content)

    def test_an_equal_file_needs_no_backup(self) -> None:
        self.write_cart("a.p8", "x=1")
        for _ in range(2):
            self.assertEqual(self.cantrip("convert", "a.p8", "b.p8").stderr, "")
        self.assertEqual(self.backups(), [])

    def test_every_command_that_replaces_a_file_keeps_it(self) -> None:
        self.write("m.csv", "1")
        run = ("run", "a.p8", "--headless", "--frames", 99)
        for code, words in (
            ("", ("import", "a.p8", "--map", "m.csv")),
            ("function _update() poke(0,@0+1) cstore(0,0,1) end", (*run, "--write-carts")),
            ("cls(3) extcmd'label'", (*run, "--write-carts")),
        ):
            old = self.write_cart("a.p8", code).read_bytes()
            before = self.backups()
            self.cantrip(*words)
            self.assertCountEqual(self.backups(), [*before, old])
        self.write("made.lua", "by hand")
        self.cantrip(*run, "--serial-out", "made.lua", "--data-dir", "data")
        self.assertIn(b"by hand", self.backups())

    def test_the_oldest_backups_make_room(self) -> None:
        self.write("a.lua", "x=1")
        self.write("data/backups/mine.txt", "not a backup")
        for count, size, kept in ((1000, 1, 999), (4, 16 << 20, 3)):
            paths = [self.write(f"data/backups/20000101-000000-{n}-a.p8", bytes(size)) for n in range(count)]
            for age, path in enumerate(paths):
                os.utime(path, (1e9 - age, 1e9 - age))
            self.write("b.lua", "y=1")
            self.cantrip("convert", "a.lua", "b.lua", "--data-dir", "data")
            self.assertEqual([path for path in paths if path.exists()], paths[:kept])
            for path in paths[:kept]:
                path.unlink()
        self.assertCountEqual(self.backups(), [b"y=1", b"not a backup"])

    def test_a_backup_that_fails_does_not_stop_a_build(self) -> None:
        self.write("a.lua", "x=1")
        self.write("b.lua", "y=1")
        self.assertIn("no backup is kept", self.cantrip("convert", "a.lua", "b.lua", "--data-dir", "a.lua").stderr)
        self.assertEqual(self.read("b.lua"), b"x=1\n")

    def test_convert_warns_of_what_pico8_would_not_take(self) -> None:
        self.write("big.lua", "x=1\n" * 2731)
        self.assertIn("8193 tokens, which is 1 over", self.cantrip("convert", "big.lua", "big.p8").stderr)
        self.assertIn("has no label", self.cantrip("convert", "big.lua", "big.p8.png").stderr)
        self.write_cart("good.p8", "x=1\n" * 2730, ART)
        self.assertEqual(self.cantrip("convert", "good.p8", "good.p8.png").stderr, "")
