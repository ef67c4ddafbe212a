"""`cantrip run --watch`, headless."""

from __future__ import annotations

import signal

from support.program import ProgramTest

COUNTER = "n=0 function _update60() n+=1 printh('old '..n) end"


class WatchTest(ProgramTest):
    def watch(self, code: str, *flags: str) -> None:
        self.write_cart("game.p8", "#include main.lua")
        self.write("main.lua", code)
        # The run ends by itself if what a test waits for never comes.
        words = ("run", "--headless", "--watch", "--frames=3600", "game.p8")
        self.process = self.start(*words, *flags)

    def save(self, name: str, content: str) -> None:
        self.write("new.tmp", content).replace(self.folder / name)

    def wait_for(self, text: str, errors: bool = False) -> str:
        stream = self.process.stderr if errors else self.process.stdout
        assert stream is not None
        for line in stream:
            if text in line:
                return line.strip()
        self.fail(f"the run ended without {text!r}")

    def test_swap_keeps_the_state(self) -> None:
        self.watch(COUNTER)
        self.wait_for("old 5")
        self.save("main.lua", COUNTER.replace("old", "new"))
        self.assertGreater(int(self.wait_for("new").split()[1]), 5)
        self.assertEqual(self.wait_for("tokens", True), "game.p8: swapped code; 14 tokens")
        self.process.send_signal(signal.SIGINT)
        self.assertEqual(self.process.wait(), 0)

    def test_restart(self) -> None:
        self.watch(COUNTER, "--reload", "restart")
        self.wait_for("old 5")
        self.write("main.lua", COUNTER.replace("old", "new"))
        self.assertEqual(self.wait_for("new"), "new 1")

    def test_replay_repeats_the_input_and_the_seed(self) -> None:
        code = "function _update60() if (btnp(4)) printh('old '..t()..rnd())\nend"
        self.write("keys.txt", "9 o\n10 -\n")
        self.watch(code, "--reload", "replay", "--input", "keys.txt")
        first = self.wait_for("old")
        self.save("main.lua", code.replace("old", "new"))
        self.assertEqual(self.wait_for("new"), first.replace("old", "new"))
        self.wait_for("replaying", True)

    def test_replay_finds_the_save_as_it_was(self) -> None:
        code = "cartdata('a') function _update60() dset(0,dget(0)+1) printh('old '..dget(0)) end"
        self.watch(code, "--reload", "replay")
        self.wait_for("old 5")
        self.save("main.lua", code.replace("old", "new"))
        self.assertEqual(self.wait_for("new"), "new 1")

    def test_a_sprite_sheet_is_followed(self) -> None:
        for colour in "89":
            self.write_cart("art.p8", "", f"__gfx__\n{colour * 128}\n")
            self.cantrip("export", "art.p8", "--sprites", f"{colour}.png")
        self.watch("function _draw() printh(sget(0,0)) end", "--sprites", "8.png")
        self.wait_for("8")
        self.write("8.png", self.read("9.png")[:40])
        self.wait_for("8.png", True)
        self.write("8.png", self.read("9.png"))
        self.wait_for("9")

    def test_each_kind_of_error_is_shown_and_the_next_save_recovers(self) -> None:
        self.watch("function _update60(")
        self.wait_for("main.lua:1:", True)
        self.save("main.lua", COUNTER)
        self.wait_for("old 5")
        self.save("main.lua", "\n" + COUNTER.replace("end", ""))
        self.wait_for("main.lua:2:", True)
        self.save("main.lua", COUNTER.replace("printh", "prnth"))
        self.wait_for("did you mean 'printh'", True)
        self.save("main.lua", COUNTER.replace("old", "new"))
        self.assertGreater(int(self.wait_for("new").split()[1]), 5)

    def test_a_file_may_be_included_before_it_exists(self) -> None:
        self.watch(COUNTER)
        self.wait_for("old 1")
        self.write_cart("game.p8", "#include main.lua\n#include more.lua")
        self.wait_for("more.lua", True)
        self.save("more.lua", "function _draw() printh('drawn') end")
        self.wait_for("drawn")

    def test_an_included_file_may_be_missing_at_first(self) -> None:
        self.write_cart("game.p8", "#include main.lua")
        self.process = self.start("run", "--headless", "--watch", "--frames=3600", "game.p8")
        self.wait_for("main.lua", True)
        self.save("main.lua", COUNTER)
        self.wait_for("old 1")

    def test_a_change_that_is_left_out_says_so(self) -> None:
        self.watch(COUNTER + "\nsrand(1)")
        self.wait_for("old 1")
        self.save("main.lua", COUNTER + "\nsrand(2)")
        self.wait_for("main.lua:2: not swapped in", True)
        self.save("main.lua", COUNTER.replace("old", "new") + "\nsrand(2)")
        self.wait_for("an earlier change still needs a restart", True)

    def test_the_fix_for_an_endless_loop_frees_the_game(self) -> None:
        loop = "while n==3 do if (stat(1)>40) printh('stuck')\nend"
        self.watch(COUNTER.replace("printh", loop + " printh"))
        self.wait_for("stuck")
        self.save("main.lua", COUNTER.replace("old", "new"))
        self.assertEqual(self.wait_for("new"), "new 4")

    def test_art_and_a_map_file_are_followed(self) -> None:
        self.write("map.csv", "1,2\n")
        code = "mset(0,0,7) function _update60() printh(mget(0,0)..mget(1,0)..sget(0,0)) end"
        self.watch(code, "--map", "map.csv", "--reload", "restart")
        self.wait_for("720")
        self.save("map.csv", "1,3\n")
        self.wait_for("730")
        self.write_cart("game.p8", "#include main.lua", "__gfx__\n9" + "0" * 127 + "\n")
        self.wait_for("739")
        self.wait_for("reloaded map", True)
        self.wait_for("reloaded sprites", True)

    def test_bad_usage(self) -> None:
        self.assert_refused("swap, restart or replay", "run", "a.p8", "--reload", "never")
        self.assert_refused("--watch needs a cart", "run", "--watch")
