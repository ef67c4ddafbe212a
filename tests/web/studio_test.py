"""studio.html, opened from disk in a real browser."""

from __future__ import annotations

import json
import os
import zipfile
from pathlib import Path

from pages import PageTest, chromium_only
from support.carts import ROOT

PAGE = Path(os.environ["CANTRIP"]).with_name("studio.html")
SAMPLES = ROOT / "tests" / "samples" / "1.1.0"

# Runs before the page's own script.
SPIES = """
window.text = (id) => document.getElementById(id).innerText;
window.code = () => document.querySelector("#editors > :not([hidden]) .cm-content").innerText;
window.colourAt = (x, y) => "#" + [...document.getElementById("screen").getContext("2d").getImageData(x, y, 1, 1).data]
  .slice(0, 3).map((byte) => byte.toString(16).padStart(2, "0")).join("");
window.confirm = () => true;
"""
NAVY, GREEN, RED = "#1d2b53", "#008751", "#ff004d"

COUNTER = """n=0
function _update()
 n+=1
end
function _draw()
 cls(1)
 rectfill(0,0,9,9,8)
end"""


class StudioTest(PageTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser.resize(1366, 768)
        self.open()

    def open(self, fragment: str = "") -> None:
        self.browser.before_page(SPIES)
        self.browser.navigate("about:blank")
        self.browser.wait_for("location.href == 'about:blank'")
        self.visit(PAGE.as_uri() + fragment)

    def wait_for(self, expression: str):
        return self.browser.wait_for(expression)

    def wait_for_text(self, element: str, text: str) -> None:
        self.wait_for(f"document.getElementById({element!r}).textContent.includes({json.dumps(text)})")

    def wait_for_colour(self, colour: str, x: int = 127, y: int = 127) -> None:
        self.wait_for(f"colourAt({x},{y}) == {colour!r}")

    def open_files(self, *files: Path) -> None:
        self.browser.pick("#files-picker", *files)
        self.wait_for_text("keeping", "Saved")

    def open_cart(self, code: str = COUNTER) -> None:
        self.open_files(self.write_cart("game.p8", code))

    def append(self, code: str) -> None:
        self.browser.press("Control", "5")
        self.browser.press("Control", "End")
        self.browser.type("\n" + code)

    def ask(self, line: str) -> str:
        self.browser.click("[data-page=debugger]")
        self.browser.click("#prompt-line")
        self.browser.type(f"'<'..tostr({line})..'>'\n")
        last = "document.getElementById('transcript').lastChild?.textContent"
        return self.wait_for(f"{last}?.match(/^\"<(.*)>\"$/)")[1]

    def download(self, button: str, name: str) -> bytes:
        if not self.browser.evaluate("document.getElementById('share').open"):
            self.browser.click("#open-share")
        self.browser.click(button)
        return self.downloaded(name)

    def project_names(self) -> list[str]:
        self.open()
        self.wait_for("document.querySelector('#projects li') != null")
        return self.browser.evaluate("[...document.querySelectorAll('#projects strong')].map((it) => it.textContent)")


class Writing(StudioTest):
    def test_the_page_is_under_4_mb(self) -> None:
        self.assertLess(PAGE.stat().st_size, 4_000_000)

    def test_a_change_is_swapped_in_and_kept(self) -> None:
        self.browser.press("Enter")
        self.wait_for_colour(NAVY)
        self.assertIn("Draw", self.browser.evaluate("text('tutorial')"))
        self.browser.press("Control", "e")
        self.browser.key("ArrowRight", down=True)
        self.wait_for_colour(NAVY, 64, 64)
        self.browser.key("ArrowRight", down=False)
        self.append("function _draw() cls(3) end")
        self.wait_for_colour(GREEN)
        self.assertGreater(int(self.ask("player.x")), 64)
        self.wait_for_text("keeping", "Saved")
        self.open(self.browser.evaluate("location.hash"))
        self.wait_for_colour(GREEN)

    def test_a_change_is_not_called_saved_until_it_is(self) -> None:
        self.open_cart()
        typed = "document.execCommand('insertText', false, 'a=1 '); new Promise(setTimeout).then(() => text('keeping'))"
        self.assertEqual(self.browser.evaluate(typed), "Saving…")

    def test_the_tutorial_comes_back_after_the_prompt(self) -> None:
        self.browser.press("Enter")
        self.wait_for_colour(NAVY)
        self.browser.press("Control", "e")
        self.browser.press("Escape")
        self.wait_for("document.activeElement.id == 'prompt-line'")
        self.browser.press("Escape")
        self.wait_for("!document.getElementById('tutorial').hidden")

    def test_an_error_marks_its_line_and_the_fix_goes_on(self) -> None:
        self.open_cart()
        self.append("function _draw() cls(3) playr.x=1 end")
        self.wait_for_text("error", "game.p8:12: ")
        self.assertIn("playr", self.wait_for("document.querySelector('.error-line')?.textContent"))
        self.browser.type("\nplayr={}")
        self.wait_for("document.getElementById('error').hidden")
        self.wait_for_colour(GREEN)

    def test_the_language_server_completes_and_warns(self) -> None:
        self.open_cart()
        self.append("circf")
        self.wait_for("document.querySelector('.cm-tooltip-autocomplete')?.textContent.includes('circfill')")
        self.browser.type("ill(nope,1)")
        self.assertEqual(self.wait_for("document.querySelector('.cm-lintRange-warning')?.textContent"), "nope")
        self.append("spr(1)")
        self.browser.mouse(self.browser.point(".cm-line:last-child span"))
        self.wait_for("document.querySelector('.cm-tooltip img')?.naturalWidth > 0")

    def test_the_lines_above_a_carts_code_are_out_of_the_way(self) -> None:
        self.open_cart("function _draw() cls(8) end")
        self.browser.press("Control", "f")
        self.browser.type("8")
        self.browser.click(".cm-search [name=replace]")
        self.browser.type("3")
        self.browser.click(".cm-search [name=replaceAll]")
        self.wait_for_colour(GREEN)
        self.browser.press("Control", "5")
        self.browser.press("Control", "a")
        self.browser.evaluate("document.execCommand('insertText', false, 'function _draw()\\ncls(1) end')")
        self.wait_for_colour(NAVY)

    def test_code_that_a_cart_cannot_hold_is_reported_and_a_pasted_cart_opens(self) -> None:
        self.open_cart()
        self.append("__gfx__")
        self.wait_for_text("warning", "starts a section")
        self.browser.type("=1")
        self.wait_for_text("keeping", "Saved")
        self.assertFalse(self.browser.evaluate("document.getElementById('message').open"))
        self.browser.evaluate("""{
          const paste = new Event("paste", { bubbles: true, cancelable: true });
          paste.clipboardData = { getData: () => "pico-8 cartridge\\n__lua__\\ncls(3)\\n__gfx__\\n77\\n" };
          document.activeElement.dispatchEvent(paste);
        }""")
        self.wait_for_colour(GREEN)
        self.wait_for_text("keeping", "Saved")
        self.assertEqual(self.project_names(), ["pasted", "game"])

    def test_a_definition_and_an_error_lead_to_other_files_and_carts(self) -> None:
        self.open_files(
            self.write_cart("main.p8", '#include lib.lua\nfunction _update() if (btn(4)) load"two"\nend\ngreen()'),
            self.write("lib.lua", "function green() cls(3) end"),
            self.write_cart("two.p8", "nothing.x=1"),
        )
        self.browser.press("Control", "End")
        self.browser.press("Home")
        self.browser.press("F12")
        self.wait_for("document.activeElement.textContent == 'function green() cls(3) end'")
        self.browser.press("Control", "e")
        self.browser.key("z", down=True)
        self.wait_for_text("error", "two.p8:4: ")
        self.browser.key("z", down=False)
        self.browser.click("#error")
        self.wait_for("document.activeElement.textContent == 'nothing.x=1'")

    def test_files_are_added_beside_the_cart_and_deleted(self) -> None:
        with zipfile.ZipFile(self.folder / "work.zip", "w") as archive:
            archive.writestr("carts/main.p8", "pico-8 cartridge\n__lua__\nfunction _draw() cls(1) end\n")
            archive.writestr("notes.txt", "")
        self.open_files(self.folder / "work.zip")
        tabs = "[...document.getElementById('file-tabs').children].map((tab) => tab.textContent).join()"
        self.append("#include fo")
        self.wait_for(f"{tabs} == 'carts/main.p8,carts/fo'")
        self.browser.type("es.lua")
        self.wait_for(f"{tabs} == 'carts/main.p8,carts/foes.lua'")
        self.browser.evaluate("window.prompt = () => 'spare'; 0")
        self.browser.click("#add-file")
        self.wait_for(f"{tabs} == 'carts/main.p8,carts/foes.lua,carts/spare.lua'")
        self.browser.click("#remove-file")
        self.wait_for(f"{tabs} == 'carts/main.p8,carts/foes.lua' && code().includes('cls')")

    def test_art_is_drawn_and_downloaded_in_each_form(self) -> None:
        self.open_cart("function _draw() cls() spr(1) end")
        self.browser.press("Control", "1")
        self.wait_for("document.getElementById('stage').classList.contains('art')")
        point = self.browser.point("#screen", 5 / 128, 15 / 128)
        self.browser.mouse(point, down=True)
        self.browser.mouse(point, down=False)
        # The editor takes a few steps to see the click and its end.
        for _ in range(12):
            self.browser.evaluate("new Promise(requestAnimationFrame)")
        self.browser.press("Control", "e")
        self.wait_for_colour("#fff1e8", 0, 0)
        (self.folder / "game.p8").unlink()
        self.assertIn(b"__gfx__\n000000007", self.download("[data-form='.p8']", "game.p8"))
        self.download("[data-form='.p8.png']", "game.p8.png")
        self.cantrip("convert", "game.p8.png", "back.p8")
        self.assertIn(b"__gfx__\n000000007", self.read("back.p8"))
        self.download("#download-zip", "game.zip")
        self.assertEqual(zipfile.ZipFile(self.folder / "game.zip").namelist(), ["game.p8"])
        self.assertLess(len(self.download("[data-form='.html']", "game.html")), 1_000_000)
        self.visit(self.folder / "game.html")
        self.browser.press("z")
        self.wait_for_colour("#fff1e8", 0, 0)

    def test_check_minify_and_tests(self) -> None:
        test = 'cart"game.p8" test("counts",function() frames(3) expect(n,3) end)\n'
        test += 'test("fails",function() frames(2) expect(n,9) end)'
        self.open_files(self.write_cart("game.p8", COUNTER), self.write("game_test.lua", test))
        self.browser.click("#check")
        self.wait_for_text("output-lines", "tokens")
        self.browser.click("#test")
        self.wait_for_text("output-lines", "1 passed, 1 failed")
        self.browser.click("#output-lines > button")
        self.wait_for("document.getElementById('debugger').classList.contains('stopped')")
        self.assertEqual(self.ask("n"), "2")
        (self.folder / "game.p8").unlink()
        self.assertNotIn(b"\n cls", self.download("[data-minify]", "game.p8"))

    def test_the_debugger_stops_steps_back_and_finds_a_pixel(self) -> None:
        self.open_cart()
        self.wait_for_colour(NAVY)
        self.browser.press("ArrowDown")
        self.browser.press("ArrowDown")
        self.browser.press("F9")
        statement = "document.querySelector('.statement')?.textContent"
        self.wait_for(f"{statement} == 'n+=1'")
        before = int(self.ask("n"))
        self.browser.press("F8")
        self.wait_for(f"{statement} == 'end'")
        self.assertEqual(int(self.ask("n")), before + 1)
        self.browser.press("Control", "F8")
        self.wait_for(f"{statement} == 'n+=1'")
        self.assertEqual(int(self.ask("n")), before)
        point = self.browser.point("#screen", 0.02, 0.02)
        self.browser.mouse(point, down=True)
        self.browser.mouse(point, down=False)
        self.wait_for(f"{statement} == 'rectfill(0,0,9,9,8)'")


class Keeping(StudioTest):
    def test_projects_are_renamed_and_deleted(self) -> None:
        self.open_cart()
        self.assertEqual(self.project_names(), ["game"])
        self.open_cart()
        self.assertEqual(self.project_names(), ["game 2", "game"])
        self.browser.click("[aria-label^=Delete]")
        self.wait_for("document.querySelectorAll('#projects li').length == 1")
        self.browser.evaluate("window.prompt = () => '<b>maze'")
        self.browser.click("[aria-label^=Rename]")
        self.wait_for_text("projects", "<b>maze")
        self.browser.click("[aria-label^=Delete]")
        self.wait_for("document.getElementById('your-projects').hidden")

    def test_a_zip_is_opened_and_a_wrong_file_changes_nothing(self) -> None:
        with zipfile.ZipFile(self.folder / "work.zip", "w") as archive:
            archive.writestr("work/carts/main.p8", "pico-8 cartridge\r\n__lua__\r\n#include ../lib/.draw.lua\r\n")
            archive.writestr("work/lib/.draw.lua", "\ufefffunction _draw() cls(3) end\r\n")
        self.open_files(self.folder / "work.zip")
        self.wait_for_colour(GREEN)
        self.browser.pick("#files-picker", self.write("photo.p8.png", "not a picture"))
        self.wait_for_text("message-text", "photo.p8.png: ")
        self.assertEqual(self.browser.evaluate("code().trim()"), "function _draw() cls(3) end")

    def test_a_link_opens_a_copy_whose_text_stays_text(self) -> None:
        self.open_cart('-- <img src=x onerror="window.ran=1">\nfunction _draw() cls(3) end printh"<b>hi</b>"')
        self.browser.click("#open-share")
        self.browser.click("#make-link")
        link = self.wait_for("document.getElementById('link').value")
        self.open(link[link.index("#") :])
        self.wait_for_colour(GREEN)
        self.wait_for_text("output-lines", "<b>hi</b>")
        self.assertIsNone(self.browser.evaluate("window.ran"))
        self.assertEqual(self.project_names(), ["game"])
        self.open(link[link.index("#") :])
        self.append("function _draw() cls(8) end")
        self.wait_for_text("keeping", "Saved")
        self.assertEqual(self.project_names(), ["game 2", "game"])
        self.browser.click("#projects li:last-child .project")
        self.wait_for_colour(GREEN)
        self.open(link[link.index("#") : -20])
        self.wait_for_text("message-text", "damaged")

    def test_another_tab_is_followed_and_a_clash_makes_a_copy(self) -> None:
        self.open_cart()
        fragment = self.wait_for("location.hash")
        first = self.browser.new_tab()
        self.open(fragment)
        self.append("a=1")
        self.wait_for_text("keeping", "Saved")
        second = self.browser.use_tab(first)
        self.wait_for("code().includes('a=1')")
        self.browser.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
        self.append("b=2")
        self.wait_for_text("keeping", "Saved")
        self.browser.use_tab(second)
        self.append("c=3")
        self.wait_for_text("message-text", "game (copy)")
        self.assertEqual(self.project_names(), ["game (copy)", "game"])

    def test_full_storage_is_reported_until_there_is_room(self) -> None:
        self.open_cart()
        self.browser.evaluate(
            "window.put = IDBObjectStore.prototype.put;"
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0"
        )
        self.append("a=1")
        self.wait_for_text("warning", "storage is full")
        self.browser.evaluate("IDBObjectStore.prototype.put = put; 0")
        self.wait_for_text("keeping", "Saved")
        self.open(self.browser.evaluate("location.hash"))
        self.wait_for("code().includes('a=1')")

    def test_blocked_storage_is_reported_and_work_can_be_downloaded(self) -> None:
        self.browser.before_page("IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError'); };")
        self.open()
        self.wait_for_text("projects", "storage is blocked")
        self.browser.click("#templates button")
        self.wait_for_text("warning", "not saved")
        self.assertIn(b"move_gem", self.download("[data-form='.p8']", "game.p8"))

    @chromium_only("Firefox's driver cannot drop files")
    def test_a_dropped_folder_is_opened(self) -> None:
        self.cantrip("new", "jam")
        self.browser.drop(self.folder / "jam")
        self.wait_for_colour(NAVY)
        self.assertIn("main_test.lua", self.browser.evaluate("text('file-tabs')"))

    def test_the_samples_of_version_1_open(self) -> None:
        self.open((SAMPLES / "studio-link.txt").read_text().strip())
        self.wait_for_colour(GREEN)
        self.browser.evaluate(f"""new Promise((done) => {{
          const stores = JSON.parse({json.dumps((SAMPLES / "studio-storage.json").read_text())},
            (_key, value) => value.bytes ? new TextEncoder().encode(value.bytes) : value);
          indexedDB.open("cantrip-studio").onsuccess = ({{ target }}) => {{
            const writing = target.result.transaction(["projects", "saves"], "readwrite");
            for (const project of stores.projects) writing.objectStore("projects").put(project);
            for (const [id, files] of Object.entries(stores.saves)) writing.objectStore("saves").put(files, id);
            writing.oncomplete = () => done();
          }};
        }})""")
        self.assertEqual(self.project_names(), ["sample"])
        self.browser.click(".project")
        self.wait_for_text("output-lines", "visit 2")
