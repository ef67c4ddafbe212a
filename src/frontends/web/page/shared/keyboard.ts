import type { Module } from "./module.ts";

function numbered(first: number, names: string, prefix = ""): [string, number][] {
  return names.split(" ").map((name, i) => [prefix + name, first + i]);
}

/** By KeyboardEvent.code, the USB HID usages, which are SDL's scancodes and the numbers of stat(28). */
const scancodes = new Map([
  ...numbered(4, "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z", "Key"),
  ...numbered(30, "1 2 3 4 5 6 7 8 9 0", "Digit"),
  ...numbered(40, "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash"),
  ...numbered(51, "Semicolon Quote Backquote Comma Period Slash CapsLock"),
  ...numbered(58, "1 2 3 4 5 6 7 8 9 10 11 12", "F"),
  ...numbered(73, "Insert Home PageUp Delete End PageDown"),
  ...numbered(79, "Right Left Down Up", "Arrow"),
  ...numbered(84, "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal", "Numpad"),
  ...numbered(224, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight"),
]);

/**
 * Gives the module the keys that are pressed in `target`, but for those that `isForPage` claims. With
 * `sharesShortcuts`, the browser still acts on function keys and on those with Ctrl or Alt.
 */
export function connectKeyboard(
  module: Module,
  target: HTMLElement | Window,
  isForPage: (event: KeyboardEvent) => boolean,
  sharesShortcuts = false,
): void {
  const press = (event: KeyboardEvent): void => {
    if (isForPage(event)) return;
    const isCharacter = [...event.key].length === 1;
    // Windows reports AltGr as Ctrl with Alt, and a Mac types symbols with Alt alone.
    const isSymbol = event.altKey && !/[a-z\d]/i.test(event.key);
    const isComposed = isCharacter && (isSymbol || event.getModifierState("AltGraph"));
    const ctrl = (event.ctrlKey || event.metaKey) && !isComposed;
    const alt = event.altKey && !isComposed;
    const code = scancodes.get(event.code);
    if (code !== undefined) {
      const lettered = scancodes.get(`Key${event.key.toUpperCase()}`) ?? code;
      module.call("press_key", code, lettered, ctrl, alt, event.repeat);
    }
    if (isCharacter && (!ctrl || alt)) module.call("type_text", event.key);
    const isShortcut = ctrl || alt || /^F\d/.test(event.code);
    // The browser must always see this one, or it would send no paste event.
    const isPaste = ctrl && event.key.toLowerCase() === "v";
    if (!isPaste && !(sharesShortcuts && isShortcut)) event.preventDefault();
  };
  const release = (event: KeyboardEvent): void => {
    // A Mac reports no release of a key that was pressed with Command.
    if (event.key === "Meta") module.call("release_all");
    const code = scancodes.get(event.code);
    if (code !== undefined) module.call("release_key", code);
  };
  target.addEventListener("keydown", press as EventListener);
  target.addEventListener("keyup", release as EventListener);
  target.addEventListener("blur", () => module.call("release_all"));
}
