// Plants an overflow and a wrong pixel in a copy of a cart, and finds both as the manual says to.
// The manual's pictures are the screenshots of the hunt in wizard.p8.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { Editor } from "./editor.mjs";

const HUNTS = {
  wizard: {
    cart: "../../carts/wizard.p8",
    overflow: { in: "_update", after: " frame+=1", code: " score=(score or 0)+250" },
    pixel: { in: "draw_wizard", after: " palt(9,true)", code: " pset(w.x+7,w.x,11)", at: [31, 24] },
  },
  "a large published cart": {
    cart: "../../../shared/carts/CelesteClassic/temple.p8",
    overflow: { in: "appr", after: "function appr(", code: " score=(score or 0)+250" },
    pixel: {
      in: "draw_hair",
      after: "function draw_hair(",
      code: " pset(100,50,11)",
      at: [100, 50],
    },
  },
};

const editor = new Editor();
before(() => editor.start());
afterEach(({ name }) => editor.screenshot(name));
after(() => editor.stop());

for (const [name, { cart, overflow, pixel }] of Object.entries(HUNTS)) {
  const path = new URL(cart, import.meta.url);
  test(`the hunt in ${name}`, { skip: !existsSync(path) && `there is no ${cart}` }, async () => {
    const lines = readFileSync(path, "utf8").split("\n");
    for (const { after, code } of [overflow, pixel]) {
      const index = lines.findIndex((line) => line.startsWith(after));
      assert.ok(index > 0);
      lines.splice(index + 1, 0, code);
    }
    const lineOf = ({ code }) => lines.indexOf(code) + 1;
    await editor.openFolder(name.split(" ").at(-1), { "game.p8": lines.join("\n") });
    await editor.see(".statusbar-item", "/8192 tokens");
    await editor.command("View: Show Run and Debug");
    await editor.press("F5");
    await (
      await editor.see(".debug-breakpoints .monaco-list-row", "Overflow")
    )
      .locator("[role=checkbox]")
      .click();
    for (const view of ["Watch", "Breakpoints"]) await editor.find(".pane-header", view).click();
    await editor.command("Debug: Restart");

    await editor.see(".exception-widget", /32750 \+ 250/);
    await editor.stoppedAt(overflow.in, lineOf(overflow));
    await editor.screenshot(`${name}-overflow`);

    await editor.clickPixel(...pixel.at);
    await editor.stoppedAt(pixel.in, lineOf(pixel));
    await editor.screenshot(`${name}-pixel`);

    await editor.command("cantrip: Go to the Last Write");
    await editor.see(".quick-input-message", "A variable");
    await editor.page.keyboard.type("score\n");
    await editor.stoppedAt(overflow.in, lineOf(overflow));
    await editor.press("Shift+F5");
  });
}
