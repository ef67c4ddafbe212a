"""Exported pages, opened from disk in a real browser."""

from __future__ import annotations

import functools
import http.server
import json
import shlex
import threading
import time
import zipfile

from pages import PageTest, chromium_only
from support.carts import ROOT, SHIPPED

# Runs before the page's own script.
SPIES = """
window.printed = [];
console.log = (line) => printed.push(line);
window.last = (word) => printed.findLast((line) => line.startsWith(word))?.slice(word.length);
window.picture = () => document.querySelector("canvas#screen, #canvas").toDataURL();
window.scene = () => document.body.dataset.scene;
window.samplesHeard = () => {
  const samples = new Float32Array(2048);
  window.analyser?.getFloatTimeDomainData(samples);
  return samples.some((sample) => Math.abs(sample) > 0.02);
};
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (next) {
  if (next === this.context.destination) connect.call(this, (window.analyser = this.context.createAnalyser()));
  return connect.call(this, next);
};
"""

# The demo, made to say where its wizard is and to remember it.
WATCHED_WIZARD = """#include wizard.p8
cartdata("watched")
local update=_update
printh("saved "..dget(0))
function _update()
 update()
 dset(0,wizard.x)
 printh("x "..wizard.x)
 if (wizard.dy<0) printh("jumped yes")
end"""

COUNT_VISITS = 'poke(0,@0+1) cstore(0,0,1) printh("visits "..@0)'
SHOW_BUTTONS = 'function _update() printh("held "..btn()) end'


def own_code(word: str) -> str:
    return "".join(f"{word}{i}={i} " for i in range(30))


def pad(index: int, *pressed: int, mapping: str = "standard", axes: tuple = (0, 0)) -> dict:
    buttons = [{"pressed": number in pressed, "value": 0} for number in range(17)]
    return {"index": index, "connected": True, "mapping": mapping, "axes": axes, "buttons": buttons}


class PlayerTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser.before_page(SPIES)

    def open(self, *words: object) -> None:
        self.cantrip("export", *words, "-o", "game.html")
        self.visit(self.folder / "game.html")

    def play(self, code: str, *more: object) -> None:
        self.open(self.write_cart("game.p8", code), *more)
        self.browser.press(" ")

    def play_again(self) -> None:
        self.visit(self.folder / "game.html")
        self.browser.press(" ")

    def last(self, word: str) -> str:
        return self.browser.wait_for(f"last('{word} ')")

    def wait_for_scene(self, scene: str) -> None:
        self.browser.wait_for(f"scene() == '{scene}'")

    def wait_for_frames(self) -> None:
        """Waits until a cart that prints on every frame has surely seen what came before."""
        self.browser.wait_for(f"printed.length > {self.browser.evaluate('printed.length') + 3}")


class Controls(PlayerTest):
    def open_wizard(self) -> None:
        wizard = self.write("wizard.p8", (ROOT / "carts/wizard.p8").read_bytes()).read_text("utf-8")
        self.open(self.write_cart("game.p8", WATCHED_WIZARD, wizard[wizard.index("__gfx__") :]))

    def test_keys_move_the_wizard_and_a_reload_finds_the_save(self) -> None:
        self.open_wizard()
        label = self.browser.evaluate("picture()")
        self.assertEqual(self.browser.evaluate("printed"), [])
        self.browser.click("#start")
        self.assertEqual(self.last("saved"), "0")
        self.browser.wait_for(f"last('x ') == 24 && picture() != '{label}'")
        before = self.browser.evaluate("picture()")
        self.browser.key("ArrowRight", down=True)
        self.browser.wait_for(f"last('x ') > 27 && picture() != '{before}'")
        self.browser.key("ArrowRight", down=False)
        self.browser.wait_for("new Set(printed.slice(-30)).size == 1")
        place = self.last("x")
        self.browser.press("z")
        self.last("jumped")
        self.play_again()
        self.assertEqual(self.last("saved"), place)

    def test_two_fingers_walk_and_jump_on_a_phone(self) -> None:
        self.browser.resize(390, 780, is_phone=True)
        self.open_wizard()
        self.browser.touch(self.browser.point("#start"))
        self.browser.touch()
        self.browser.wait_for("last('x ') == 24 && frame.clientWidth * devicePixelRatio == 6 * 128")
        self.browser.touch(self.browser.point("#pad", across=0.9), self.browser.point("#o"))
        self.browser.wait_for("last('x ') > 27 && last('jumped ')")

    def test_controllers_start_the_game_keep_their_players_and_go_by_their_mapping(self) -> None:
        def hold(*pads: object) -> None:
            self.browser.evaluate(f"pads = {json.dumps(pads)}")

        self.browser.before_page("window.pads = []; navigator.getGamepads = () => pads;")
        self.open(self.write_cart("game.p8", SHOW_BUTTONS))
        hold(None, pad(1, 0), pad(2))
        self.assertEqual(self.last("held"), "0")
        hold(None, pad(1, 1), pad(2, axes=(-1, 0.1)))
        self.browser.wait_for("last('held ') == 0x120")
        hold(None, None, pad(2, 12))
        self.browser.wait_for("last('held ') == 0x400")
        # Only in the standard layout is button 12 known to be up.
        hold(pad(0, 0, 12, mapping=""), None, pad(2))
        self.browser.wait_for("last('held ') == 0x10")

    def test_symbols_are_typed_with_alt_and_shortcuts_press_no_button(self) -> None:
        self.play("""poke(0x5f2d,1) keys="" pressed=0
            function _update()
             while (stat(30)) do local key=stat(31) if (ord(key)<128) keys..=key
             end
             pressed|=btn()&0xff printh("state "..keys.." "..pressed.." "..stat(4))
            end""")
        self.last("state")
        self.browser.press("Alt", "[")
        self.browser.press("Control", "Alt", "@")
        self.browser.evaluate("getSelection().selectAllChildren(Object.assign(notice, { innerText: 'copied' }))")
        self.browser.press("Control", "c")
        self.browser.press("Control", "v")
        self.browser.wait_for("last('state ').includes('copied')")
        self.assertEqual(self.last("state").split(), ["[@", "0", "copied"])

    @chromium_only("Firefox plays nothing without a sound device")
    def test_sound_starts_with_the_first_gesture_and_ignores_a_ringer_switch(self) -> None:
        self.browser.before_page("Object.defineProperty(navigator, 'audioSession', { value: {} })")
        self.play('function _update() if (stat(46)<0) print("\\as9i3c2e2g2")\nend')
        self.browser.wait_for("samplesHeard()")
        self.assertEqual(self.browser.evaluate("navigator.audioSession.type"), "playback")

    def test_a_hidden_tab_pauses(self) -> None:
        self.browser.before_page("Object.defineProperty(document, 'hidden', { get: () => window.away })")
        self.play("function _update60() printh(t()) end")
        self.browser.wait_for("printed.length > 5")
        updates = self.browser.evaluate("window.away = true; printed.length")
        time.sleep(0.3)
        self.assertEqual(self.browser.evaluate("window.away = false; printed.length"), updates)
        self.browser.wait_for(f"printed.length > {updates}")


class Saves(PlayerTest):
    def test_the_game_plays_where_storage_is_blocked(self) -> None:
        self.browser.before_page("Object.defineProperty(window, 'localStorage', { get() { throw 1; } })")
        self.play('cartdata("a") dset(0,dget(0)+1) if (dget(0)<3) run()\nprinth("got "..dget(0))')
        self.assertEqual(self.last("got"), "3")
        self.browser.wait_for("notice.innerText.includes('will not keep your saves')")

    def test_what_the_first_release_kept_in_the_browser_opens_and_outlasts_its_title(self) -> None:
        samples = ROOT / "tests/samples"
        self.open(samples / "carts/saver.p8")
        stored = (samples / "1.0.0/browser-storage.json").read_text()
        self.browser.evaluate(f"void Object.assign(localStorage, {stored})")
        self.play_again()
        self.assertEqual(self.last("true"), "9000 -1.5 42 7")
        cart = (samples / "carts/saver.p8").read_text().replace("-- shows what", "-- tells what")
        self.open(self.write("saver.p8", cart))
        self.browser.press(" ")
        self.assertEqual(self.last("true"), "9000 -1.5 42 7")

    def test_a_save_keeps_the_slots_that_another_tab_has_changed(self) -> None:
        self.play('cartdata("g") printh("got "..dget(0).." "..dget(1)) repeat flip() until btn(5) dset(1,5)')
        self.last("got")
        item = "localStorage['cantrip/1/cdata/g.p8d.txt']"
        self.browser.evaluate(f"{item} = btoa('2328'.padEnd(512, '0'))")
        self.browser.press("x")
        self.browser.wait_for(f"atob({item}).includes('0005')")
        self.play_again()
        self.assertEqual(self.last("got"), "9000 5")

    def test_two_games_of_one_name_do_not_share_what_they_store(self) -> None:
        second = self.write_cart("two.p8", COUNT_VISITS)
        for word, visits in (("jump", "1"), ("race", "1"), ("jump", "2")):
            self.play(own_code(word) + 'load("two")', second)
            self.assertEqual(self.last("visits"), visits)


class Endings(PlayerTest):
    def test_a_title_and_code_that_look_like_html_stay_text(self) -> None:
        hostile = "</title></script><script>window.broke=1</script><!-- &amp; {{module}} $&"
        self.play(f'-- {hostile}\nprinth("said {hostile}")')
        self.assertEqual(self.last("said"), hostile)
        self.assertEqual(self.browser.evaluate("[document.title, !window.broke]"), [hostile, True])

    def test_a_missing_cart_is_named_and_an_ended_cart_can_be_played_again(self) -> None:
        self.play('printh("began yes") load("level2")')
        self.assertIn("'level2' did not come with this game", self.browser.wait_for("problem.innerText"))
        self.wait_for_scene("ended")
        self.browser.press("Enter")
        self.browser.wait_for("printed.length == 2 && scene() == 'ended'")
        self.browser.click("#restart")
        self.browser.wait_for("printed.length == 3")

    def test_a_cart_that_is_found_under_another_name_is_not_missed(self) -> None:
        second = self.write_cart("two.p8", SHOW_BUTTONS)
        self.play('load("#other") load("two")', second)
        self.last("held")
        self.assertEqual(self.browser.evaluate("problem.textContent"), "")

    def test_a_crash_replays_from_one_file(self) -> None:
        self.play(
            """cartdata("crash") dset(0,dget(0)+1) reload(1,1,1,"data/more")
            poke(0,@0+1,@1+2) cstore(0,0,1) cstore(1,1,1,"data/more") n=0
            function _update() n+=rnd() printh("run "..dget(0))
             if (btn(5)) assert(false,n.." "..dget(0)..@0 ..@1 .." "..@0x5f85 ..stat(4)..stat(102).."!")
            end""",
            self.write_cart("data/more.p8", ""),
        )
        self.browser.wait_for("last('run ') == 1")
        self.play_again()
        self.browser.wait_for("last('run ') == 2")
        self.browser.evaluate("""pico8_gpio[5] = 77;
            dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData: () => "a #b" } }))""")
        self.browser.press("x")
        message = self.browser.wait_for("window.message?.innerText").splitlines()[0]
        self.assertRegex(message, r"^game.p8:7: .*[\d.]+ 224 77a #b!")

        self.browser.click("#report")
        self.assertIn(self.browser.evaluate("picture()").encode(), self.downloaded("game-crash.input"))
        command = shlex.split(self.browser.evaluate("command.innerText"))
        self.assertIn(message, self.cantrip(*command[1:], "--headless", status=1).stderr)

    def test_an_errors_buttons_are_in_view_on_a_phone(self) -> None:
        self.play('function f(n) if (n==0) assert(false,"' + "long " * 200 + '")\n f(n-1) end f(30)')
        self.wait_for_scene("error")
        self.browser.evaluate("document.body.classList.add('touch')")
        for size in ((320, 568), (568, 320)):
            self.browser.resize(*size, is_phone=True)
            self.browser.wait_for(f"innerWidth == {size[0]}")
            for name in ("report", "again"):
                x, y = self.browser.point(f"#{name}", down=0.9).values()
                self.assertEqual(self.browser.evaluate(f"document.elementFromPoint({x}, {y})?.id"), name)


class Library(PlayerTest):
    def setUp(self) -> None:
        super().setUp()
        self.open(self.write_cart("shelf/game.p8", f"-- shipped\n{SHOW_BUTTONS}"), "--library")

    def start_dropped(self, title: str) -> None:
        self.browser.wait_for(f"scene() == 'label' && document.title == '{title}'")
        self.browser.click("#start")

    def test_it_offers_each_of_its_carts(self) -> None:
        self.open(*SHIPPED, "--library")
        titles = self.browser.evaluate("[...shelf.children].map((choice) => choice.innerText)")
        self.assertEqual(len(set(titles)), len(SHIPPED))

    def test_the_keyboard_and_the_browsers_back_return_to_the_list(self) -> None:
        self.browser.press("Tab")
        self.browser.press("Enter")
        self.last("held")
        self.browser.press("Escape")
        self.wait_for_scene("library")
        self.browser.press("Enter")
        self.wait_for_scene("playing")
        self.browser.evaluate("history.back()")
        self.wait_for_scene("library")
        self.browser.evaluate("history.forward()")
        self.wait_for_frames()
        self.browser.click("#back")
        self.wait_for_scene("library")

    def write_project(self) -> list:
        return [
            self.write_cart("quest/src/a_level.p8", '#include ../lib/part.lua\nprinth("from "..part)'),
            self.write("quest/lib/part.lua", 'part="part"'),
            self.write_cart("quest/src/quest.p8", 'load("a_level")'),
        ]

    def test_a_game_is_played_from_its_loose_files_or_from_a_zip(self) -> None:
        files = self.write_project()
        with zipfile.ZipFile(self.folder / "quest.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for file in files:
                archive.write(file, file.relative_to(self.folder))
        for count, picked in enumerate((files, [self.folder / "quest.zip"]), start=1):
            self.browser.pick("#picker", *picked)
            self.start_dropped("quest")
            self.browser.wait_for(f"printed.length == {count} && last('from ') == 'part'")

    def test_a_game_is_played_from_its_folder_and_can_start_with_another_cart(self) -> None:
        self.write_project()
        self.browser.drop(self.folder / "quest")
        self.browser.wait_for("document.title == 'quest'")
        self.browser.evaluate("first.focus()")
        self.browser.press("ArrowUp")
        self.start_dropped("a_level")
        self.assertEqual(self.last("from"), "part")

    def test_a_drop_sees_no_other_games_files_and_a_wrong_one_ends_nothing(self) -> None:
        part = self.write("part.lua", 'function _update() printh("from part") end')
        self.browser.drop(part, self.write_cart("game.p8", "#include part.lua"))
        self.start_dropped("game")
        self.last("from")
        for file, reason in (
            (self.write_cart("other.p8", "#include part.lua"), "did not come with the cart"),
            (self.write("notes.txt", "no cart"), "notes.txt: not a cart"),
            (self.write_cart("broken.p8", "if x then"), "broken.p8:"),
        ):
            self.browser.drop(file)
            self.browser.wait_for(f"notice.innerText.includes('{reason}')")
            self.wait_for_frames()
        self.browser.press("Escape")
        self.browser.click("#shelf button")
        self.last("held")


class PageInterface(PlayerTest):
    ECHO = """extcmd("set_title","my <b>")
        function _update() poke(0x5fff,@0x5f80+1) printh("held "..btn()) printh("domain "..type(stat(102))..stat(102)) end"""

    def check_interface(self, domain: str) -> None:
        self.assertEqual(self.last("domain"), f"string{domain}")
        self.assertEqual(self.browser.evaluate("document.title"), "my <b>")
        self.browser.evaluate("pico8_gpio[0] = 41; pico8_buttons[0] = 16; pico8_buttons[1] = 1")
        self.browser.wait_for("pico8_gpio[127] == 42 && last('held ') == 0x110")

    def test_an_export_has_pins_and_buttons(self) -> None:
        self.play(self.ECHO)
        self.check_interface("")

    def test_a_template_holds_the_game_and_may_use_the_network(self) -> None:
        self.write("score.txt", "9000")
        page = self.write("page.html", """<!doctype html><link rel="icon" href="##label_file##">
            <canvas id="canvas"></canvas><input id="field">
            <script>
            var pico8_gpio = Array(128), pico8_buttons = [0, 0], Module = { canvas };
            document.body.append(Object.assign(document.createElement("script"), { src: '##js_file##' }));
            fetch("score.txt").then((reply) => reply.text()).then((text) => (window.score = text));
            </script>""")
        self.cantrip("export", self.write_cart("game.p8", self.ECHO), "--template", page, "-o", "game.html")

        class Quiet(http.server.SimpleHTTPRequestHandler):
            def log_message(self, *_: object) -> None: ...

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=self.folder))
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        site = f"http://127.0.0.1:{server.server_port}/"
        self.allowed_requests.add(site)
        self.visit(site + "game.html", ready="window.score == 9000")
        self.check_interface("127.0.0.1")

        self.browser.click("#field")
        self.browser.type("zx")
        self.assertEqual(self.browser.evaluate("field.value"), "zx")
        self.browser.evaluate("Module.pico8SetPaused(true)")
        self.browser.wait_for("pico8_state.is_paused")

    def test_a_template_needs_only_the_script_and_shows_errors(self) -> None:
        page = self.write("page.html", '<script src="##js_file##"></script>'.encode("utf-16"))
        cart = self.write_cart("game.p8", 'assert(false,"★ <i>")')
        self.cantrip("export", cart, "--template", page, "-o", "game.html")
        self.visit(self.folder / "game.html", ready="window.report")
        self.assertIn("★ <i>", self.browser.evaluate("message.innerText"))
