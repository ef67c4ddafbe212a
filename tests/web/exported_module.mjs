// Starts the module of an exported page in Node.js, with its game open. `print` is given the
// text of each printh().
import { readFileSync } from "node:fs";
import { filesOf } from "../../src/frontends/web/page/player/bundle.ts";
import { connectPageInterface } from "../../src/frontends/web/page/player/page_interface.ts";
import { Module } from "../../src/frontends/web/page/shared/module.ts";

export async function startGame(page, print = () => {}) {
  const html = readFileSync(page, "utf8");
  const scriptText = (id) => html.match(new RegExp(`<script id="${id}"[^>]*>([^<]*)<`))[1];
  const module = new Module();
  const stored = new Map();
  const ignore = () => {};
  await module.load(scriptText("module"), {
    ...connectPageInterface(module),
    print: (address, size) => print(module.text(address, size).trimEnd()),
    ...{ warn: ignore, copy: ignore, set_title: ignore, show_problem: ignore },
    now: () => 0,
    read(name, nameSize, address, room) {
      const bytes = stored.get(module.text(name, nameSize));
      module.bytes(address, room).set(bytes ?? []);
      return bytes?.length ?? -1;
    },
    write: (name, nameSize, address, size) => stored.set(module.text(name, nameSize), module.bytes(address, size).slice()),
  });
  const bundle = JSON.parse(scriptText("bundle"));
  for (const [path, bytes] of Object.entries(filesOf(bundle))) module.call("add_file", path, bytes);
  const refusal = module.askText("open_cart", bundle.carts[0]) || module.askText("start", 0x12345678, 1700000000, 0, "");
  if (refusal) throw new Error(refusal);
  return module;
}
