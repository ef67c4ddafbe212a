"""docs/testing.md is true."""

import re
from pathlib import Path

from support.program import ProgramTest

CHECKOUT = Path(__file__).resolve().parents[2]


def source(path: str) -> str:
    return (CHECKOUT / path).read_text(encoding="utf-8")


class Manual(ProgramTest):
    def test_the_first_test_passes_and_then_fails_as_shown(self) -> None:
        blocks = re.findall(r"```\w*\n(.*?)```", source("docs/testing.md"), re.S)
        game, test, _, failure = blocks[:4]
        self.write_cart("game.p8", game)
        self.write("game_test.lua", test)
        self.cantrip("test", "--update")
        self.assertEqual(self.cantrip("test").stdout, "1 passed, 0 failed\n")
        self.write_cart("game.p8", game.replace("+=1", "+=2"))
        self.assertIn(failure, self.cantrip("test", status=1).stdout)

    def test_the_manual_and_the_language_server_know_every_word(self) -> None:
        words = set(
            re.findall(r"^(?:function )?test_api\.(\w+)", source("runtime/testing/api.lua"), re.M)
        )
        definitions = source("runtime/testing/declarations.lua")
        self.assertEqual(set(re.findall(r"^function (\w+)", definitions, re.M)), words)
        self.assertLessEqual(words, set(re.findall(r"`(\w+)\(", source("docs/testing.md"))))
