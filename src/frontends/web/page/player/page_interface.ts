// The global arrays through which a page's own scripts talk to a PICO-8 game.
import type { Imports, Module } from "../shared/module.ts";

const pinCount = 128;
const playerCount = 8;

// They are looked up at every use, because a page may replace either with an array of its own.
const globals = globalThis as unknown as Record<"pico8_gpio" | "pico8_buttons", number[]>;

/** Makes whichever array the page has not, and returns what ../../player/run.cpp imports. */
export function connectPageInterface(module: Module): Imports {
  globals.pico8_gpio ??= Array(pinCount).fill(0);
  globals.pico8_buttons ??= Array(playerCount).fill(0);
  return {
    buttons: (player) => globals.pico8_buttons[player] | 0,
    read_pins(address) {
      const pins = module.bytes(address, pinCount);
      for (let pin = 0; pin < pinCount; pin++) pins[pin] = globals.pico8_gpio[pin];
    },
    write_pin(pin, value) {
      // A page may watch the array with setters, and a mistake in one is not the game's.
      try {
        globals.pico8_gpio[pin] = value;
      } catch (error) {
        reportError(error);
      }
    },
  };
}

export function clearPins(): void {
  globals.pico8_gpio.fill(0);
}
