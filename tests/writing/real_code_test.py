"""Published carts against figures made elsewhere, from the folder that SHARED names."""

import json
import os
import runpy
from pathlib import Path

from support.program import CANTRIP, ProgramTest

SHARED = Path(os.environ["SHARED"]).resolve()
CARTS = SHARED / "carts"
SCORE = runpy.run_path(str(SHARED / "conformance" / "score"))

# Its byte-order mark made the reference counter take the whole file, art and all, for code.
MISCOUNTED = "mmortatti/jelpi.p8"


class RealCodeTest(ProgramTest):
    def test_tokens_and_characters(self) -> None:
        for row in SCORE["table"](CARTS / "counts.tsv"):
            if row["path"] == MISCOUNTED:
                continue
            with self.subTest(row["path"]):
                process = self.start("check", CARTS / row["path"], "--json", "--root", CARTS)
                report = json.loads(process.communicate()[0])
                self.assertEqual(report["tokens"], int(row["tokens"]))
                self.assertEqual(report["characters"], int(row["characters"]))

    def test_minified_carts_replay_unchanged(self) -> None:
        minified = self.folder / "minified.p8"
        for row in SCORE["table"](SHARED / "conformance" / "replay" / "expected.tsv"):
            with self.subTest(row["path"]):
                self.cantrip("convert", "--minify", CARTS / row["path"], minified, "--root", CARTS)
                hashes = self.replay(minified)
                self.assertTrue(hashes)
                # Whether the original matches the recording is the conformance check's business.
                if hashes != row["hashes"].split():
                    self.assertEqual(hashes, self.replay(CARTS / row["path"]))

    def test_minified_carts_are_verified(self) -> None:
        for row in SCORE["table"](CARTS / "index.tsv"):
            for mode in ("--minify", "--minify-all"):
                with self.subTest(row["path"], mode=mode):
                    flags = (mode, "--verify", "--frames", "200", "--root", CARTS)
                    self.cantrip("convert", CARTS / row["path"], self.folder / "small.p8", *flags)

    def replay(self, cart: Path) -> list[str]:
        lines = SCORE["replay"](cart, CANTRIP, self.folder).stdout.splitlines()
        return [line.split()[-1] for line in lines if line.startswith("RESULT")]
