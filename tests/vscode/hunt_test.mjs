// Plants an overflow and a wrong pixel in a copy of a cart, and finds both as the manual says to.
// The manual's pictures are the screenshots of the hunt in wizard.p8.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { Editor } from "./editor.mjs";

const SUM = " score=(score or 0)+250";

// Each plant is a line of code, and the start of the line that it goes after.
const HUNTS = {
  wizard: {
    cart: "../../carts/wizard.p8",
    plants: {
      overflow: { in: "_update", after: " frame+=1", code: SUM },
      pixel: {
        in: "draw_wizard",
        after: " palt(9,true)",
        code: " pset(w.x+7,w.x,11)",
        at: [31, 24],
      },
      score: { after: " map(0,0,", code: " print(score,52,12,7)" },
    },
  },
  published: {
    cart: "../../../shared/carts/CelesteClassic/temple.p8",
    plants: {
      overflow: { in: "appr", after: "function appr(", code: SUM },
      pixel: {
        in: "draw_hair",
        after: "function draw_hair(",
        code: " pset(100,50,11)",
        at: [100, 50],
      },
    },
  },
};

const editor = new Editor();
before(() => editor.start());
afterEach(({ name }) => editor.screenshot(name));
after(() => editor.stop());

for (const [name, { cart, plants }] of Object.entries(HUNTS)) {
  const path = new URL(cart, import.meta.url);
  const skip = !existsSync(path) && `there is no ${cart}`;
  test(`the hunt in the ${name} cart`, { skip }, async () => {
    const lines = readFileSync(path, "utf8").split("\n");
    for (const { after, code } of Object.values(plants)) {
      const index = lines.findIndex((line) => line.startsWith(after));
      assert.ok(index > 0);
      lines.splice(index + 1, 0, code);
    }
    const { overflow, pixel } = plants;
    const lineOf = ({ code }) => lines.indexOf(code) + 1;
    const stoppedAt = (plant) => editor.stoppedAt(plant.in, lineOf(plant));
    await editor.openFolder(name, { "game.p8": lines.join("\n") });
    await editor.see(".statusbar-item", "/8192 tokens");

    // A breakpoint stands in for the player who sees a negative score, and pauses.
    await editor.goToLine(lineOf(overflow));
    await editor.command("Debug: Add Conditional Breakpoint");
    await editor.see(".breakpoint-widget .monaco-editor.focused");
    await editor.page.keyboard.insertText("mid(score,-30000,-20000)==score");
    await editor.press("Enter", "F5");
    await stoppedAt(overflow);
    await editor.command("Remove All Breakpoints");

    const filter = await editor.see(".debug-breakpoints .monaco-list-row", "Overflow");
    await filter.locator("[role=checkbox]").click();
    await editor.page.click("[aria-label='Reverse']");
    await editor.see(".exception-widget", "32750 + 250 overflows");
    await editor.see(".call-stack-state-message", "overflows");
    await stoppedAt(overflow);
    await editor.find(".pane-header", "Watch").click();
    await editor.pointAt(...pixel.at);
    await editor.screenshot(`${name}-overflow`);

    await editor.click();
    await stoppedAt(pixel);
    await editor.see(".call-stack-state-message", `draws ${pixel.at} in colour 11`);
    await editor.screenshot(`${name}-pixel`);

    await editor.goToLine(lineOf(overflow));
    await editor.find(".view-line span span", /^\s*score\s*$/).click({ button: "right" });
    await editor.find(".action-label", "Go to the Last Write").click({ delay: 200 });
    await editor.see(".call-stack-state-message", /score: \d+ -> \d+/);
    await stoppedAt(overflow);

    // With its line commented out, the pixel is drawn by some other call.
    await editor.goToLine(lineOf(pixel));
    await editor.press("Control+/", "Control+s");
    await editor.command("Debug Console: Focus on Debug Console View");
    await editor.see(".repl .monaco-list-row", "swapped code");
    await editor.command("cantrip: Step to the Next Frame");
    await editor.see(".debug-call-stack .stack-frame", "after frame");
    await editor.pointAt(...pixel.at);
    await editor.click();
    await editor.see(".call-stack-state-message", `draws ${pixel.at} in colour`);
    assert.doesNotMatch(await editor.find(".stack-frame").innerText(), new RegExp(pixel.in));
    await editor.press("Shift+F5");
  });
}
