// Usage: build PAGE MODULE OUTPUT, run in this folder, with NODE_PATH naming the packages.
// It makes one HTML file from PAGE/page.html by filling in each of its @blanks@. For the player, OUTPUT
// is a folder of files with {{blanks}}, which `cantrip export` fills in.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, buildSync } from "esbuild";
import { Marked } from "marked";

const root = "../../../..";
const [page, module, output] = process.argv.slice(2);
const packagesUsed = new Set<string>();

function read(path: string): string {
  return readFileSync(path, "utf8");
}

function pngAddress(path: string): string {
  return `data:image/png;base64,${readFileSync(path).toString("base64")}`;
}

function bundle(entry: string, options: BuildOptions = {}): string {
  const { outputFiles, metafile } = buildSync({
    ...options, entryPoints: [entry], nodePaths: [process.env.NODE_PATH ?? ""], bundle: true, minify: true,
    target: ["chrome111", "firefox121", "safari16.4"], legalComments: "none", metafile: true, write: false,
  });
  for (const path of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder) packagesUsed.add(folder);
  }
  return outputFiles[0].text.trim().replaceAll("<!--", "\\x3c!--");
}

// Each package in the script brings its own licence.
function licences(): string {
  const texts = [...packagesUsed].sort().map((folder) => {
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name)) ?? "";
    return `${folder.replace(/^.*node_modules\//, "")}:\n\n${read(join(folder, file))}`;
  });
  return [read(`${root}/packaging/licences.txt`), ...texts].join("\n").replaceAll("-->", "- ->");
}

// The page has no other part of the manual, so links become plain text. The tutorial marks what is
// only for the program, and what is only for the page.
function tutorial(): string {
  const path = `${root}/docs/tutorial.md`;
  const text = read(path).replace(/<!-- program -->[^]*?<!-- end -->/g, "").replace(/<!-- page\s([^]*?)-->/g, "$1");
  return new Marked({
    renderer: {
      link({ tokens }) {
        return this.parser.parseInline(tokens);
      },
      image: ({ href, text: alt }) => `<img src="${pngAddress(join(dirname(path), href))}" alt="${alt}">`,
    },
  }).parse(text, { async: false });
}

const packedModule = gzipSync(readFileSync(module), { level: 9 });
const script = bundle(`${page}/main.ts`, { format: "esm" });
const blanks: Record<string, () => string> = {
  script: () => script,
  style: () => bundle(`${page}/page.css`),
  module: () => packedModule.toString("base64"),
  icon: () => `data:image/svg+xml;base64,${readFileSync(`${root}/packaging/cantrip.svg`, "base64")}`,
  licences,
  tutorial,
};
const html = read(`${page}/page.html`).replace(/@(\w+)@/g, (_blank, name: string) => blanks[name]());

if (page === "player") {
  const game = bundle("player/in_template.ts", { format: "iife" });
  mkdirSync(output, { recursive: true });
  writeFileSync(join(output, "page.html"), html);
  writeFileSync(join(output, "game.js"), `((packedModule, exported) => {${game}})("{{module}}", {{bundle}});`);
  writeFileSync(join(output, "licences.html"), `<!--\n${licences()}-->\n`);
  writeFileSync(join(output, "cantrip.wasm.gz"), packedModule);
} else {
  writeFileSync(output, html);
}
