"""`cantrip monkey`."""

import os
import shlex

from support.program import CANTRIP, UNDER_WINE, ProgramTest


class Monkey(ProgramTest):
    def find_fault(self, code: str) -> list[str]:
        """Checks that the printed command replays the error, and returns the script's lines."""
        self.write_cart("my game.p8", code)
        done = self.cantrip("monkey", "my game.p8", "--frames", 300_000, status=1)
        self.assertIn("my game.p8:", done.stderr)
        program, *words = shlex.split(done.stdout.splitlines()[-1])
        self.assertTrue(program.endswith("/cantrip.exe") if UNDER_WINE else program == str(CANTRIP), program)
        self.assertEqual(self.cantrip(*words, status=1).stderr, done.stderr)
        lines = self.read(words[words.index("--input") + 1]).decode().splitlines()
        return [line for line in lines if not line.startswith("#")]

    def test_shrinks_a_long_walk_to_two_lines(self) -> None:
        script = self.find_fault(
            "x=0 function _update() if (btn(0)) x-=1\n if (btn(1)) x+=1\n"
            " if (x>=200 and btnp(4)) boom()\n end"
        )
        self.assertLessEqual(len(script), 2, script)
        self.assertLessEqual(int(script[-1].split()[0]), 201)

    def test_finds_a_sequence_at_sixty_frames_a_second(self) -> None:
        script = self.find_fault(
            "code,at={4,4,8,32},1 function _update60() if btnp()>0 then\n"
            " at=btnp()==code[at] and at+1 or 1 assert(at<5) end end"
        )
        self.assertLessEqual(len(script), 6, script)

    def test_a_fault_that_needs_random_numbers_replays(self) -> None:
        self.find_fault("function _update() if (btnp(5) and rnd(50)<1) boom()\n end")

    def test_uses_the_mouse_and_the_pause_menu(self) -> None:
        script = self.find_fault("poke(0x5f2d,1) function _update() assert(stat(34)!=2) end")
        self.assertIn("click:right", script[-1])
        script = self.find_fault("menuitem(1,'a',function() boom() end) function _draw() end")
        self.assertIn("pause", " ".join(script))
        self.assertEqual(len(self.files()), 3)

    def test_a_sound_cart_passes_and_nothing_is_written(self) -> None:
        self.write_cart(
            "a.p8",
            "cartdata('a')\nfunction _update()\n if btn(5) then\n  printh('x') dset(0,1)\n"
            " elseif btn(9) then\n  boom()\n end\nend",
        )
        report = self.cantrip("monkey", "a.p8", "--frames", 3000).stdout
        self.assertRegex(report, r"^No errors in 3000 frames .* covered 5 of 6 lines")
        self.assertEqual(self.files(), ["a.p8"])

    def test_a_cart_that_hangs_or_ends_is_no_error(self) -> None:
        for code in ("while true do end", "x=1"):
            self.write_cart("a.p8", code)
            self.assertIn("No errors", self.cantrip("monkey", "a.p8", "--frames", 20).stdout)

    def test_a_syntax_error_needs_no_script(self) -> None:
        self.write_cart("a.p8", "x=")
        self.assertIn("a.p8:", self.cantrip("monkey", "a.p8", status=1).stderr)
        self.assertEqual(self.files(), ["a.p8"])

    def test_shows_progress_on_a_terminal_alone(self) -> None:
        self.write_cart("a.p8", "function _update() end")
        self.assertFalse(self.cantrip("monkey", "a.p8", "--seconds", 1).stderr)
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.start("monkey", "a.p8", "--seconds", 60, stderr=terminal)
        os.close(terminal)
        self.assertIn(b"frames played", os.read(screen, 1000))
