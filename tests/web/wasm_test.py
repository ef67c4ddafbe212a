"""The WebAssembly build makes the native one's pictures and sound on time, and records what replays."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from support.carts import SHIPPED, replay_suite
from support.program import TIME_LIMIT, ProgramTest

STEPS = 600


class WasmTest(ProgramTest):
    def bundled(self, script: str) -> str:
        """Joins a script with the page's TypeScript, which Node.js cannot run as it is."""
        flags = ["--bundle", "--platform=node", "--format=esm", "--log-level=warning", f"--outfile={script}"]
        source = Path(__file__).with_name(script)
        subprocess.run([os.environ["ESBUILD"], source, *flags], cwd=self.folder, check=True)
        return script

    def hashes(self, *command: object) -> list[bytes]:
        words = [str(word) for word in (*command, "run.input", STEPS)]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, timeout=TIME_LIMIT)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line for line in done.stdout.splitlines() if line.startswith(b"HASH ")]

    def test_every_picture_and_sample_is_the_same(self) -> None:
        script = self.bundled("hash_run.mjs")
        for cart in SHIPPED + replay_suite():
            with self.subTest(cart=cart):
                # Natively a cart can load() its neighbours, so those that it names come along.
                flags = ("--root", cart.anchor, "-o", "game.html")
                warnings = self.cantrip("export", cart, *flags).stderr
                named = [file for file in cart.parent.iterdir() if f" {file.name}, " in warnings]
                if named:
                    self.cantrip("export", cart, *named, *flags)
                web = self.hashes("node", script, "game.html")
                self.assertEqual(len(web), STEPS // 60)
                self.assertEqual(web, self.hashes(os.environ["HASH_RUN"], cart))

    def test_steps_and_sound_keep_time_on_any_display(self) -> None:
        self.cantrip("export", self.write_cart("game.p8", "function _update() end"), "-o", "game.html")
        command = ["node", self.bundled("timing.mjs"), "game.html"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=TIME_LIMIT)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_module_calls_nothing_that_was_left_out_of_it(self) -> None:
        # The linker turns such a call into an import, which has a mangled name.
        script = """const module = new WebAssembly.Module(fs.readFileSync(process.argv[1]));
            for (const { name } of WebAssembly.Module.imports(module)) console.log(name);"""
        imports = subprocess.check_output(["node", "-e", script, os.environ["WASM"]], text=True).split()
        self.assertIn("print", imports)
        self.assertEqual([name for name in imports if name.startswith("_Z")], [])
