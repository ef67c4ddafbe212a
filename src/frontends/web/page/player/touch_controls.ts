import { type Button, type Game, buttons } from "./game.ts";

const deadZone = 0.2;

/** Returns the directions in which a thumb pushes the pad. Diagonals are narrower than the straight ways. */
function steer(pad: Element, event: PointerEvent): Button[] {
  const box = pad.getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * 2 - 1;
  const y = ((event.clientY - box.top) / box.height) * 2 - 1;
  const distance = Math.hypot(x, y);
  if (distance < deadZone) return [];
  const held: Button[] = [];
  if (Math.abs(x) > distance / 2) held.push(x < 0 ? "left" : "right");
  if (Math.abs(y) > distance / 2) held.push(y < 0 ? "up" : "down");
  return held;
}

function buttonUnder(event: PointerEvent): Button[] {
  const name = document.elementFromPoint(event.clientX, event.clientY)?.closest<HTMLElement>("[data-button]")?.dataset.button;
  return name ? [name as Button] : [];
}

/** Connects the direction pad, and each element that has a data-button. */
export function connectTouchControls(game: Game): void {
  const fingers = new Map<number, Button[]>();
  let held: Button[] = [];
  const update = (): void => {
    const now = [...fingers.values()].flat();
    for (const button of buttons) {
      if (now.includes(button) !== held.includes(button)) game.setButton(button, now.includes(button));
    }
    held = now;
    document.body.dataset.held = held.join(" ");
  };

  for (const control of document.querySelectorAll<HTMLElement>("#pad, [data-button]")) {
    // A thumb may slide from one button to another, and keeps steering beyond the pad's edge.
    const press = (event: PointerEvent): void => {
      fingers.set(event.pointerId, control.dataset.button ? buttonUnder(event) : steer(control, event));
      update();
    };
    control.onpointerdown = (event) => {
      control.setPointerCapture(event.pointerId);
      press(event);
    };
    control.onpointermove = (event) => {
      if (fingers.has(event.pointerId)) press(event);
    };
    control.onlostpointercapture = control.onpointerup = (event) => {
      fingers.delete(event.pointerId);
      update();
    };
    control.oncontextmenu = () => false;
  }

  document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("touchstart", () => document.body.classList.add("touch"), { passive: true });
}
