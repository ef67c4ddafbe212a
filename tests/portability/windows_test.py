"""The zip for Windows, unpacked in a folder with spaces and accents, under Wine with real keys.

CPack must have run in build/windows. CANTRIP is the program for this machine.
"""

from __future__ import annotations

import struct
import subprocess
import unittest
import zipfile
from pathlib import Path

from support.program import HEADER, TIME_LIMIT, wait_for
from support.virtual_display import DISPLAY_SIDE, SIDE, SOURCE, WindowTest

[PACKAGE] = (SOURCE / "build/windows/packages").glob("*.zip")
RED, GREEN, BLUE, BOX_GREY = 0xFF004D, 0x00E436, 0x29ADFF, 0xF5F5F5
COUNTER = "n=0 function _update() if (btnp(4)) n+=1\nend function _draw() cls(11) pset(n,64,8) end"
WINDOWS_PROGRAM, CONSOLE_PROGRAM = 2, 3


def subsystem(program: Path) -> int:
    data = program.read_bytes()
    [header] = struct.unpack_from("<I", data, 0x3C)
    return struct.unpack_from("<H", data, header + 92)[0]


class WindowsTest(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        del self.environment["SDL_VIDEODRIVER"]
        # Wine's desktop stays on the display that it first met.
        self.addCleanup(subprocess.call, ["wineserver", "--kill"])
        self.games = self.folder / "Mes jeux d'été"
        self.data = self.games / "données"
        with zipfile.ZipFile(PACKAGE) as archive:
            archive.extractall(self.games)
        self.program = self.games / PACKAGE.stem / "cantrip.exe"
        self.cart = self.write_cart("Mes jeux d'été/forêt noire.p8", COUNTER)

    def wine(self, *words: object) -> subprocess.Popen[bytes]:
        with (self.folder / "stdout").open("w") as out, (self.folder / "stderr").open("w") as err:
            process = subprocess.Popen(
                ["wine", *map(str, words)], cwd=self.games, env=self.environment,
                stdin=subprocess.DEVNULL, stdout=out, stderr=err,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def focus(self, title: str) -> None:
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]
        self.xdotool("windowfocus", "--sync", self.window)

    def play(self, program: Path, *words: object, title: str = "cantrip") -> None:
        self.process = self.wine(program, *words, "--data-dir", "données", "--full-screen")
        wait_for("a first picture", lambda: sum(map(bool, self.picture())) > SIDE**2 / 4)
        self.focus(title)

    def count(self) -> int:
        row = self.picture()[64 * SIDE : 65 * SIDE]
        return row.index(RED) if RED in row else -1

    def press_until(self, count: int) -> None:
        self.xdotool("key", "z")
        wait_for(f"a count of {count}", lambda: self.count() == count)

    def test_play_save_a_state_and_reload_on_save(self) -> None:
        self.play(self.program, self.cart.name, "--watch")
        self.press_until(1)
        self.xdotool("key", "F2")
        wait_for("a state file", lambda: list(self.data.glob("states/*/1.state")))
        self.press_until(2)
        self.xdotool("key", "F4")
        wait_for("the saved count", lambda: self.count() == 1)
        self.cart.write_text(HEADER + COUNTER.replace("cls(11)", "cls(12)"))
        wait_for("the new code", lambda: self.picture()[0] == BLUE)
        self.press_until(2)
        self.assertEqual(self.quit(), 0)

    def test_edit_and_save(self) -> None:
        self.play(self.program, "edit", self.cart.name, title="editors")
        at = [str(value * DISPLAY_SIDE // SIDE) for value in (6, 15)]
        self.xdotool("mousemove", *at, "sleep", "0.3", "click", "1")
        self.wait_for_title("*forêt noire.p8 - editors")
        self.xdotool("key", "ctrl+s")
        self.wait_for_title("forêt noire.p8 - editors")
        self.assertIn("__gfx__\n000000007", self.cart.read_text())
        self.assertEqual(self.quit(), 0)

    def test_export_and_run_a_game(self) -> None:
        game = self.games / "ailleurs/château.exe"
        export = self.wine(self.program, "export", self.cart.name, "-o", game.relative_to(self.games))
        self.assertEqual(export.wait(TIME_LIMIT), 0, self.output("stderr"))
        self.play(game)
        self.press_until(1)
        self.assertEqual(self.quit(), 0)

    def test_a_zip_that_is_made_on_linux_plays(self) -> None:
        self.cantrip("export", self.cart, "-o", "château.zip", "--player", self.program)
        with zipfile.ZipFile(self.folder / "château.zip") as archive:
            archive.extractall(self.games / "ailleurs")
        self.play(self.games / "ailleurs/château.exe")
        self.press_until(1)
        self.assertEqual(self.quit(), 0)

    def test_the_command_prompt_gets_output_and_exit_statuses(self) -> None:
        self.assertEqual(subsystem(self.program), WINDOWS_PROGRAM)
        self.assertEqual(subsystem(self.program.with_suffix(".com")), CONSOLE_PROGRAM)
        self.write_cart("Mes jeux d'été/bad.p8", 'printh("hello") nothing()')
        lines = (f"path {PACKAGE.stem}", "cantrip bad.p8 --headless", "echo status %errorlevel%")
        self.write("Mes jeux d'été/try.bat", "".join(f"@{line}\r\n" for line in lines))
        self.wine("cmd", "/c", "try.bat").wait(TIME_LIMIT)
        self.assertEqual(self.output().split(), ["hello", "status", "1"])
        self.assertIn("bad.p8:4:", self.output("stderr"))

    def test_a_double_click_plays_a_cart_that_prints(self) -> None:
        cart = self.write_cart("Mes jeux d'été/loud.p8", f'printh("unread") {COUNTER}')
        self.wine("start", "/unix", self.program, cart)
        wait_for("the cart's picture", lambda: GREEN in self.picture())

    def test_after_a_double_click_a_failure_is_shown_in_a_box(self) -> None:
        self.program.with_name("SDL2.dll").unlink()
        self.wine("start", "/unix", self.program)
        self.focus("^cantrip$")
        wait_for("a box", lambda: BOX_GREY in self.picture()[64 * SIDE : 65 * SIDE])


if __name__ == "__main__":
    unittest.main()
