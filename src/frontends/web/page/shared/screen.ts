import type { Module } from "./module.ts";

export const screenSize = 128;

export function paint(module: Module, canvas: HTMLCanvasElement): void {
  const address = module.call("pixels");
  const pixels = new Uint8ClampedArray(module.buffer, address, screenSize * screenSize * 4);
  canvas.getContext("2d")?.putImageData(new ImageData(pixels, screenSize), 0, 0);
}

/** Keeps `frame` a square that fits in `space`, with the screen's pixels all one size. */
export function keepFitted(frame: HTMLElement, space: HTMLElement): void {
  new ResizeObserver(() => {
    const room = Math.min(space.clientWidth, space.clientHeight) * devicePixelRatio;
    const size = room < 2 * screenSize ? room : room - (room % screenSize);
    frame.style.width = frame.style.height = `${size / devicePixelRatio}px`;
  }).observe(space);
}

/** Gives the module a mouse, a pen or a finger on the screen. */
export function connectPointer(module: Module, canvas: HTMLCanvasElement): void {
  const update = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const toScreen = (offset: number, size: number): number => Math.floor((offset * screenSize) / size);
    module.call("move_pointer", toScreen(event.clientX - left, width), toScreen(event.clientY - top, height), event.movementX, event.movementY);
    for (const mask of [1, 2, 4]) {
      if ((event.buttons ^ held) & mask) module.call("set_mouse_button", mask, (event.buttons & mask) !== 0);
    }
    held = event.buttons;
  };
  let held = 0;
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, update);
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // A touchpad sends many small turns, which add up to notches.
  const pixelsInNotch = 50;
  let turned = 0;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * pixelsInNotch;
    turned += pixels;
    if (Math.abs(turned) < pixelsInNotch) return;
    module.call("turn_wheel", -Math.sign(turned));
    turned = 0;
  }, { passive: false });
}
