"""Follows docs/tutorial.md. A code block's first line says what the reader does with it."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from support.program import ProgramTest

HERE = Path(__file__).resolve().parent
PAGE = HERE.parents[1] / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(.+?)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FUNCTION = re.compile(r"^(?:--[^\n]*\n)*function (\w+)\(.*?^end\n", re.MULTILINE | re.DOTALL)


def with_functions(code: str, block: str) -> str:
    """Each function of the block replaces the one of its name, or else follows the one before it."""
    position = len(code)
    for new in FUNCTION.finditer(block):
        old = next((found for found in FUNCTION.finditer(code) if found[1] == new[1]), None)
        if old:
            start, end, text = old.start(1) - len("function "), old.end(), new[0]
        else:
            start, end, text = position, position, "\n" + new[0]
        code = code[:start] + text + code[end:]
        position = start + len(text)
    return code


class Tutorial(ProgramTest):
    def test_each_stage(self) -> None:
        self.cantrip("new", "gems", cwd=self.folder)
        self.game = self.folder / "gems"
        # This is what the reader makes in the editors.
        with (self.game / "gems.p8").open("a") as cart:
            cart.write((HERE / "drawn.txt").read_text())
        self.write("walk.input", "1 right\n")
        blocks = BLOCK.findall(PAGE.read_text(encoding="utf-8"))
        self.assertGreater(len(blocks), 10)
        for (kind, text), (next_kind, next_text) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
            if kind == "sh":
                for line in text.splitlines():
                    self.run_command(shlex.split(line))
            elif kind == "lua main.lua":
                self.edit_code(text)
                self.play(error=next_text if next_kind == "text error" else "")
            elif kind == "lua main_test.lua":
                (self.game / "main_test.lua").write_text(text, encoding="utf-8")
            elif kind == "lua prompt":
                self.try_at_prompt(text.splitlines())
            else:
                self.assertEqual(kind, "text error")
        self.headless("gems.p8.png", "--frames", 30, cwd=self.game)

    def run_command(self, words: list[str]) -> None:
        if words[-1].endswith(".html") and not os.environ.get("WEB_PLAYER"):
            self.assert_refused("no web player", *words[1:], cwd=self.game)
            return
        no_window = ["--headless", "--frames", "2"] if words[1] == "run" and "--headless" not in words else []
        done = self.cantrip(*words[1:], *no_window, cwd=self.game)
        self.assertNotIn("warning", done.stdout + done.stderr)
        if words[1] == "test":
            self.assertIn("2 passed, 0 failed", done.stdout)

    def edit_code(self, block: str) -> None:
        main = self.game / "main.lua"
        self.assertEqual(FUNCTION.sub("", block).strip(), "", "a block must hold only functions")
        main.write_text(with_functions(main.read_text(encoding="utf-8"), block), encoding="utf-8")

    def play(self, error: str) -> None:
        flags = ("--frames", 90, "--input", self.folder / "walk.input")
        done = self.headless("gems.p8", *flags, cwd=self.game, status=1 if error else 0)
        self.assertEqual(done.stderr.splitlines()[:1], error.splitlines())

    def try_at_prompt(self, lines: list[str]) -> None:
        """A test sees a cart's names as the prompt does."""
        body = "\n".join(line if "=" in line else f"assert({line})" for line in lines)
        test = self.write("prompt_test.lua", f'cart("gems/gems.p8")\ntest("prompt",function()\n{body}\nend)\n')
        self.cantrip("test", test)
