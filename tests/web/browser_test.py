"""Exported pages, opened from disk in a real Chromium."""

from __future__ import annotations

import json
import shlex
import tempfile
import time
from pathlib import Path

from chromium import PATIENCE, Chromium
from support.carts import ROOT, SHIPPED
from support.program import ProgramTest

# Runs before the page's own script.
SPIES = """
window.printed = [];
console.log = (line) => printed.push(line);
window.last = (word) => printed.findLast((line) => line.startsWith(word))?.slice(word.length);
window.picture = () => document.getElementById("screen").toDataURL();
window.samplesHeard = () => {
  const samples = new Float32Array(2048);
  window.analyser?.getFloatTimeDomainData(samples);
  return samples.some((sample) => Math.abs(sample) > 0.02);
};
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (destination) {
  window.source = this;
  connect.call(this, (window.analyser = this.context.createAnalyser()));
  return connect.call(this, destination);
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


class BrowserTest(ProgramTest):
    browser: Chromium

    @classmethod
    def setUpClass(cls) -> None:
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        cls.browser = Chromium(Path(profile.name))
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        super().setUp()
        self.context = self.browser.new_tab()
        self.addCleanup(
            self.browser.call, "Target.disposeBrowserContext", browserContextId=self.context
        )
        self.before_page(SPIES)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        urls = {sent["request"]["url"] for sent in self.browser.seen("Network.requestWillBeSent")}
        outside = {url for url in urls if not url.startswith(("data:", "blob:"))}
        self.assertEqual(outside, {(self.folder / "game.html").as_uri()})

    def before_page(self, script: str) -> None:
        self.browser.call("Page.addScriptToEvaluateOnNewDocument", source=script)

    def open(self, *words: object) -> None:
        self.cantrip("export", *words, "-o", "game.html")
        self.browser.visit(self.folder / "game.html")

    def play(self, code: str, *more: object) -> None:
        self.open(self.write_cart("game.p8", code), *more)
        self.browser.tap_key("Space")

    def play_again(self) -> None:
        self.browser.visit(self.folder / "game.html")
        self.browser.tap_key("Space")

    def open_wizard(self) -> None:
        wizard = self.write("wizard.p8", (ROOT / "carts/wizard.p8").read_bytes()).read_text("utf-8")
        self.open(self.write_cart("game.p8", WATCHED_WIZARD, wizard[wizard.index("__gfx__") :]))

    def test_keys_move_the_wizard_and_a_reload_finds_the_save(self) -> None:
        self.open_wizard()
        label = self.browser.evaluate("picture()")
        self.assertEqual(self.browser.evaluate("printed"), [])
        self.browser.click("#start")
        self.assertEqual(self.browser.wait_for("last('saved ')"), "0")
        self.browser.wait_for(f"last('x ') == 24 && picture() != '{label}'")
        before = self.browser.evaluate("picture()")
        self.browser.key("ArrowRight", down=True)
        self.browser.wait_for(f"last('x ') > 27 && picture() != '{before}'")
        self.browser.key("ArrowRight", down=False)
        self.browser.wait_for("new Set(printed.slice(-30)).size == 1")
        place = self.browser.evaluate("last('x ')")
        self.browser.tap_key("KeyZ")
        self.browser.wait_for("last('jumped ')")
        self.play_again()
        self.assertEqual(self.browser.wait_for("last('saved ')"), place)

    def test_two_fingers_walk_and_jump_on_a_phone(self) -> None:
        self.browser.become_phone()
        self.open_wizard()
        self.assertEqual(self.browser.evaluate("screen.width"), 390)
        side = self.browser.evaluate("frame.clientWidth * devicePixelRatio")
        self.assertEqual(side, 6 * 128)
        self.browser.touch(self.browser.point("#start"))
        self.browser.touch()
        self.browser.wait_for("last('x ') == 24")
        self.browser.touch(self.browser.point("#pad", across=0.9), self.browser.point("#o"))
        self.browser.wait_for("last('x ') > 27 && last('jumped ')")

    def test_controllers_start_the_game_and_are_given_to_players_in_order(self) -> None:
        self.before_page("window.pads = []; navigator.getGamepads = () => (window.polled = pads);")
        self.open(self.write_cart("game.p8", 'function _update() printh("held "..btn()) end'))
        # Only a press that the page sees begin starts the game.
        self.browser.wait_for("Boolean(window.polled)")
        pads = [None, {"axes": [0, 0], "buttons": [{"pressed": True}]}]
        pads.append({"axes": [-1, 0.1], "buttons": []})
        self.browser.evaluate(f"pads = {json.dumps(pads)}")
        self.browser.wait_for("last('held ') == 0x110")

    def test_sound_starts_with_the_first_gesture(self) -> None:
        self.play('function _update() if (stat(46)<0) print("\\as9i3c2e2g2")\nend')
        self.browser.wait_for("samplesHeard()")
        self.assertEqual(self.browser.evaluate("source.constructor.name"), "AudioWorkletNode")

    def test_sound_plays_without_worklets(self) -> None:
        self.before_page("delete BaseAudioContext.prototype.audioWorklet")
        self.play('function _update() if (stat(46)<0) print("\\as9i3c2e2g2")\nend')
        self.browser.wait_for("samplesHeard()")

    def test_a_hidden_tab_pauses(self) -> None:
        self.before_page("Object.defineProperty(document, 'hidden', { get: () => window.away })")
        self.play("function _update60() printh(t()) end")
        self.browser.wait_for("printed.length > 5")
        updates = self.browser.evaluate("window.away = true; printed.length")
        time.sleep(0.3)
        self.assertEqual(self.browser.evaluate("window.away = false; printed.length"), updates)
        self.browser.wait_for(f"printed.length > {updates}")

    def test_the_game_plays_where_storage_is_blocked(self) -> None:
        self.before_page("Object.defineProperty(window, 'localStorage', { get() { throw 1; } })")
        self.play('cartdata("a") dset(0,dget(0)+1) if (dget(0)<3) run()\nprinth("got "..dget(0))')
        self.assertEqual(self.browser.wait_for("last('got ')"), "3")
        self.browser.wait_for("notice.innerText.includes('will not keep your saves')")

    def test_bundled_carts_load_and_what_they_store_lasts(self) -> None:
        second = self.write_cart("two.p8", 'poke(0,@0+1) cstore(0,0,1) printh("visits "..@0)')
        self.play('load("two")', second)
        self.assertEqual(self.browser.wait_for("last('visits ')"), "1")
        self.play_again()
        self.assertEqual(self.browser.wait_for("last('visits ')"), "2")

    def test_what_the_first_release_kept_in_the_browser_opens(self) -> None:
        samples = ROOT / "tests/samples"
        self.open(samples / "carts/saver.p8")
        stored = (samples / "1.0.0/browser-storage.json").read_text()
        self.browser.evaluate(f"void Object.assign(localStorage, {stored})")
        # The second visit reads the overlay that the first has brought up to date.
        for _ in range(2):
            self.play_again()
            self.assertEqual(self.browser.wait_for("last('true ')"), "9000 -1.5 42 7")

    def test_a_save_keeps_the_slots_that_another_tab_has_changed(self) -> None:
        self.play('cartdata("g") printh("got "..dget(0).." "..dget(1)) repeat flip() until btn(5) dset(1,5)')
        self.browser.wait_for("last('got ')")
        item = "localStorage['cantrip/1/cdata/g.p8d.txt']"
        self.browser.evaluate(f"{item} = btoa('2328'.padEnd(512, '0'))")
        self.browser.tap_key("KeyX")
        self.browser.wait_for(f"atob({item}).includes('0005')")
        self.play_again()
        self.assertEqual(self.browser.wait_for("last('got ')"), "9000 5")

    def test_two_games_of_one_name_do_not_share_what_they_store(self) -> None:
        for word, visits in (("jump", "1"), ("race", "1"), ("jump", "2")):
            code = "".join(f"{word}{i}={i} " for i in range(30))
            self.play(code + 'poke(0,@0+1) cstore(0,0,1) printh("visits "..@0)')
            self.assertEqual(self.browser.wait_for("last('visits ')"), visits)

    def test_a_title_and_code_that_look_like_html_stay_text(self) -> None:
        hostile = "</title></script><script>window.broke=1</script><!-- &amp; {{module}} $&"
        self.play(f'-- {hostile}\nprinth("said {hostile}")')
        self.assertEqual(self.browser.wait_for("last('said ')"), hostile)
        self.assertEqual(self.browser.evaluate("[document.title, !window.broke]"), [hostile, True])

    def test_a_crash_replays_from_what_the_page_offers(self) -> None:
        self.play("""cartdata("crash") dset(0,dget(0)+1) n=0 printh("run "..dget(0))
            function _update() n+=rnd() if (btn(5)) assert(false,"at "..n.." on run "..dget(0))
            end""")
        self.browser.wait_for("last('run ') == 1")
        self.play_again()
        self.browser.wait_for("last('run ') == 2")
        self.browser.tap_key("KeyX")
        message = self.browser.wait_for("message.innerText").splitlines()[0]
        self.assertRegex(message, r"^game.p8:5: .*at [\d.]+ on run 2")

        where = {"downloadPath": str(self.folder), "browserContextId": self.context}
        self.browser.call("Browser.setDownloadBehavior", behavior="allow", **where)
        for link, name in (("first", "game.input"), ("last", "crash.p8d.txt")):
            self.browser.click(f"#downloads a:{link}-child")
            deadline = time.monotonic() + PATIENCE
            while name not in self.files() or not self.read(name):
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.03)
        self.write("replay/cdata/crash.p8d.txt", self.read("crash.p8d.txt"))
        command = shlex.split(self.browser.evaluate("command.innerText").splitlines()[-1])
        self.assertIn(message, self.cantrip(*command[1:], "--headless", status=1).stderr)

    def test_the_library_offers_its_carts_and_takes_others(self) -> None:
        self.open(*SHIPPED, "--library")
        titles = self.browser.evaluate("[...shelf.children].map((choice) => choice.innerText)")
        self.assertEqual(len(set(titles)), len(SHIPPED))
        self.browser.click("#shelf button")
        self.browser.wait_for("document.body.dataset.scene == 'playing'")
        self.browser.click("#back")

        files = [self.write("part.lua", 'printh("from part")')]
        files.append(self.write_cart("dropped.p8", "#include part.lua"))
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.browser.call("Input.dispatchDragEvent", type=kind, x=99, y=99, data=data)
        self.browser.wait_for("document.title == 'dropped'")
        self.browser.click("#start")
        self.browser.wait_for("last('from ') == 'part'")

        picker = self.browser.call("Runtime.evaluate", expression="picker")["result"]["objectId"]
        notes = str(self.write("notes.txt", "no cart"))
        self.browser.call("DOM.setFileInputFiles", files=[notes], objectId=picker)
        self.assertIn("notes.txt: not a cart", self.browser.wait_for("message.innerText"))
