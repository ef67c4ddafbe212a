"""cantrip new."""

import re

from support.program import ProgramTest


class NewTest(ProgramTest):
    def test_each_template_is_clean_and_runs_and_passes_its_tests(self) -> None:
        for template in ("blank", "platformer"):
            with self.subTest(template):
                self.cantrip("new", template, "--template", template)
                cart = f"{template}/{template}.p8"
                self.assertIn(b"#include main.lua", self.read(cart))
                self.cantrip("check", cart, "--pedantic")
                self.headless(cart, "--frames", 30)
                self.assertRegex(self.cantrip("test", template).stdout, r"[1-9] passed, 0 failed")

    def test_the_starter_is_one_clean_file(self) -> None:
        made = self.cantrip("new", "jam", "--template", "starter")
        self.assertNotIn("main.lua", made.stdout)
        self.assertEqual(self.files(), ["jam/jam.p8"])
        self.cantrip("check", "jam/jam.p8", "--pedantic")
        self.headless("jam/jam.p8", "--frames", 30)

    def test_each_template_has_the_version_of_any_other_new_cart(self) -> None:
        self.write("code.lua", "cls()")
        self.cantrip("convert", "code.lua", "code.p8")
        for template in ("starter", "blank", "platformer"):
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
        self.assert_refused("blank platformer", "new", "other", "--template", "other")
        self.assertEqual(self.files(), ["jam/.notes"])

    def test_a_project_has_no_set_up_for_editors(self) -> None:
        self.cantrip("new", "jam")
        self.assertEqual(self.files(), ["jam/jam.p8", "jam/main.lua", "jam/main_test.lua"])

    def test_the_definitions_declare_every_function(self) -> None:
        definitions = self.cantrip("help", "--definitions").stdout
        self.cantrip("check", self.write("api.lua", definitions))
        functions = re.findall(r"(?m)^### `(\w+)`", self.cantrip("help", "--markdown").stdout)
        self.assertEqual(set(re.findall(r"(?m)^function (\w+)\(", definitions)), set(functions))
