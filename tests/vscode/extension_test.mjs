import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { Editor } from "./editor.mjs";

const HEADER = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n";
const MAIN = `hero={x=10}
function _update()
 if (btn(➡️)) hero.x+=1
end
function _draw()
 cls(1)
 rectfill(hero.x,40,hero.x+40,80,8)
end
`;
const PROJECT = { "main.lua": MAIN, "game.p8": `${HEADER}#include main.lua\n` };

const editor = new Editor();
before(() => editor.start());
afterEach(({ name }) => editor.screenshot(name));
after(() => editor.stop());

test("a cart has colours, errors and a count of tokens", async () => {
  await editor.openFolder("colours", {
    "game.p8": `${HEADER}-- note\nif (a!=0x1.8) ?"hi"\n__gfx__\n0123\n`,
  });
  await editor.see(".statusbar-item", "7/8192 tokens");
  const colourOf = async (text) =>
    (await editor.see(".view-line span span", text)).getAttribute("class");
  const colours = await Promise.all(
    ["__lua__", "note", /^if/, "0x1.8", "hi", "0123"].map(colourOf),
  );
  assert.equal(new Set(colours).size, colours.length);
  await editor.goToLine(5);
  await editor.page.keyboard.type("b=+ ");
  await editor.see(".statusbar-item", "10/8192 tokens");
  await editor.see(".squiggly-error");
  await editor.command("File: Revert File");
});

test("it says how to get cantrip", async () => {
  await editor.openFolder("missing", {
    ...PROJECT,
    ".vscode/settings.json": '{"cantrip.path":"/not/there"}',
  });
  await editor.see(".notification-toast", /"\/not\/there" was not found. Install cantrip/);
});

test("F5 plays the cart of an included file, in its window", async () => {
  await editor.openFolder("play", PROJECT);
  await editor.see(".statusbar-item", "/8192 tokens");
  await editor.goToLine(3);
  await editor.press("F9", "F5");
  await editor.stoppedAt("_update", 3);
  assert.ok(!existsSync(join(editor.folder, ".vscode")));
  await editor.press("F9", "Shift+F11");
  await editor.stoppedAt("_draw", 6);
  await editor.press("F10");
  await editor.stoppedAt("_draw", 7);
  await editor.page.click("[aria-label='Step Back']");
  await editor.stoppedAt("_draw", 6);

  await editor.command("cantrip: Step to the Next Frame");
  await editor.see(".debug-call-stack .stack-frame", "after frame");
  await editor.stoppedAt("after frame", 2);
  await editor.see(".debug-variables .monaco-list-row", "hero");
  const window = editor.xdotool("search", "--sync", "--name", "stopped in frame").trim();
  const side = Number(
    /WIDTH=(\d+)/.exec(editor.xdotool("getwindowgeometry", "--shell", window))[1],
  );
  editor.xdotool(
    "windowfocus",
    "--sync",
    window,
    "mousemove",
    "--window",
    window,
    side / 4,
    side / 2,
    "click",
    1,
  );
  await editor.stoppedAt("_draw", 7);
  await editor.press("Shift+F5");
  await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
});

test("tests are run and debugged from the Testing view", async () => {
  const tests = `cart("game.p8")
test("stands # still",function() frames(5) expect(hero.x,10) end)
test("walks ➡️",function()
 hold("right") frames(5)
 expect(hero.x,20)
end)
for i=1,2 do test("level "..i,function() printh(i) end) end
`;
  await editor.openFolder("tests", {
    "game_test.lua": tests,
    ...PROJECT,
    "broken_test.lua": "test(",
  });
  await editor.see(".testing-run-glyph");
  await editor.command("Testing: Focus on Test Explorer View");
  await editor.command("Test: Run All Tests");
  await editor.see(".test-explorer .result-summary", "3/5");
  await editor.see(".test-error-content-widget", "expected 20, found 15");
  await editor.screenshot("tests");
  await editor.goToLine(4);
  await editor.command("Test: Debug Test at Cursor");
  await editor.see(".exception-widget", "expected 20, found 15");
  await editor.see(".statusbar-item", "Ln 5,");
  await editor.press("Shift+F5");
});
