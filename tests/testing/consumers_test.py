"""The reports of `cantrip test`, read by Perl's prove and by LCOV's genhtml."""

import subprocess

from report_samples import AWKWARD_TESTS, write_covered_game
from support.program import CANTRIP, TIME_LIMIT, ProgramTest
from tap_samples import FAILING, PASSING


class Consumers(ProgramTest):
    def tool(self, *command: str, status: int = 0) -> str:
        done = subprocess.run(
            command,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_prove(self) -> None:
        write_covered_game(self)
        self.write("awkward_test.lua", AWKWARD_TESTS)
        (self.folder / "cantrip").symlink_to(CANTRIP)
        prove = ("prove", "--exec", "./cantrip test --tap")
        self.assertIn("Tests=2,", self.tool(*prove, "game_test.lua"))
        verdict = self.tool(*prove, "awkward_test.lua", status=1)
        self.assertIn("Failed tests:  2-3", verdict)
        self.assertNotIn("Parse errors", verdict)

    def test_prove_has_our_verdict_on_each_stream(self) -> None:
        for stream in PASSING | FAILING:
            with self.subTest(stream):
                self.write("a.tap", stream.replace("|", "\n") + "\n")
                status = 255 if "Bail out!" in stream else int(stream in FAILING)
                self.tool("prove", "--exec", "cat", "a.tap", status=status)

    def test_genhtml(self) -> None:
        write_covered_game(self)
        self.cantrip("test", "--coverage", "out.info")
        self.assertIn("(6 of 7 lines)", self.tool("genhtml", "out.info", "-o", "html"))
        page = next(self.folder.glob("html/**/move.lua.gcov.html")).read_text()
        self.assertRegex(page, r" 0 : +x=-1")
