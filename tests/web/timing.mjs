// timing.mjs PAGE tests the page's pacing and sound against simulated displays and sound devices.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Speaker } from "../../src/frontends/web/page/shared/speaker.ts";
import { startGame } from "./exported_module.mjs";

const module = await startGame(process.argv[2]);
const deviceRate = 48000;

/** Returns when a display refreshes, in milliseconds, give or take one. */
function refreshes(rate, seconds) {
  const length = Math.round(rate * seconds);
  return Array.from({ length }, (_, i) => (i * 1000) / rate + Math.sin(i * i));
}

function stepsAt(times) {
  module.call("stop_clock");
  return times.map((time) => module.call("take_steps", time));
}

for (const rate of [30, 50, 59.94, 60, 75, 120, 144]) {
  test(`a ${rate} Hz display gets sixty steps a second`, () => {
    const steps = stepsAt(refreshes(rate, 20)).reduce((a, b) => a + b);
    assert.ok(Math.abs(steps - 1200) <= 1, `${steps} steps`);
  });
}

test("a display near 60 Hz does not stutter as it drifts", () => {
  const steps = stepsAt(refreshes(59.94, 50));
  assert.ok(!steps.includes(0));
  assert.equal(steps.filter((count) => count > 1).length, 3);
});

test("a short stall is made up for, and a long one is not", () => {
  assert.deepEqual(stepsAt([0, 100, 9000]), [1, 6, 1]);
});

/** Returns the stretches of unbroken sound that a device gets, whose clock moves in bursts of samples. */
function stretchesPlayed(times, drift, burst, stamps = times) {
  const stretches = [];
  const context = {
    state: "running", sampleRate: deviceRate, baseLatency: burst / deviceRate, currentTime: 0,
    createBuffer: (_channels, length) => ({ length, copyToChannel() {} }),
  };
  class Node {
    gain = { setTargetAtTime() {}, cancelScheduledValues() {} };
    constructor(_context, options) {
      this.buffer = options?.buffer;
    }
    connect = (next) => next;
    start(time) {
      assert.ok(time > context.currentTime && time < context.currentTime + 0.15, "the lead is kept");
      const start = Math.round(time * deviceRate);
      if (stretches.at(-1)?.end !== start) stretches.push({ start });
      stretches.at(-1).end = start + this.buffer.length;
    }
  }
  Object.assign(globalThis, {
    addEventListener() {}, AudioContext: function () { return context; }, GainNode: Node, AudioBufferSourceNode: Node,
  });
  globalThis.navigator ??= {};
  const speaker = new Speaker(module);
  speaker.wake();
  module.call("stop_clock");
  for (const [i, time] of times.entries()) {
    context.currentTime = (Math.floor((time * drift * deviceRate) / 1000 / burst) * burst) / deviceRate;
    module.call("take_steps", stamps[i]);
    speaker.feed();
  }
  return stretches;
}

for (const [display, drift, burst] of [[60, 1.002, 512], [144, 0.998, 128], [120, 1, 1024], [30, 1, 2048]]) {
  test(`sound is unbroken at ${display} Hz with a device clock of ${drift}`, () => {
    const [stretch, ...others] = stretchesPlayed(refreshes(display, 60), drift, burst);
    assert.deepEqual(others, []);
    assert.ok(stretch.end - stretch.start > 59 * deviceRate);
  });
}

test("sound outlasts a missed picture, and breaks off once for a stall", () => {
  const without = (from, to) => refreshes(60, 4).filter((time) => time < from || time > to);
  assert.equal(stretchesPlayed(without(1005, 1025), 1, 128).length, 1);
  const times = without(1000, 1230);
  assert.equal(stretchesPlayed(times, 1, 128).length, 2);
  // Chromium stamps the first refresh after a stall with the time at which it was due.
  const first = times.find((time) => time > 1000);
  const [, after] = stretchesPlayed(times, 1, 128, times.map((time) => (time === first ? 1017 : time)));
  assert.ok(after.end < 4.1 * deviceRate, "the steps that are caught up on add no delay");
});
