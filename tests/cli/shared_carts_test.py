"""Published carts, from the folder that SHARED_CARTS names, through every format."""

from __future__ import annotations

import os
import re
from pathlib import Path

from support.program import TIME_LIMIT, ProgramTest

CARTS = Path(os.environ["SHARED_CARTS"])
NOT_ASCII = re.compile(rb"[\x80-\xff]+")


class RoundTripTest(ProgramTest):
    def test_every_cart_that_fits_survives_and_every_png_fits(self) -> None:
        carts = [path for path in CARTS.rglob("*.p8*") if path.is_file()]
        self.assertTrue(carts)
        for cart in carts:
            with self.subTest(cart.name):
                self.cantrip("convert", cart, "a.p8", "--root", CARTS)
                packing = self.start("convert", "a.p8", "a.p8.png")
                errors = packing.communicate(timeout=TIME_LIMIT)[1]
                if "does not fit" in errors and cart.suffix == ".p8":
                    continue
                self.assertEqual(packing.returncode, 0, errors)
                self.cantrip("convert", "a.p8.png", "b.p8")
                # A PNG holds only bytes, so text outside P8SCII comes back as other glyphs.
                self.cantrip("convert", "b.p8", "b.p8.png")
                self.assertEqual(self.read("a.p8.png"), self.read("b.p8.png"))
                # Nor has it room for the sections of other tools, which come last.
                before, after = (NOT_ASCII.sub(b"?", self.read(name)) for name in ("a.p8", "b.p8"))
                self.assertEqual(before[: len(after)], after)
                self.assertRegex(before[len(after) :], rb"\A(\Z|__(?!(gfx|label|gff|map|sfx|music)__))")
