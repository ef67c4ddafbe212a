// Bundles the extension into dist, with the licence of each package that has become part of it.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  external: ["vscode"],
  bundle: true,
  minify: true,
  metafile: true,
});

const packages = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
);
const licences = [...new Set(packages)].map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});
writeFileSync(
  "dist/licences.txt",
  [readFileSync("../../LICENSE", "utf8"), ...licences].join("\n\n"),
);
