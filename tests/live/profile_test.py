"""`cantrip profile`."""

from __future__ import annotations

from support.program import ProgramTest

GAME = """function slow()
 for i=1,9000 do end
end
function _update() if (btn(4)) slow()
end
"""


class ProfileTest(ProgramTest):
    def test_report_follows_the_input_script_to_its_end(self) -> None:
        self.write("game.lua", GAME)
        self.write("keys.txt", "1000 o\n1001 -\n")
        report = self.cantrip("profile", "game.lua", "--input", "keys.txt").stdout
        self.assertIn(" in 1001 frames", report)
        self.assertRegex(report, r" 1  slow  game.lua:1\n")
        self.assertIn("game.lua:2  for i=1,9000 do end", report)
        self.assertRegex(report, r"busiest function\n.* 1000  slow")
        self.assertIn(b">slow</button>", self.read("game-profile.html"))

    def test_names_are_not_markup(self) -> None:
        self.write("<b>&.lua", GAME)
        self.cantrip("profile", "<b>&.lua", "--frames", 2, "-o", "out.html")
        self.assertNotIn(b"<b>", self.read("out.html"))

    def test_a_cart_that_fails_has_a_profile_up_to_there(self) -> None:
        self.write("game.lua", GAME + "slow() nope()")
        done = self.cantrip("profile", "game.lua", status=1)
        self.assertIn("slow", done.stdout)
        self.assertIn("game.lua:6:", done.stderr)

    def test_a_cart_that_does_next_to_nothing(self) -> None:
        self.write("game.lua", "x=1")
        report = self.cantrip("profile", "game.lua").stdout
        self.assertIn(" in 1 frame: ", report)
        self.assertIn("(the console's main loop)", report)

    def test_a_cart_that_is_loaded_again_is_listed_once(self) -> None:
        self.write_cart("a.p8", "function work() end work() load('b')")
        self.write_cart("b.p8", "load('a')")
        report = self.cantrip("profile", "a.p8", "--frames", 10).stdout
        self.assertRegex(report, r" 5  work  a.p8:4\n")

    def test_no_frames(self) -> None:
        self.write("game.lua", GAME)
        self.assertIn("0 cycles", self.cantrip("profile", "game.lua", "--frames", 0).stdout)

    def test_the_cart_is_not_overwritten(self) -> None:
        self.write("game.lua", GAME)
        self.assert_refused("would destroy it", "profile", "game.lua", "-o", "game.lua")
