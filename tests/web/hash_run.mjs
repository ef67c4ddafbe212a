// hash_run.mjs PAGE SCRIPT STEPS plays the game in an exported page with restless fingers, writes
// the input script that the page records, and prints hashes as hash_run.cpp does.
import { writeFileSync } from "node:fs";
import { startGame } from "./exported_module.mjs";

function mix(hash, value) {
  return Math.imul(hash ^ value, 16777619) >>> 0;
}

const [page, script, steps] = process.argv.slice(2);
const module = await startGame(page);
let pictures = 0;
let sound = 0;
for (let step = 1; step <= Number(steps); step++) {
  // The buttons change every seventh step, so in the middle of frames too.
  const whim = Math.imul(Math.floor(step / 7), 0x9e3779b1) >>> 13;
  globalThis.pico8_buttons[0] = whim & 63;
  module.call("move_pointer", step % 128, whim % 128, 1, 0);
  module.call("set_mouse_button", 1, (whim >> 8) & 1);
  module.call("take_steps", (step * 1000) / 60);
  const pixels = module.bytes(module.call("pixels"), 128 * 128 * 4);
  for (let i = 0; i < pixels.length; i += 4) {
    pictures = mix(pictures, (pixels[i] << 16) | (pixels[i + 1] << 8) | pixels[i + 2]);
  }
  sound = new Int16Array(module.ask("samples").buffer).reduce((hash, sample) => mix(hash, sample), sound);
  if (step % 60 === 0) console.log("HASH %d %d %d", step, pictures, sound);
}
writeFileSync(script, module.ask("crash_report"));
