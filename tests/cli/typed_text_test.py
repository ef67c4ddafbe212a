"""Characters that P8SCII lacks, whose UTF-8 bytes are also the codes of glyphs."""

from __future__ import annotations

import json

from support.program import ProgramTest

# The two kana have the same bytes in a cart as the ü has.
CODE = '-- für Anaïs 😀\na="♥ü"\nb="れも"'


class TypedTextTest(ProgramTest):
    def test_the_text_survives_convert(self) -> None:
        before = self.write_cart("a.p8", CODE + "\nprinth(sub(a,2)==b)").read_bytes()
        self.assertEqual(self.headless("a.p8").stdout, "true\n")
        self.cantrip("convert", "a.p8", "a.p8")
        self.cantrip("convert", "a.p8", "a.lua")
        self.cantrip("convert", "a.lua", "b.p8")
        self.assertEqual(self.read("a.p8"), before)
        self.assertIn(CODE, self.read("b.p8").decode())
        self.write_cart("c.p8", "#include a.lua")
        self.cantrip("convert", "c.p8", "d.p8")
        self.assertIn(CODE, self.read("d.p8").decode())
        self.cantrip("convert", "c.p8", "e.p8", "--minify")
        self.assertIn('"♥ü"', self.read("e.p8").decode())
        self.assertIn("read back as glyphs", self.cantrip("convert", "a.p8", "a.p8.rom").stderr)

    def test_glyphs_stay_glyphs(self) -> None:
        before = self.write_cart("a.p8", 'b="れも"').read_bytes()
        self.cantrip("convert", "a.p8", "a.p8.rom")
        self.cantrip("convert", "a.p8.rom", "b.p8")
        self.assertEqual(self.read("b.p8"), before)

    def test_errors_show_it_as_typed(self) -> None:
        self.write("a.lua", 'x="ü" )')
        self.assertIn('1 | x="ü" )\n    |       ^', self.headless("a.lua", status=1).stderr)
        self.write("a.lua", "größe()")
        self.assertRegex(self.headless("a.lua", status=1).stderr, r"'größe'.*\n  1 \| größe\(\)")
        self.assertIn("'größe'", self.cantrip("check", "a.lua").stdout)

    def test_check_warns_only_where_it_may_be_printed(self) -> None:
        self.write("a.lua", CODE + '\nload("é.p8")\nc="é" -- check: ok\nd=[[\né]]')
        warnings = json.loads(self.cantrip("check", "a.lua", "--json").stdout)["warnings"]
        self.assertEqual([(w["kind"], w["line"]) for w in warnings], [("foreign-character", n) for n in (2, 7)])
        self.assertEqual(warnings[0]["message"], "P8SCII has no 'ü', so it prints as 'れも'")
        self.write("a.lua", "x=1 -- für Anaïs")
        self.cantrip("check", "a.lua", "--strict")
