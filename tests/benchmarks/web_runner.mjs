// web_runner.mjs PAGE STEPS runs the game in an exported page at full speed, and takes each step's
// picture and sound. The last line is the time that the steps took, which leaves out Node's start.
import { performance } from "node:perf_hooks";
import { startGame } from "../web/exported_module.mjs";

const [page, steps] = process.argv.slice(2);
const module = await startGame(page, console.log);
const start = performance.now();
for (let step = 1; step <= Number(steps); step++) {
  module.call("take_steps", (step * 1000) / 60);
  module.call("pixels");
  module.ask("samples");
}
console.log((performance.now() - start) / 1000);
