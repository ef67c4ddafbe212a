"""A player's saves outlast old states, second copies, moves and edits."""

import shutil

from support.program import ProgramTest

DATA = ("--data-dir", "data")
COUNT = "poke(0,@0+1) cstore(0,0,1) printh(@0)"
WAIT_FOR_INPUT = "printh('ready') flip() flip() serial(0x804,0x4300,1)"


def game(word, code=COUNT):
    """Code that is long enough to be told from another game's."""
    return "".join(f"function {word}{i}() return {word}+{i} end\n" for i in range(20)) + code


class SavesTest(ProgramTest):
    def play(self, cart, *words):
        return self.headless(cart, *DATA, *words).stdout

    def move(self, old, new):
        (self.folder / old).rename(self.folder / new)

    def play_around(self, waiting, run_meanwhile):
        process = self.start("run", "--headless", *waiting, *DATA)
        self.assertEqual(process.stdout.readline(), "ready\n")
        run_meanwhile()
        process.communicate("x")
        self.assertEqual(process.returncode, 0)


class CartdataTest(SavesTest):
    def setUp(self):
        super().setUp()
        self.write("best.lua", "cartdata('g') dset(0,9000)")
        self.write("show.lua", "cartdata('g') printh(dget(0)..' '..dget(1))")

    def test_an_old_state_writes_only_the_slots_that_change_after_it(self):
        self.write("a.lua", "cartdata('g') dset(0,10) flip() flip() dset(1,5)")
        self.play("a.lua", "--frames", 1, "--save-state", "old.state")
        self.play("best.lua")
        self.play("a.lua", "--load-state", "old.state")
        self.assertEqual(self.play("show.lua"), "9000 5\n")

    def test_two_running_copies_keep_the_slots_of_each_other(self):
        self.write("a.lua", f"cartdata('g') {WAIT_FOR_INPUT} dset(1,5)")
        self.play_around(["a.lua"], lambda: self.play("best.lua"))
        self.assertEqual(self.play("show.lua"), "9000 5\n")

    def test_a_link_in_the_data_folder_is_followed(self):
        for name in ("data", "pico8"):
            (self.folder / name).mkdir()
        (self.folder / "data/cdata").symlink_to("../pico8")
        self.assertEqual(self.headless("best.lua", *DATA).stderr, "")
        self.assertTrue(self.read("pico8/g.p8d.txt").startswith(b"23280000"))
        self.assertEqual(self.play("show.lua"), "9000 0\n")

    def test_a_state_holds_the_saves_that_are_in_memory(self):
        self.write("a.lua", "cartdata('g') dset(0,7) poke(0,8) cstore(0,0,1,'slot') load('b.p8')")
        show = "cartdata('g') reload(0,0,1,'slot') printh(dget(0)..' '..@0)"
        self.write_cart("b.p8", "for i=1,9 do flip() end " + show)
        self.headless("a.lua", "--frames", 5, "--save-state", "a.state")
        self.assertEqual(self.headless("a.lua", "--load-state", "a.state").stdout, "7 8\n")
        self.assertEqual(self.play("a.lua", "--load-state", "a.state"), "7 8\n")
        self.play("best.lua")
        self.assertEqual(self.play("a.lua", "--load-state", "a.state"), "9000 8\n")


class OverlayTest(SavesTest):
    def test_it_follows_a_cart_that_is_moved_or_renamed(self):
        self.write_cart("card/a.p8", COUNT)
        self.assertEqual(self.play("card/a.p8"), "1\n")
        self.move("card", "other")
        self.assertEqual(self.play("other/a.p8"), "2\n")
        self.move("other/a.p8", "b.p8")
        self.assertEqual(self.play("b.p8"), "3\n")
        self.assertEqual(len(list((self.folder / "data/cstore").iterdir())), 1)

    def test_it_follows_a_cart_that_is_moved_and_edited(self):
        self.write_cart("old/a.p8", game("jump"))
        self.play("old/a.p8")
        self.move("old", "new")
        self.write_cart("new/a.p8", game("jump") + " x=1")
        self.assertEqual(self.play("new/a.p8"), "2\n")

    def test_a_cart_with_no_file_follows_the_game_that_made_it(self):
        count = "reload(0,0,1,'slot') poke(0,@0+1) cstore(0,0,1,'slot') printh(@0)"
        self.write_cart("one/a.p8", count)
        self.play("one/a.p8")
        self.move("one", "moved")
        self.write_cart("two/a.p8", "other=1 " + count)
        self.assertEqual(self.play("two/a.p8"), "1\n")
        self.assertEqual(self.play("moved/a.p8"), "2\n")

    def test_a_copy_of_a_cart_goes_its_own_way(self):
        self.write_cart("one/a.p8", COUNT)
        self.play("one/a.p8")
        shutil.copytree(self.folder / "one", self.folder / "two")
        runs = [self.play(f"{folder}/a.p8") for folder in ("two", "two", "one")]
        self.assertEqual(runs, ["2\n", "3\n", "2\n"])

    def test_another_game_of_the_same_name_or_in_the_same_place_has_its_own(self):
        runs = []
        for path, word in (("a.p8", "jump"), ("b/a.p8", "race"), ("a.p8", "fish"), ("a.p8", "jump")):
            self.write_cart(path, game(word))
            runs.append(self.play(path))
        self.assertEqual(runs, ["1\n", "1\n", "1\n", "2\n"])

    def test_a_byte_that_has_been_edited_since_it_was_stored_wins(self):
        code = "printh(@0 ..' '..@1) if stat(6)=='store' then poke(0,8,9) cstore(0,0,2) end"
        self.write_cart("a.p8", code)
        self.play("a.p8", "--param", "store")
        self.assertEqual(self.play("a.p8"), "8 9\n")
        self.write_cart("a.p8", code, "__gfx__\n3\n")
        self.assertEqual(self.play("a.p8"), "3 9\n")
        self.write_cart("a.p8", code)
        self.assertEqual(self.play("a.p8"), "0 9\n")

    def test_two_running_copies_keep_the_bytes_of_each_other(self):
        code = "printh(@0 ..' '..@1) i=tonum(stat(6)) poke(i,7) cstore(i,i,1)"
        self.write_cart("a.p8", f"if stat(6)=='0' then {WAIT_FOR_INPUT} end {code}")
        self.play_around(["a.p8", "--param", 0], lambda: self.play("a.p8", "--param", 1))
        self.assertEqual(self.play("a.p8", "--param", 2), "7 7\n")

    def test_the_first_cstore_of_a_run_says_where_it_went(self):
        self.write_cart("a.p8", COUNT + " cstore(1,0,1)")
        (message,) = self.headless("a.p8", *DATA).stderr.splitlines()
        (overlay,) = (self.folder / "data/cstore").iterdir()
        self.assertIn(f"data/cstore/{overlay.name}", message)
        self.assertIn("kept in memory", self.headless("a.p8").stderr)
        self.assertNotIn("kept in", self.headless("a.p8", "--write-carts").stderr)


class LinkedCartTest(ProgramTest):
    def test_it_finds_what_is_beside_the_file_that_it_leads_to(self):
        self.write_cart("project/a.p8", "#include lib.lua\nload('next')")
        self.write("project/lib.lua", "printh('lib')")
        self.write_cart("project/next.p8", "printh('next')")
        (self.folder / "games").mkdir()
        (self.folder / "games/link.p8").symlink_to("../project/a.p8")
        self.assertEqual(self.headless("link.p8", cwd=self.folder / "games").stdout, "lib\nnext\n")
