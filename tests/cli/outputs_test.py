"""The files and streams that flags name for writing."""

from __future__ import annotations

import os

from support import png
from support.program import ProgramTest


class OutputsTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write_cart("a.p8", "printh'hello' function _update() end")
        self.run_words = ("run", "a.p8", "--headless", "--frames", 2)

    def test_an_output_never_replaces_an_input(self) -> None:
        self.write("keys", "1 left\n")
        os.link(self.folder / "keys", self.folder / "alias")
        self.write("s.png", png.encode(1, [bytes(3)]))
        self.write("part.txt", "x=1")
        self.write_cart("b.p8", "#include part.txt")
        self.cantrip("convert", "a.p8", "x.png")
        before = {name: self.read(name) for name in self.files()}
        for words in (
            (*self.run_words, "--input", "keys", "--gif", "keys"),
            (*self.run_words, "--input", "keys", "--wav", "alias"),
            (*self.run_words, "--sprites", "s.png", "--screenshot", "./s.png"),
            (*self.run_words, "--screenshot", "x.png"),
            ("run", "b.p8", "--headless", "--record", "part.txt"),
            ("profile", "a.p8", "--input", "keys", "-o", "keys"),
            ("export", "a.p8", "--sprites", "x.png"),
            ("export", "a.p8", "-o", "game", "--map", "game"),
        ):
            self.assert_refused(f"{words[-1]}: refused", *words)
        self.assertEqual({name: self.read(name) for name in self.files()}, before)

    def test_a_state_and_a_script_may_be_brought_up_to_date(self) -> None:
        self.cantrip(*self.run_words, "--save-state", "state")
        self.cantrip(*self.run_words, "--load-state", "state", "--save-state", "state")
        self.write("keys", "1 left\n99 right\n")
        done = self.cantrip(*self.run_words, "--input", "keys", "--record", "keys")
        self.assertEqual(self.read(done.stderr.split()[-1]), b"1 left\n99 right\n")

    def test_a_flag_is_not_taken_for_a_path(self) -> None:
        self.assert_refused("--gif needs a path", *self.run_words, "--gif", "--wav")
        self.assert_refused("--junit needs a path", "test", "--junit", "-v")
        self.assertEqual(self.files(), ["a.p8"])

    def test_a_redirected_stream_is_added_to(self) -> None:
        self.write("a_test.lua", "test('a',function() end)")
        for name in ("/dev/stdout", "/dev/fd/1", "log"):
            with self.write("log", "earlier\n").open("ab") as log:
                self.cantrip("test", "--junit", name, stdout=log)
            self.assertRegex(self.read("log").decode(), r"(?s)^earlier\n.*1 passed.*<testsuite")

    def test_a_dash_has_standard_output_to_itself(self) -> None:
        for flag in ("--gif", "--screenshot", "--record", "--save-state"):
            self.cantrip(*self.run_words, flag, "file")
            with self.write("stream", "").open("wb") as stream:
                self.assertEqual(self.cantrip(*self.run_words, flag, "-", stdout=stream).stderr, "hello\n")
            self.assertEqual(self.read("stream"), self.read("file"))
        self.assert_refused("two flags", *self.run_words, "--gif", "-", "--wav", "/dev/stdout")
        self.assertEqual(self.files(), ["a.p8", "file", "stream"])

    def test_no_file_takes_the_place_of_a_closed_stream(self) -> None:
        self.cantrip(*self.run_words, "--gif", "good.gif")
        done = self.cantrip(*self.run_words, "--gif", "a.gif", status=2, preexec_fn=lambda: os.close(1))
        self.assertIn("standard output: cannot write", done.stderr)
        self.assertEqual(self.read("a.gif"), self.read("good.gif"))

    def test_hard_links_are_kept(self) -> None:
        os.link(self.write("b.lua", "x=1"), self.folder / "alias.lua")
        for code in ("a=1\n" * 9000, "b=2"):
            self.write("new.lua", code)
            self.cantrip("convert", "new.lua", "b.lua")
            self.assertEqual(self.read("alias.lua").decode(), code + "\n")
        self.assertEqual(list(self.folder.glob(".cantrip-*")), [])

    def test_the_owner_is_kept(self) -> None:
        if os.geteuid() != 0:
            self.skipTest("only root can give a file away")
        path = self.write("b.lua", "x=1")
        os.chown(path, 1234, 5678)
        self.cantrip("convert", "a.p8", "b.lua")
        self.assertEqual((path.stat().st_uid, path.stat().st_gid), (1234, 5678))
