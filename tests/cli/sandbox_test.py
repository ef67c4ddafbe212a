"""A cart reads only inside its root, writes only in the data folder, and leaves terminals alone."""

from __future__ import annotations

import contextlib
import os
import pty
import re
import subprocess

from support.program import TIME_LIMIT, UNDER_WINE, ProgramTest


class SandboxTest(ProgramTest):
    """Carts run in game/. All else, game2/ included, is out of their reach."""

    def setUp(self) -> None:
        super().setUp()
        self.secret = self.write_cart("game2/secret.p8", "printh('secret')", "__gfx__\n77\n")
        self.game = self.write("game/a.p8", "").parent
        (self.game / "file_link.p8").symlink_to(self.secret)
        (self.game / "folder_link").symlink_to("../game2")
        (self.game / "dangling.p8").symlink_to("../game2/new.p8")
        os.mkfifo(self.secret.with_name("pipe.p8"))
        (self.game / "pipe_link.p8").symlink_to("../game2/pipe.p8")
        self.ways_out = (
            "../game2/secret.p8",
            "../GAME2/secret.p8",
            "missing/../../game2/secret.p8",
            str(self.secret),
            "/../game2/secret.p8",
        )
        # Wine shows a link as the file that it leads to.
        self.ways_out += () if UNDER_WINE else (
            "file_link.p8",
            "FILE_LINK.P8",
            "folder_link/secret.p8",
            "dangling.p8",
            "pipe_link.p8",
        )

    def outside(self) -> dict[str, bytes]:
        return {name: self.read(name) for name in self.files() if not name.startswith("game/")}

    def play(self, code: str, *flags: str, status: int = 0) -> tuple[str, str]:
        self.write_cart("game/a.p8", code)
        before = self.outside()
        done = self.headless("a.p8", *flags, status=status, cwd=self.game)
        self.assertEqual(self.outside(), before)
        return done.stdout, done.stderr

    def test_include(self) -> None:
        for name in (*self.ways_out, "..\\game2\\secret.p8"):
            with self.subTest(name):
                self.assertRegex(self.play(f"#include {name}", status=2)[1], r"^a\.p8:4: .*--root")

    def test_load_reload_and_cstore(self) -> None:
        for name in self.ways_out:
            for call in ("load('{}')", "reload(0,0,1,'{}')", "cstore(0,0,1,'{}')"):
                with self.subTest(call.format(name)):
                    output, errors = self.play(call.format(name) + " printh(@0)", "--write-carts")
                    self.assertEqual(output, "0\n")
                    self.assertIn("--root", errors)

    def test_ls(self) -> None:
        for name in ("../game2", "/../game2", self.secret.parent, *["folder_link"] * (not UNDER_WINE)):
            self.assertEqual(self.play(f"foreach(ls('{name}') or {{}},printh)")[0], "")

    def test_above_the_root_is_the_root(self) -> None:
        listing = self.play("foreach(ls(),printh)")
        self.assertIn("a.p8", listing[0])
        for name in ("..", "../..", "/..", "/"):
            self.assertEqual(self.play(f"foreach(ls('{name}'),printh)"), listing)

    def test_a_build_script(self) -> None:
        self.write("game/.git/config", "mine")
        for name in (*self.ways_out, ".git/config.p8", "./.hidden.p8"):
            for call in ("printh(1,'{}')", "printh(1,'{}',true)", "save('{}')", "export('{}')"):
                with self.subTest(call.format(name)):
                    errors = self.play(call.format(name), "-x", "--write-carts", status=2)[1]
                    self.assertIn("is refused", errors)
        for code in ("extcmd('set_filename','../a') extcmd('screen')", "import('../game2/secret.p8')"):
            self.assertIn("is refused", self.play(code, "-x", "--write-carts", status=2)[1])

    def test_a_bbs_id_is_no_way_out(self) -> None:
        self.assertEqual(self.play("load('#file_link')")[0], "")

    def test_a_pipe_is_not_waited_for(self) -> None:
        os.mkfifo(self.game / "pipe.p8")
        self.assertIn("not a file", self.play("#include pipe.p8", status=2)[1])
        (self.game / "data/logs").mkdir(parents=True)
        (self.game / "data/cdata").mkdir()
        for name in ("data/logs/pipe.p8l", "data/cdata/pipe.p8d.txt"):
            os.mkfifo(self.game / name)
        for call in (
            "load('pipe.p8')",
            "reload(0,0,1,'pipe.p8')",
            "cstore(0,0,1,'pipe.p8')",
            "ls('pipe.p8')",
            "printh(1,'pipe')",
            "cartdata('pipe') dset(0,1)",
        ):
            with self.subTest(call):
                output, errors = self.play(f"{call} printh('on')", "--write-carts", "--data-dir", "data")
                self.assertEqual(output, "on\n")
                self.assertIn("pipe.p8", errors)

    def test_a_command_waits_for_no_pipe_whose_name_it_chose(self) -> None:
        self.write_cart("a.p8", "function _update() assert(false) end")
        for name in ("a-monkey-1.input", "a-profile.html"):
            os.mkfifo(self.folder / name)
        self.assertIn("a-monkey-2.input", self.cantrip("monkey", "a.p8", status=1).stdout)
        self.assert_refused("not a file", "profile", "a.p8")

    def test_the_root_is_the_flag_or_the_work_tree_or_the_working_directory(self) -> None:
        code = "#include ../game2/secret.p8"
        self.assertEqual(self.play(code, "--root", "..")[0], "secret\n")
        self.assertEqual(self.headless("game/a.p8").stdout, "secret\n")
        self.headless("../game/a.p8", cwd=self.secret.parent, status=2)
        (self.folder / ".git").mkdir()
        self.assertEqual(self.play(code)[0], "secret\n")

    def test_writes_stay_in_the_data_folder(self) -> None:
        names = ("../../../game2/x", "..\\\\..\\\\..\\\\game2\\\\x", "../cdata/x")
        for name in (*names, str(self.secret)):
            for call in ("printh(1,'{}')", "printh(1,'{}',true)", "extcmd('set_filename','{}') extcmd('screen')"):
                with self.subTest(call.format(name)):
                    self.assertIn("data folder", self.play(call.format(name), "--data-dir", "data")[1])

    def test_a_bad_cartdata_id_is_saved_under_a_safe_name(self) -> None:
        ids = ("../../../game2/x", "../x", "..\\\\x", str(self.secret))
        self.write_cart("game/a.p8", "")
        before = set(self.files())
        for name in ids:
            with self.subTest(name):
                code = f"cartdata('{name}') printh(dget(0)) dset(0,1)"
                output, errors = self.play(code, "--data-dir", "data")
                self.assertEqual(output, "0\n")
                self.assertIn("bad argument #1 to 'cartdata'", errors)
                self.assertEqual(self.play(code, "--data-dir", "data")[0], "1\n")
        written = set(self.files()) - before - {"game/data/locks/saves"}
        self.assertEqual(len(written), len(ids))
        for path in written:
            self.assertRegex(path, r"^game/data/cdata/[\w-]+\.p8d\.txt$")


class TerminalTest(ProgramTest):
    """Escape, C1's own CSI and others are in the cart's text, its output and the names of its files."""

    CONTROLS = "\x1b[2J\x9b2J\a\b"
    CART = f"a{CONTROLS}.p8"
    TEXT = r"e='\27[2J\r\155\194\155\7' "

    def shown(self, *words: object, status: int) -> str:
        """What a command puts on a terminal, which must be plain text."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = self.start(*words, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs)
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):  # which is how Linux says that the other end has closed
            while more := os.read(ours, 1 << 16):
                output += more
        text = output.decode().replace("\r\n", "\n")
        self.assertEqual(process.wait(TIME_LIMIT), status, text)
        text = re.sub(r"\r *\r", "", text)  # cantrip's own line of progress
        self.assertNotRegex(text, r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
        return text

    def test_output_and_warnings(self) -> None:
        self.write_cart(
            self.CART,
            self.TEXT + "printh('a'..e) poke(0,ord(e,1,#e))\n"
            "for to in all{0x805,0x807} do serial(to,0,#e) for i=0,#e-1 do serial(to,i,1) end end\n"
            "load(e) reload(0,0,1,e) cstore(0,0,1,'../'..e) foreach(ls(),printh) printh(1,e) extcmd(e)\n"
            "extcmd('set_filename',e) extcmd('screen') extcmd('screen')",
        )
        flags = ("--data-dir", "data", "--serial-out", "/dev/stdout")
        self.assertGreater(self.shown(self.CART, "--headless", *flags, status=0).count("[2J"), 8)

    def test_errors_and_reports(self) -> None:
        self.write(f"b{self.CONTROLS}.lua", f"function f() assert(false,e) end x=y --{self.CONTROLS}")
        self.write_cart(self.CART, f"{self.TEXT}\n#include b{self.CONTROLS}.lua\nt={{[e]=f}} function _update() t[e]() end")
        self.write_cart("syntax.p8", f"x='{self.CONTROLS}' {self.CONTROLS}(", f"__gfx__\n{self.CONTROLS}\n")
        self.write_cart("include.p8", f"#include {self.CONTROLS}")
        self.write(f"{self.CONTROLS}_test.lua", self.TEXT + "test(e,function() printh(e) expect(e,{[e]=e}) end)")
        self.write_cart("tap_test.p8", f"{self.TEXT} printh('1..1') printh('not ok 1 '..e) printh('# '..e)")
        for status, words in (
            (1, ["run", self.CART, "--headless"]),
            (1, ["run", "syntax.p8", "--headless"]),
            (2, ["run", "include.p8", "--headless"]),
            (2, ["run", self.CART, "--headless", "--input", self.CART]),
            (0, ["check", self.CART]),
            (0, ["check", self.CART, "--json"]),
            (1, ["check", "syntax.p8"]),
            (1, ["test", "--verbose", "--junit", "/dev/stdout"]),
            (1, ["test", "--tap"]),
            (1, ["profile", self.CART]),
            (1, ["monkey", self.CART]),
        ):
            with self.subTest(words):
                self.assertIn("2J", self.shown(*words, status=status))
