"""The real window, with real keys."""

from __future__ import annotations

import signal

from support.program import TIME_LIMIT, wait_for
from support.virtual_display import SIDE, SOURCE, WindowTest

WIZARD = SOURCE / "carts" / "wizard.p8"
RED, GREEN, YELLOW, NIGHT = 0xFF004D, 0x00E436, 0xFFEC27, 0x111D35

# Counts presses of O, and says when the count changes.
COUNTER = """
n=0
function _update()
 if (btnp(4)) n+=1 printh("pressed "..n)
end
function _draw() cls(1) pset(n,64,8) end
"""


class Playing(WindowTest):
    def wizard(self) -> tuple[int, int] | None:
        """Where the brim of his hat is: nothing else in the room has so much red in a row."""
        index = bytes(color == RED for color in self.picture()).find(b"\1" * 7)
        return None if index < 0 else (index % SIDE, index // SIDE)

    def count(self) -> int:
        row = self.picture()[64 * SIDE : 65 * SIDE]
        return row.index(RED) if RED in row else -1

    def press_until(self, count: int) -> None:
        self.xdotool("key", "z")
        wait_for(f"a count of {count}", lambda: self.count() == count)

    def test_the_wizard_jumps_and_walks(self) -> None:
        self.open_window(WIZARD)
        x, y = wait_for("the wizard", self.wizard)
        self.xdotool("keydown", "z")
        wait_for("a jump", lambda: (at := self.wizard()) and at[1] < y - 8)
        self.xdotool("keyup", "z", "keydown", "Right")
        wait_for("a walk", lambda: (at := self.wizard()) and at[0] > x + 8)
        self.xdotool("keyup", "Right")
        self.assertEqual(self.quit(), 0)
        self.assertEqual(self.output("stderr"), "")

    def test_a_tap_shorter_than_a_frame_counts(self) -> None:
        self.open_window(self.write("counter.lua", COUNTER))
        for count in range(1, 6):
            self.xdotool("key", "--delay", "0", "z", "sleep", "0.2")
            self.wait_for_output(f"pressed {count}")

    def test_save_load_and_rewind(self) -> None:
        self.open_window(self.write("counter.lua", COUNTER))
        self.press_until(1)
        self.xdotool("key", "F2")
        wait_for("a state file", lambda: list(self.data.glob("states/counter-*/1.state")))
        self.press_until(2)
        self.xdotool("key", "F4")
        wait_for("the saved count", lambda: self.count() == 1)
        self.xdotool("keydown", "BackSpace")
        wait_for("the first count", lambda: self.count() == 0)
        self.xdotool("keyup", "BackSpace")
        self.press_until(1)

    def test_mouse_keyboard_and_clipboard(self) -> None:
        cart = """
            poke(0x5f2d,1)
            printh("copied","@clip")
            function _update()
             if (stat(34)==2) printh("click "..stat(32)..","..stat(33))
             if (stat(36)!=0) printh("wheel "..stat(36))
             while stat(30) do printh("typed "..ord(stat(31)).." "..stat(4)) end
            end
            function _draw() cls(1) end"""
        self.open_window(self.write("devkit.lua", cart))
        self.xdotool("mousemove", "41", "83", "click", "3", "click", "4")
        self.wait_for_output("click 10,20")
        self.wait_for_output("wheel 1")
        self.xdotool("key", "a", "BackSpace", "ctrl+v")
        for line in ("typed 97", "typed 8", "typed 213 copied"):
            self.wait_for_output(line)

    def test_a_resized_window_has_whole_pixels(self) -> None:
        self.open_window(self.write("green.lua", "cls(11)"))
        self.xdotool("windowsize", self.window, "512", "300")
        wait_for("a screen of 256x256", lambda: self.picture().count(GREEN) == 64 * 64)

    def test_an_error_is_shown_and_reported_once(self) -> None:
        self.open_window(self.write("bad.lua", "cls(11) flip()\nprint(nothing.here)"))
        wait_for("the error's panel", lambda: self.picture()[-1] == NIGHT)
        self.wait_for_output("bad.lua:2: ", "stderr")
        self.assertEqual(self.quit(), 1)
        self.assertEqual(self.output("stderr").count("traceback"), 1)

    def test_the_browser_plays_a_cart_and_can_be_returned_to(self) -> None:
        for name in ("first", "second"):
            self.write_cart(f"games/{name}.p8", COUNTER)
        self.open_window(self.folder / "games")
        self.xdotool("type", "sec")
        wait_for("the first cell's frame", lambda: self.picture()[25 * SIDE + 20] == YELLOW)
        self.xdotool("key", "Return")
        self.wait_for_title("second - cantrip")
        self.press_until(1)
        self.xdotool("key", "Escape")
        self.wait_for_title("cantrip")
        self.xdotool("key", "F10")
        self.wait_for_title("second - cantrip")
        self.press_until(2)

    def test_it_plays_with_no_sound_device(self) -> None:
        self.environment["SDL_AUDIODRIVER"] = "no such driver"
        self.open_window(self.write("counter.lua", COUNTER))
        self.press_until(1)

    def test_a_lost_sound_device_is_opened_again(self) -> None:
        # SDL names the file whenever it opens it, and drops the device when a write fails.
        self.environment |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "/dev/full"}
        self.open_window(self.write("counter.lua", COUNTER))
        wait_for("a second try", lambda: self.output("stderr").count("/dev/full") > 1)
        self.press_until(1)

    def test_ctrl_c_ends_an_endless_loop_with_its_save_written(self) -> None:
        cart = self.write("loop.lua", 'cartdata("loop") dset(0,1) cls(1) while true do end')
        self.open_window(cart)
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(TIME_LIMIT), 0)
        self.assertTrue((self.data / "cdata" / "loop.p8d.txt").read_text().startswith("00010000"))

    def test_with_no_sdl_it_says_so_and_runs_headless(self) -> None:
        self.environment["LD_LIBRARY_PATH"] = str(self.write("lib/libSDL2-2.0.so.0", "").parent)
        self.assert_refused("a window needs SDL", WIZARD)
        self.headless(WIZARD, "--frames", 1)

    def test_with_no_display_it_says_so(self) -> None:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"):
            self.environment.pop(name, None)
        self.launch(WIZARD, "--data-dir", self.data, "--frames", "1")
        if self.process.wait(TIME_LIMIT) == 0:
            self.skipTest("this machine has a display that needs no X server")
        self.assertEqual(self.process.returncode, 2)
        self.assertIn("no display", self.output("stderr"))
