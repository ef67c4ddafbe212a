"""The editors in the real window, with a real mouse."""

from __future__ import annotations

import subprocess

from support.program import TIME_LIMIT, wait_for
from support.virtual_display import DISPLAY_SIDE, SIDE, WindowTest

WHITE, YELLOW = 0xFFF1E8, 0xFFEC27
GAME = 'printh("pixel "..sget(8,0)) function _draw() cls(3) end'


class Editing(WindowTest):
    def paint_a_pixel(self) -> None:
        at = [str(value * DISPLAY_SIDE // SIDE) for value in (6, 15)]
        self.xdotool("mousemove", *at, "click", "1")
        self.wait_for_title("*game.p8 - editors")

    def press_on_shelves(self, key: str) -> None:
        """Presses a key in the browser, and waits until its row of shelves shows that."""
        shelves = slice(15 * SIDE, 24 * SIDE)
        before = self.picture()[shelves]
        self.xdotool("key", "--delay", "200", key)
        wait_for(f"the effect of {key}", lambda: self.picture()[shelves] != before)

    def test_draw_play_crash_recover_and_save(self) -> None:
        cart = self.write_cart("game.p8", GAME)
        self.open_window("edit", cart)
        self.paint_a_pixel()

        self.xdotool("key", "ctrl+e")
        self.wait_for_output("pixel 7")
        self.assertNotIn("__gfx__", cart.read_text())
        self.xdotool("key", "ctrl+e")
        self.wait_for_title("*game.p8 - editors")

        self.process.kill()
        self.process.wait(TIME_LIMIT)
        wait_for("an empty display", lambda: not any(self.picture()))
        self.open_window("edit", cart)
        wait_for("the pixel", lambda: self.picture()[15 * SIDE + 6] == WHITE)

        self.write_cart("game.p8", GAME + "\n-- typed meanwhile")
        self.xdotool("key", "ctrl+q")
        wait_for("the question", lambda: self.picture()[60 * SIDE + 2] == YELLOW)
        self.xdotool("key", "Return")
        self.assertEqual(self.process.wait(TIME_LIMIT), 0)
        self.assertIn("-- typed meanwhile\n__gfx__\n000000007", cart.read_text())
        self.assertEqual(list(self.data.glob("drafts/*")), [])

    def test_the_debugger_opens_with_room_beside_the_code(self) -> None:
        self.launch("debug", self.write_cart("game.p8", GAME), "--data-dir", self.data)
        wait_for("a first picture", lambda: any(self.picture()))
        window = self.xdotool("search", "--pid", str(self.process.pid)).split()[-1]
        self.assertIn("480x256", self.xdotool("getwindowgeometry", window))

    def test_a_new_cart_becomes_a_program(self) -> None:
        self.open_window()
        for key in ("Tab", "Tab"):
            self.press_on_shelves(key)
        self.xdotool("key", "--delay", "200", "Return")
        self.wait_for_title("new cart - cantrip")
        self.xdotool("type", "Gems")
        self.xdotool("key", "Return")
        self.wait_for_title("Gems.p8 - editors")
        self.xdotool("type", 'printh"mine" ')
        self.wait_for_title("*Gems.p8 - editors")
        self.xdotool("key", "ctrl+s", "ctrl+shift+s")
        self.wait_for_title("file - cantrip")
        self.xdotool("key", *["Down"] * 5, "Return", "Return")
        self.wait_for_title("exported - cantrip")
        self.assertEqual(self.quit(), 0)

        game = [str(self.folder / "cantrip-carts/Gems/Gems"), "--headless", "--frames", "2"]
        self.assertEqual(subprocess.check_output(game, env=self.environment, text=True), "mine\n")
