"""Where a test starts, what it can replace, and files with many tests."""

from support.program import ProgramTest


class Start(ProgramTest):
    def assert_starts_at(self, frame, code):
        self.write_cart("game.p8", f"n=0 {code} while true do n+=1 flip() end")
        self.write("a_test.lua", f'cart("game.p8") test("it",function() expect(n,{frame}) end)')
        self.cantrip("test")

    def test_only_code_counts_as_a_callback(self):
        for code in ("", "-- no _update here\n", "s='_draw'", "function foe_update() end", "t={} t._init=1"):
            with self.subTest(code):
                self.assert_starts_at(1, code)

    def test_a_cart_that_flips_before_its_callbacks_is_run_on(self):
        for name in ("_update", "_ENV._update", "_ENV['_update']"):
            self.write_cart("game.p8", f"flip() flip() ready=true {name}=function() end")
            self.write("a_test.lua", 'cart("game.p8") test("it",function() expect(ready) end)')
            self.cantrip("test")


class Replacing(ProgramTest):
    def test_any_function_of_the_api_can_be_replaced(self):
        use = "function use() poke(0,1) return {mget(0,0),flr(1.5),abs(-1),max(1,2),@0} end"
        self.write_cart("game.p8", use + " function _update() if (go) load('next') end")
        self.write_cart("next.p8", use + " function _update() end")
        replace = "mget=nine function flr() return 9 end abs=nine cart.max=nine poke=nine expect(use(),{9,9,9,9,0})"
        self.write(
            "a_test.lua",
            f"""cart("game.p8") local function nine() return 9 end
            test("here",function() {replace} end)
            test("after load",function() go=true frames(30) expect(go,nil) {replace} end)
            test("not replaced",function() expect(use(),{{0,1,1,2,1}}) end)""",
        )
        self.cantrip("test")


class ManyTests(ProgramTest):
    def test_each_runs_its_own_body_and_fails_on_its_own_line(self):
        def flat(prefix):
            return "".join(f'-- a\ntest("{prefix}{i}",function()\n say("{prefix}{i}")\nend)\n' for i in range(100))

        self.write("more.lua", flat("c"))
        text = (
            "local function say(name) expect(late) expect(nil,name) end\n"
            + flat("a")
            + 'for i=0,149 do\n test("b"..i,function() say("b"..i) end)\nend\n'
            + 'test("x",function() say("x") end) test("y",function() say("y") end)\n'
            + 'for s in all{"p","q"} do test(s,function() say(s) end) end\n'
            + "#include more.lua\n"
            + flat("d")
            + "before_each(function() late=true end)\n"
        )
        self.write("a_test.lua", text)
        reports = self.cantrip("test", status=1).stdout.split("FAIL a_test.lua: ")[1:]
        self.assertEqual(len(reports), 454)
        for report in reports:
            name = report.split("\n")[0]
            self.assertIn(f'a_test.lua:1: expected "{name}", found nil', report)
            if name[0] in "acd":
                file, code = ("more.lua", flat("c")) if name[0] == "c" else ("a_test.lua", text)
                line = code.split("\n").index(f' say("{name}")') + 1
                self.assertIn(f"{file}:{line}\n", report)

    def test_a_test_does_not_declare_all_the_others(self):
        # A function is shown with a serial number, which counts the objects made before it.
        probe = 'test("probe",function() printh(tostr(function() end,1)) end)\n'
        serials = []
        for count in (200, 2000):
            flat = "".join(f'test("t{i}",function() end)\n' for i in range(count))
            self.write("a_test.lua", f'{probe}{flat}for i=1,{count} do test("l"..i,function() end) end')
            serials.append(self.cantrip("test", "--filter", "probe", "--verbose").stdout)
        self.assertIn("function", serials[0])
        self.assertEqual(serials[0], serials[1])
