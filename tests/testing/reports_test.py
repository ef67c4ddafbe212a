"""TAP, JUnit and LCOV from `cantrip test`, and self-checking carts here and under --runner."""

import shlex
from xml.etree import ElementTree

from report_samples import AWKWARD_TESTS, write_covered_game
from support.program import CANTRIP, ProgramTest
from tap_samples import FAILING, PASSING, printing


class Reports(ProgramTest):
    def test_junit_keeps_names_and_messages_as_text(self) -> None:
        self.write("a&b_test.lua", AWKWARD_TESTS)
        self.cantrip("test", "--junit", "out.xml", status=1)
        suites = ElementTree.fromstring(self.read("out.xml"))
        self.assertEqual((suites.get("tests"), suites.get("failures")), ("3", "2"))
        cases = suites.findall("testsuite/testcase")
        self.assertEqual(
            [case.get("name") for case in cases],
            ['<b> & "café" ❎ ねこ ]]>', "fails # TODO later", "two\\nok 9 lines\\x00"],
        )
        self.assertEqual(cases[0].get("classname"), "a&b_test.lua")
        self.assertEqual(cases[0].findtext("system-out"), "not ok <1>\n")
        self.assertEqual(cases[1].findall("failure")[0].get("message"), 'expected "é", found "<&>"')

    def test_tap_has_one_line_for_each_test(self) -> None:
        self.write("a_test.lua", AWKWARD_TESTS)
        lines = self.cantrip("test", "--tap", status=1).stdout.splitlines()
        self.assertEqual(
            [line for line in lines if not line.startswith("# ")],
            [
                "TAP version 13",
                "1..3",
                'ok 1 - a_test.lua: <b> & "café" ❎ ねこ ]]>',
                "not ok 2 - a_test.lua: fails \\# TODO later",
                "not ok 3 - a_test.lua: two\\\\nok 9 lines\\\\x00",
            ],
        )

    def test_coverage_is_by_line_of_the_files_that_the_user_edits(self) -> None:
        write_covered_game(self)
        self.assertIn("covered 6 of 7 lines", self.cantrip("test", "--coverage", "out.info").stdout)
        self.assertEqual(
            self.read("out.info").decode().replace(f"{self.folder}/", "").replace("\n", " "),
            "TN: SF:game.p8 DA:6,2 DA:7,5 LF:2 LH:2 end_of_record "
            "TN: SF:move.lua DA:2,2 DA:3,5 DA:4,3 DA:5,2 DA:6,0 LF:5 LH:4 end_of_record ",
        )

    def test_an_unwritable_report_is_refused_before_the_run(self) -> None:
        self.assert_refused("it is a folder", "test", "--junit", ".")


class SelfCheckingCarts(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("say.lua", "function say(lines) foreach(split(lines),printh) end")
        self.here = f"{shlex.quote(str(CANTRIP))} run --headless {{}}"

    def write_saying(self, lines: str, name: str = "it's sums_test.p8") -> None:
        self.write_cart(name, f'#include say.lua\nsay"{lines}"')

    def test_each_assertion_counts(self) -> None:
        self.write_saying("hello,ok 1 - a,not ok 2 - b,# why,not ok 3 # TODO,1..3")
        for flags in (["--jobs", "1"], ["--runner", self.here]):
            report = self.cantrip("test", *flags, status=1).stdout
            self.assertRegex(report, r"(?s)FAIL it's sums_test.p8: b\n.*why\n.*1 passed, 1 failed, 1 to do")

    def test_the_verdict_on_each_stream(self) -> None:
        for stream, totals in (PASSING | FAILING).items():
            with self.subTest(stream):
                self.write_cart("a_test.p8", printing(stream))
                report = self.cantrip("test", status=int(stream in FAILING)).stdout
                self.assertEqual(report.splitlines()[-1], totals)

    def test_directives_reach_every_report(self) -> None:
        self.write_saying("1..3,ok 1 - 2 a # skip <why>,not ok 2 - b # TODO,ok 3 - c # TODO soon", "a_test.p8")
        self.assertRegex(self.cantrip("test").stdout, "^ok   a_test.p8: c # TODO soon\n0 passed")
        self.assertEqual(
            self.cantrip("test", "--tap", "--junit", "out.xml").stdout.splitlines()[2:4],
            ["ok 1 - a_test.p8: 2 a # SKIP <why>", "not ok 2 - a_test.p8: b # TODO"],
        )
        suites = ElementTree.fromstring(self.read("out.xml"))
        self.assertEqual(suites.get("skipped"), "3")
        self.assertEqual([e.get("message") for e in suites.iter("skipped")], ["SKIP <why>", "TODO", "TODO soon"])

    def test_a_cart_must_keep_its_plan(self) -> None:
        for lines in ("ok 1", "1..2,ok 1", "1..0,ok 1"):
            self.write_saying(lines)
            self.assertIn("runs to its end", self.cantrip("test", status=1).stdout)

    def test_there_is_a_limit_to_what_a_cart_may_print(self) -> None:
        for code in (
            "printh('1..100000') for i=1,25000 do printh('ok\\nok\\nok\\nok') end printh('not ok')",
            "s='a' for i=1,14 do s..=s end while true do printh('ok '..s) end",
        ):
            self.write_cart("a_test.p8", code)
            self.assertIn("too much TAP", self.cantrip("test", status=1).stdout)

    def test_an_error_after_the_plan_is_a_failure(self) -> None:
        self.write_cart("a_test.p8", 'printh("ok 1\\n1..1") boom()')
        self.assertIn("1 passed, 1 failed", self.cantrip("test", status=1).stdout)

    def test_unverified_assertions_bind_only_cantrip(self) -> None:
        self.write_saying("ok 1,not ok 2 - guess (unverified),1..2", "sums_test.p8")
        self.cantrip("test", status=1)
        report = self.cantrip("test", "--runner", self.here).stdout
        self.assertRegex(report, r"\nsums +1 +0 +0 +1\n")

    def test_a_runner_that_hangs_or_is_missing(self) -> None:
        self.write_saying("ok 1,1..1")
        report = self.cantrip("test", "--runner", "sleep 999 # {}", "--timeout", 1, status=1).stdout
        self.assertIn("time limit of 1 s", report)
        self.assertIn("did not finish", report)
        report = self.cantrip("test", "--runner", "./no-such-emulator", status=1).stdout
        self.assertRegex(report, r"status 127.*\n.*no-such-emulator")

    def test_a_runner_need_not_quit(self) -> None:
        self.write_saying("ok 1,1..1")
        self.cantrip("test", "--runner", f"{self.here}; sleep 999", "--timeout", 900)
