"""cantrip check and convert --minify."""

import json
import random
from typing import Any

from support.program import ProgramTest


def commented_code(lines: int) -> str:
    """Code whose comments do not compress."""
    noise = random.Random(1)
    return "".join(f"n={line} -- {noise.getrandbits(200):x}\n" for line in range(lines))


class CheckTest(ProgramTest):
    def report(self, cart: str, status: int = 0) -> Any:
        return json.loads(self.cantrip("check", cart, "--json", status=status).stdout)

    def test_the_report_leads_to_the_files_that_the_user_edits(self) -> None:
        self.write_cart("game.p8", "player=1\n#include main.lua")
        self.write("main.lua", "-- ♥\nfunction _draw()\n print(playr)\nend\n")
        report = self.report("game.p8")
        self.assertGreater(report.pop("compressed"), 8)
        message = "'playr' is read but never set; did you mean 'player'?"
        unread = "'player' is set but never read"
        self.assertEqual(
            report,
            {
                "version": 1,
                "tokens": 9,
                "characters": 48,
                "limits": {"tokens": 8192, "characters": 65535, "compressed": 15616},
                "errors": [],
                "warnings": [
                    {"file": "main.lua", "line": 3, "kind": "undefined-global", "message": message},
                    {"file": "game.p8", "line": 4, "kind": "unused-global", "message": unread},
                ],
                "files": [
                    {"file": "game.p8", "tokens": 3, "characters": 9},
                    {"file": "main.lua", "tokens": 6, "characters": 39},
                ],
                "tabs": [{"file": "game.p8", "line": 4, "name": "", "tokens": 9}],
                "functions": [{"file": "main.lua", "line": 2, "name": "_draw", "tokens": 6}],
            },
        )
        text = self.cantrip("check", "game.p8", "--strict", status=1).stdout
        self.assertIn(f"main.lua:3: warning: {message}\n", text)
        self.assertIn("6  _draw (main.lua:2)\n", text)

    def test_a_syntax_error_fails_and_is_still_measured(self) -> None:
        self.write("a.lua", "a=1\nif a then\n")
        done = self.cantrip("check", "a.lua", "--json", status=1)
        self.assertIn("a.lua:2: this 'if' has no 'end'\n  2 | if a then", done.stderr)
        report = json.loads(done.stdout)
        self.assertEqual((report["tokens"], report["errors"][0]["line"]), (6, 2))

    def test_the_token_limit(self) -> None:
        self.write("a.lua", "t()\n" * 4096)
        self.assertEqual(self.report("a.lua")["tokens"], 8192)
        self.write("a.lua", "t()\n" * 4096 + "return")
        self.assertIn("8193 tokens", self.report("a.lua", status=1)["errors"][0]["message"])

    def test_the_character_limit(self) -> None:
        self.write("a.lua", "--" + "♥" * 65533)
        self.assertEqual(self.report("a.lua")["characters"], 65535)
        self.write("a.lua", "--" + "♥" * 65534)
        self.assertIn("65536 characters", self.report("a.lua", status=1)["errors"][0]["message"])

    def test_a_test_file_may_read_globals_that_it_does_not_set(self) -> None:
        self.write("a_test.lua", "local spare=1 expect(player.x,1)")
        kinds = [warning["kind"] for warning in self.report("a_test.lua")["warnings"]]
        self.assertEqual(kinds, ["unused-local"])

    def test_unused_code_fails_only_a_pedantic_check(self) -> None:
        self.write_cart("a.p8", "function _darw() end")
        self.assertIn("did you mean '_draw'?", self.cantrip("check", "a.p8", "--strict").stdout)
        self.cantrip("check", "a.p8", "--pedantic", status=1)
        self.write_cart("b.p8", "print(nothing)")
        self.cantrip("check", "b.p8", "--pedantic", status=1)

    def test_a_library_may_have_functions_for_others(self) -> None:
        self.cantrip("check", self.write("tools.lua", "function lerp() end"), "--pedantic")
        self.cantrip(
            "check", self.write_cart("a.p8", "#include cantrip/platformer.lua"), "--pedantic"
        )

    def test_tokens_by_tab(self) -> None:
        self.write("more.lua", "cls()\n-->8\ncls()")
        self.write_cart("a.p8", "cls()\n-->8\n-- enemies ♥\n#include more.lua\ncls(1)\n-->8")
        tabs = [(tab["line"], tab["name"], tab["tokens"]) for tab in self.report("a.p8")["tabs"]]
        self.assertEqual(tabs, [(4, "", 2), (5, "enemies ♥", 7), (9, "", 0)])
        self.assertIn("     7  1: enemies ♥\n", self.cantrip("check", "a.p8").stdout)

    def test_a_missing_cart(self) -> None:
        self.assert_refused("none.p8", "check", "none.p8")

    def test_minifying_rescues_a_cart_that_does_not_compress_enough(self) -> None:
        self.write_cart("big.p8", commented_code(700) + "local last=n\nif (last>1) printh(last)")
        self.assertEqual(self.report("big.p8")["warnings"][-1]["kind"], "compressed-size")
        self.assertIn("--minify", self.cantrip("convert", "big.p8", "big.p8.png", status=1).stderr)
        self.cantrip("convert", "--minify", "big.p8", "big.p8.png")
        self.assertEqual(self.report("big.p8.png")["warnings"], [])
        self.assertEqual(self.headless("big.p8.png").stdout, "699\n")

    def test_verifying_names_the_first_frame_that_differs(self) -> None:
        self.write_cart("a.p8", "o={hp=1} n=0 function _draw() n+=1 if(n>4) print(o[chr(104,112)])\nend")
        passed = self.cantrip("convert", "--minify", "--verify", "--frames", "9", "a.p8", "b.p8")
        self.assertRegex(passed.stdout, r"(?s)tokens .* saved.*bytes .* saved.*up to frame 9")
        failed = self.cantrip("convert", "--minify-all", "--verify", "a.p8", "c.p8", status=1)
        self.assertIn("first differs in frame 5, in the picture", failed.stderr)
        self.assertFalse((self.folder / "c.p8").exists())

    def test_the_report_stays_out_of_a_piped_cart(self) -> None:
        self.write_cart("a.p8", "printh( x )")
        (self.folder / "pipe.lua").symlink_to("/dev/stdout")
        self.assertEqual(self.cantrip("convert", "--minify", "a.p8", "pipe.lua").stdout.strip(), "printh(x)")

    def test_minifying_never_replaces_the_original(self) -> None:
        cart = self.write_cart("a.p8", "a = 1 -- mine")
        self.assert_refused("a.p8", "convert", "--minify", "a.p8", "./a.p8")
        self.assertIn("-- mine", cart.read_text())
