"""`cantrip lsp` in the real Neovim, which NVIM names, set up by the lines in the manual."""

import os
import re
import subprocess
from pathlib import Path

from support.program import CANTRIP, HEADER, TIME_LIMIT, ProgramTest

HERE = Path(__file__).resolve().parent
MANUAL = HERE.parents[1] / "docs" / "language-server.md"
MAIN = 'function _darw()\nprint("🐱⬅️"..scroe)\nspr(1)\nend\n'


class NeovimTest(ProgramTest):
    def test_a_cart_is_fixed_renamed_and_formatted(self):
        self.write("init.lua", re.search(r"```lua\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1])
        sprites = "__gfx__\n000000008c\n"
        self.write_cart("jam/jam.p8", "score=0\n#include main.lua", sprites)
        self.write("jam/main.lua", MAIN)
        # Neovim has no update checks, and with these flags it loads nothing of the user's.
        done = subprocess.run(
            [os.environ["NVIM"], "--clean", "-n", "-u", "init.lua", "-l", HERE / "neovim_user.lua"],
            cwd=self.folder,
            env={"HOME": str(self.folder), "PATH": f"{CANTRIP.parent}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(
            self.read("jam/jam.p8").decode(), f"{HEADER}points=0\n#include main.lua\n{sprites}"
        )
        expected = 'function _draw()\n print("🐱⬅️"..points)\n spr(1)\nend\n'
        self.assertEqual(self.read("jam/main.lua").decode(), expected)
        self.cantrip("check", "jam/jam.p8", "--pedantic")
