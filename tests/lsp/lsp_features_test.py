"""What `cantrip lsp` answers. In the code of a test, ‸ is the cursor."""

import base64
import re

from client import ServerTest, edited, text_in
from support.program import HEADER

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}
SPRITES = "\n__gfx__\n" + "00000000" + "8c000000\n"


class FeatureTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.initialize()


class DiagnosticsTest(FeatureTest):
    def fixed(self, code, title):
        self.open("a.p8", code)
        actions = {each["title"]: each for each in self.ask("codeAction", range=WHOLE)}
        return self.applied(actions[title]["edit"])["a.p8"]

    def test_broken_code_keeps_its_warnings(self):
        self.open("a.p8", 'score=1\nprint("🐱⬅️"..scroe)\nif score\n cls()\nend')
        (_, error), warning = self.diagnostics("a.p8")
        self.assertIn("'then'", error)
        self.assertEqual(warning, ("scroe", "'scroe' is read but never set; did you mean 'score'?"))

    def test_an_included_file_is_read_as_part_of_its_cart(self):
        self.write_cart("carts/game.p8", "hero=1\n#include ../src/main.lua")
        self.open("src/main.lua", "print(hero,villain)")
        self.assertEqual([text for text, _ in self.diagnostics("src/main.lua")], ["villain"])

    def test_a_missing_include_spoils_only_its_line(self):
        self.open("a.p8", "#include none.lua\nfunction f() end\n‸f(from_there)")
        self.assertEqual([text for text, _ in self.diagnostics("a.p8")], ["#include none.lua"])
        self.assertEqual(self.ask("definition")[0]["range"]["start"]["line"], 4)

    def test_a_shared_file_may_have_functions_for_other_carts(self):
        self.write_cart("a.p8", "#include tools.lua")
        self.open("tools.lua", "function lerp() end")
        self.assertEqual(len(self.diagnostics("tools.lua")), 1)
        self.open("b.p8", "#include tools.lua\nlerp()")
        self.assertEqual(self.diagnostics("tools.lua"), [])

    def test_the_token_limit(self):
        self.open("a.p8", "t()\n" * 4097)
        message = "the code has 8194 tokens, which is 2 over PICO-8's limit"
        self.assertEqual(self.diagnostics("a.p8"), [("__lua__", message)])

    def test_a_new_project_is_clean(self):
        self.cantrip("new", "jam", "--template", "platformer")
        for name in ("jam/main.lua", "jam/main_test.lua"):
            self.open(name, self.read(name).decode())
        self.request("wait")
        self.assertEqual(self.published, {})

    def test_quick_fixes(self):
        for code, title, result in (
            ("score=1 ?scroe", "Change to 'score'", "score=1 ?score"),
            ("function _darw() end", "Change to '_draw'", "function _draw() end"),
            ("function f()\nend\ncls()", "Remove 'f'", "cls()"),
            ("do\n won=false\nend", "Remove 'won'", "do\nend"),
            ("?a\ncls()", "Silence this line's warnings", "?a -- check: ok\ncls()"),
            ("if t()>1\n cls()\nend", "Insert 'then'", "if t()>1 then\n cls()\nend"),
            ("cls(1\nflip()", "Insert ')'", "cls(1)\nflip()"),
            (
                "do\n if t() then\n  cls() --a\nend",
                "Insert 'end'",
                "do\n if t() then\n  cls() --a\n end\nend",
            ),
        ):
            with self.subTest(code):
                self.assertEqual(self.fixed(code, title), result)


class WritingTest(FeatureTest):
    def completions(self, code):
        self.open("a.p8", code)
        return [
            each["label"] for each in sorted(self.ask("completion"), key=lambda e: e["sortText"])
        ]

    def hover(self, code):
        self.open("a.p8", code)
        hover = self.ask("hover")
        return hover and hover["contents"]["value"]

    def parameter(self, code):
        self.open("a.p8", code)
        found = self.ask("signatureHelp")
        signature = found["signatures"][0]
        start, end = signature["parameters"][found["activeParameter"]]["label"]
        return signature["label"], signature["label"][start:end]

    def test_completing_names(self):
        names = self.completions("hero=1 function f(speed)\n x=sp‸\nend function g(other) end")
        self.assertEqual(names[0], "speed")
        self.assertLessEqual({"hero", "spr", "while", "❎"}, set(names))
        self.assertFalse({"other", "sp"} & set(names))
        self.assertIn("_draw", self.completions("function ‸"))

    def test_completing_fields(self):
        tables = "a={ammo=1} p={x=1} function p:jump() end\n"
        self.assertEqual(self.completions(tables + "p.‸"), ["jump", "x", "ammo"])
        self.assertEqual(self.completions(tables + "p.‸\ncls()"), ["jump", "x", "ammo"])
        self.assertEqual(self.completions(tables + "p:‸"), ["jump"])
        self.assertEqual(self.completions(tables + "function p:jump() ?self.‸")[:2], ["jump", "x"])

    def test_nothing_is_completed_in_text(self):
        for code in ("-- sp‸", '?"sp‸"', '?"sp‸', "x=1.‸", "x=0x‸", "cls()\n__gfx__\n0‸0"):
            self.assertEqual(self.completions(code), [], code)

    def test_signatures(self):
        self.assertEqual(self.parameter("pget(1,‸"), ("pget(x, y)", "y"))
        self.assertEqual(self.parameter("poke(1,2,3,4,‸")[1], "...")
        method = "function p:hit(by,hard) end\n"
        self.assertEqual(self.parameter(method + "p:hit(‸"), ("p:hit(by, hard)", "by"))
        self.assertEqual(self.parameter(method + "p.hit(p,‸)")[1], "by")
        self.assertEqual(self.parameter("p={hit=function(me,by) end} p:hit(‸")[1], "by")

    def test_hovering_over_a_function(self):
        self.assertIn("circ(x, y, [radius], [col])", self.hover("ci‸rc(1,2)"))
        text = self.hover("-- no\n\n-- eases\n-- <b>in\nfunction ease(a) return a end ea‸se(1)")
        expected = "```lua\nfunction ease(a)\n```\n\neases  \n\\<b>in\n\n6 tokens of the cart's 9"
        self.assertEqual(text, expected)

    def test_hovering_over_a_sprite(self):
        for code in (
            "spr(‸1",
            "s‸pr(1,x,y)",
            "hero=1 spr(he‸ro)",
            "fget(‸1)",
            "sspr(‸8,0,8,8,0,0)",
        ):
            self.assertIn("```text\n🟥🟦  ", self.hover(code + SPRITES), code)
        self.assertIsNone(self.hover("spr(1,‸1)" + SPRITES))
        self.assertIsNone(self.hover("spr(‸999)" + SPRITES))

    def test_hovering_over_an_address(self):
        self.assertEqual(self.hover("poke(‸0x5f2c,3)")[:23], "0x5f2c: the screen mode")
        self.assertEqual(self.hover("?@(‸8193+i)"), "0x2001: map rows 0-31 (0x2000 + 1)")
        self.assertIsNone(self.hover("poke(0x6000+‸64,3)"))
        self.assertIsNone(self.hover("x=‸8193"))

    def test_colours(self):
        self.assertIn("Colour 8, red: #ff004d", self.hover("cls(‸8)"))
        self.open("a.p8", "pset(1,2,3) print(4,5) print(4,6,6) pal(7,140,1) pal(t,1) line(0,0,9)")
        swatches = self.ask("documentColor")
        numerals = [text_in(self.texts["a.p8"], each["range"]) for each in swatches]
        self.assertEqual(numerals, ["3", "5", "7", "140", "9"])
        for numeral, swatch in zip(numerals, swatches, strict=True):
            self.assertEqual(self.ask("colorPresentation", **swatch), [{"label": numeral}])

    def test_token_counts(self):
        self.open("a.p8", "function f()\n cls()\nend\n-->8\nf()")
        hints = {(h["position"]["line"], h["label"]) for h in self.ask("inlayHint", range=WHOLE)}
        total = "cart: 7 of 8192 tokens, 32 of 65535 characters"
        self.assertEqual(
            hints, {(2, total), (3, "tab 0: 5 tokens"), (3, "5 tokens"), (6, "tab 1: 2 tokens")}
        )
        hover = self.ask("hover", position={"line": 2, "character": 0})
        self.assertIn("of 15616 bytes", hover["contents"]["value"])

    def test_a_test_knows_its_cart_and_the_test_api(self):
        self.write_cart("game.p8", "hero=1")
        self.open("game_test.lua", 'cart("game.p8")\n‸')
        self.assertLessEqual({"hero", "expect_sfx"}, {e["label"] for e in self.ask("completion")})

    def test_symbols_lie_in_their_tabs(self):
        self.open("a.p8", "x=1\n-->8\n-- foes\nfunction a.b()\n local function c() end\nend")

        def tree(items):
            return {item["name"]: tree(item.get("children", [])) for item in items}

        expected = {"tab 0": {"x": {}}, "tab 1: foes": {"a.b": {"c": {}}}}
        self.assertEqual(tree(self.ask("documentSymbol")), expected)
        found = self.request("workspace/symbol", {"query": "A."})["result"]
        self.assertEqual([each["name"] for each in found], ["a.b"])

    def test_semantic_tokens(self):
        self.open("a.p8", 'function f(a) --[[b\nc]] ?"🐱",a.x,1 end')
        data = self.ask("semanticTokens/full")["data"]
        self.assertEqual(data[:2], [3, 0])
        self.assertEqual(data[2::5], [8, 1, 1, 5, 3, 1, 4, 1, 1, 1, 3])
        self.assertEqual(data[3::5], [0, 5, 6, 3, 3, 5, 2, 6, 8, 1, 0])


class ImageTest(ServerTest):
    def test_an_editor_that_asks_for_images_gets_a_png(self):
        self.initialize(images=True)
        self.open("a.p8", "spr(‸1)" + SPRITES)
        data = re.search(r"data:image/png;base64,(.*)\)", self.ask("hover")["contents"]["value"])
        self.assertTrue(base64.b64decode(data[1]).startswith(b"\x89PNG"))


class NavigationTest(FeatureTest):
    def renamed(self, code, name):
        self.open("a.p8", code)
        return self.applied(self.ask("rename", newName=name))["a.p8"]

    def test_definitions_and_references_cross_includes(self):
        self.write("tools.lua", "\nfunction lerp() end")
        self.open("a.p8", "#include tools.lua\n‸lerp() local lerp")
        (found,) = self.ask("definition")
        self.assertEqual(self.name_of(found["uri"]), "tools.lua")
        self.assertEqual(text_in(self.text_of("tools.lua"), found["range"]), "lerp")
        for declaration, count in ((True, 2), (False, 1)):
            context = {"includeDeclaration": declaration}
            self.assertEqual(len(self.ask("references", context=context)), count)
        (found,) = self.ask("definition", position={"line": 3, "character": 0})
        self.assertEqual(self.name_of(found["uri"]), "tools.lua")

    def test_a_method_is_found_in_its_own_table(self):
        self.open("a.p8", "function a:go() end\nfunction b:go() end\nb:‸go()")
        self.assertEqual([e["range"]["start"]["line"] for e in self.ask("definition")], [4])

    def test_renaming_reaches_the_carts_and_tests_that_share_a_file(self):
        self.write("tools.lua", "hp=1")
        self.write_cart("b.p8", "#include tools.lua\n?hp")
        self.write_cart("other.p8", "hp=2")
        self.write("b_test.lua", 'cart"b.p8" expect(hp)')
        self.open("a.p8", '#include tools.lua\n?"🅾️"..‸hp')
        self.assertEqual(
            self.applied(self.ask("rename", newName="health")),
            {
                "a.p8": '#include tools.lua\n?"🅾️"..health',
                "b.p8": "#include tools.lua\n?health\n",
                "b_test.lua": 'cart"b.p8" expect(health)',
                "tools.lua": "health=1",
            },
        )

    def test_renaming(self):
        for code, result in (
            ("a=1 do local ‸a=a ?a\nend ?a", "a=1 do local z=a ?z\nend ?a"),
            ('t={‸a=1} a=t.a+t["a"]', 't={z=1} a=t.z+t["z"]'),
            ("p={‸a=1} function f(_ENV) a+=1 end", "p={z=1} function f(_ENV) z+=1 end"),
            ("‸time=0 time+=time()", "z=0 z+=time()"),
        ):
            self.assertEqual(self.renamed(code, "z"), result)
        self.assertEqual(self.shown, [])

    def test_a_name_in_a_string_is_pointed_out(self):
        self.renamed('‸hp=1\nfor k in all(split"hp,mp") do _ENV[k]=0 end', "z")
        self.request("wait")
        self.assertEqual(
            self.shown, ["'hp' is also in a string at a.p8:5, which was left as it is"]
        )

    def test_a_rename_that_would_change_the_cart_is_refused(self):
        for code, name, reason in (
            ("‸a=1 b=2", "b", "already in use"),
            ("‸a=1 local b ?a", "b", "already in use"),
            ("local ‸a ?b", "b", "already in use"),
            ("local ‸a local b ?a", "b", "already in use"),
            ("p={‸a=1} function f(_ENV) b=1 end", "b", "already in use"),
            ("‸a=1", "spr", "the console uses"),
            ("‸a=1", "end", "not a valid name"),
            ("‸cls()", "b", "the console knows it"),
            ("function ‸_draw() end", "b", "the console knows it"),
            ("function p:f() ?‸self\nend", "b", "not spelt out"),
            ("#include cantrip/platformer.lua\n?‸platformer", "b", "cannot be edited"),
            ("x=‸1", "b", "no name here"),
        ):
            self.open("a.p8", code)
            self.assertIn(reason, self.respond("rename", newName=name)["error"]["message"], code)


class ProgramSummaryTest(FeatureTest):
    def summary(self, name):
        return self.request("cantrip/program", {"textDocument": self.document(name)})["result"]

    def test_an_included_file_leads_to_its_cart(self):
        self.write_cart("game.p8", "a=1\n#include code/b.lua")
        self.write("code/b.lua", "b=2")
        summary = self.summary("code/b.lua")
        self.assertEqual(self.name_of(summary["uri"]), "game.p8")
        self.assertEqual((summary["tokens"], summary["tokenLimit"]), (6, 8192))
        self.assertFalse(summary["isTest"])

    def test_tests_are_listed_if_their_names_are_plain(self):
        self.write("a_test.lua", 'test("➡️ one",f)\n--test("no",f)\ntest("n"..1,f)\n test("two",f)')
        tests = self.summary("a_test.lua")["tests"]
        found = sorted((test["range"]["start"]["line"], test["name"]) for test in tests)
        self.assertEqual(found, [(0, "➡️ one"), (3, "two")])


class FormattingTest(FeatureTest):
    def formatted(self, code, **options):
        self.open("a.p8", code)
        edits = self.ask("formatting", options={"tabSize": 1, "insertSpaces": True, **options})
        return edited(self.texts["a.p8"], edits).removeprefix(HEADER)

    def test_indentation(self):
        code = (
            "function f()\n if (a) b() else c()\n while (a) b()\n ?a\n if a and\n  b then\n"
            "  add(t,{\n   x=1,\n  })\n  -- note\n elseif c then\n  do\n   x=1+\n    2\n  end\n"
            " else\n  repeat\n   a()\n  until b\n end\nend\n-->8\nt=\n{\n 1\n}\n__gfx__\n00"
        )
        self.assertEqual(self.formatted(re.sub(r"(?m)^ +", "", code)), code)
        self.assertEqual(self.formatted(re.sub(r"(?m)^ +(.*)", r"\t\t\t\1  ", code)), code)
        self.assertEqual(self.formatted("do\n  a()\nend", insertSpaces=False), "do\n\ta()\nend")

    def test_text_and_markers_are_left_alone(self):
        code = "x=[[ a  \n   b  \n  ]] --[[ \n   c ]]\n  -->8\ny=1"
        self.assertEqual(self.formatted(code), code)

    def test_broken_code_is_refused(self):
        self.open("a.p8", "do\na()")
        self.assertIn("has no 'end'", self.respond("formatting")["error"]["message"])
