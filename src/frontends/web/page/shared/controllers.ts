import type { Module } from "./module.ts";

// SDL's number for each button of a browser's standard gamepad. The triggers are axes there.
const standardButtons = [0, 1, 2, 3, 9, 10, -1, -1, 4, 6, 7, 8, 11, 12, 13, 14, 5];
const standardTriggers = [6, 7];
// Of any other pad, only the first stick and the first buttons can be guessed. Start is usually 9.
const guessedButtons = [0, 1, 2, 3, -1, -1, -1, -1, -1, 6];
const playerCount = 8;
const fullTilt = 32767;

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // A frame's owner can forbid controllers.
    return [];
  }
}

/** Gives the module the game controllers. Each stays its player's while others come and go. */
export class Controllers {
  readonly #module: Module;
  readonly #players: (number | null)[] = Array(playerCount).fill(null);

  constructor(module: Module) {
    this.#module = module;
  }

  poll(): void {
    const pads = connectedPads();
    this.#players.forEach((index, player) => {
      if (index === null || pads.some((pad) => pad.index === index)) return;
      this.#players[player] = null;
      this.#module.call("unplug_controller", player);
    });
    for (const pad of pads) {
      const player = this.#players.indexOf(this.#players.includes(pad.index) ? pad.index : null);
      if (player < 0) continue;
      this.#players[player] = pad.index;
      this.#read(pad, player);
    }
  }

  #read(pad: Gamepad, player: number): void {
    const isStandard = pad.mapping === "standard";
    (isStandard ? standardButtons : guessedButtons).forEach((button, index) => {
      if (button >= 0) this.#module.call("set_controller_button", player, button, pad.buttons[index]?.pressed ?? false);
    });
    const axes = isStandard
      ? [...pad.axes.slice(0, 4), ...standardTriggers.map((index) => pad.buttons[index]?.value ?? 0)]
      : pad.axes.slice(0, 2);
    axes.forEach((tilt, axis) => this.#module.call("set_controller_axis", player, axis, tilt * fullTilt));
  }
}
