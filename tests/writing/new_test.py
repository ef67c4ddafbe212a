"""cantrip new."""

import json
import re
from pathlib import Path

from support.program import ProgramTest

TESTING_MANUAL = Path(__file__).resolve().parents[2] / "docs" / "testing.md"


class NewTest(ProgramTest):
    def test_each_template_is_clean_and_runs_and_passes_its_tests(self) -> None:
        for template in ("blank", "platformer"):
            with self.subTest(template):
                self.cantrip("new", template, "--template", template)
                cart = f"{template}/{template}.p8"
                self.assertIn(b"#include main.lua", self.read(cart))
                self.cantrip("check", cart, "--strict")
                self.headless(cart, "--frames", 30)
                self.assertRegex(self.cantrip("test", template).stdout, r"[1-9] passed, 0 failed")

    def test_each_template_has_the_version_of_any_other_new_cart(self) -> None:
        self.write("code.lua", "cls()")
        self.cantrip("convert", "code.lua", "code.p8")
        for template in ("blank", "platformer"):
            self.cantrip("new", template, "--template", template)
            cart = self.read(f"{template}/{template}.p8")
            self.assertEqual(cart.splitlines()[:2], self.read("code.p8").splitlines()[:2])

    def test_the_cart_is_named_after_its_folder(self) -> None:
        self.cantrip("new", "games/café jam/")
        self.assertIn("games/café jam/café jam.p8", self.files())
        self.cantrip("test", "games")

    def test_an_empty_folder_is_not_in_use(self) -> None:
        (self.folder / "jam").mkdir()
        self.cantrip("new", ".", cwd=self.folder / "jam")
        self.assertIn("jam/jam.p8", self.files())

    def test_a_refusal_writes_nothing(self) -> None:
        self.write("jam/.notes", "mine")
        self.assert_refused("in use", "new", "jam")
        self.assert_refused("in use", "new", "jam/.notes")
        self.assert_refused("needs a name", "new", 'a"b')
        self.assert_refused("needs a name", "new", "")
        self.assert_refused("blank platformer", "new", "other", "--template", "common")
        self.assertEqual(self.files(), ["jam/.notes"])

    def test_the_language_server_is_told_of_every_function_and_of_the_test_api(self) -> None:
        self.cantrip("new", "jam")
        project = self.folder / "jam"
        settings = json.loads((project / ".luarc.json").read_text())
        self.assertIn("+=", settings["runtime.nonstandardSymbol"])
        self.assertTrue((project / settings["runtime.plugin"]).is_file())

        declared: set[str] = set()
        for file in (project / settings["workspace.library"][0]).glob("*.lua"):
            self.cantrip("check", file)
            declared.update(re.findall(r"^function (\w+)\(", file.read_text("utf-8"), re.MULTILINE))
        functions = re.findall(r"(?m)^### `(\w+)`", self.cantrip("help", "--markdown").stdout)
        usages = " ".join(re.findall(r"(?m)^\| `\w+\(.*?\|", TESTING_MANUAL.read_text("utf-8")))
        self.assertEqual(declared, {*functions, *re.findall(r"`(\w+)\(", usages)})
