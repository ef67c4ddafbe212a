// Files that a user drops on a page or picks, by their paths. Folders and zips are opened.
import { unzipSync } from "fflate";

export type Files = Record<string, Uint8Array<ArrayBuffer>>;

const mostFiles = 1000;
const mostBytes = 32 << 20;
const tooMuch = `more than ${mostFiles} files or ${mostBytes >> 20} MB, which is too much for one game`;

// A cart may include a file such as .code.lua, but ._code.lua is only a Mac's note about another.
function isHidden(path: string): boolean {
  const isCode = (name: string): boolean => /^\.(?!_).+\.(lua|p8)$/i.test(name);
  return path.split("/").some((part) => (part.startsWith(".") && !isCode(part)) || part === "__MACOSX");
}

/** Counts files against the limits, before they are read. */
class Allowance {
  #files = 0;
  #bytes = 0;

  take(name: string, size: number): void {
    this.#bytes += size;
    if (++this.#files > mostFiles || this.#bytes > mostBytes) throw new Error(`${name}: this makes ${tooMuch}`);
  }
}

export function unzip(name: string, bytes: Uint8Array, allowance = new Allowance()): Files {
  let entries;
  try {
    entries = unzipSync(bytes, {
      filter(entry) {
        if (/[/\\]$/.test(entry.name)) return false;
        allowance.take("it", entry.originalSize);
        return true;
      },
    });
  } catch (error) {
    throw new Error(`${name}: this zip cannot be opened; ${(error as Error).message}`, { cause: error });
  }
  const paths = Object.entries(entries).map(([path, contents]) => [path.replaceAll("\\", "/").replace(/^(\.?\/)+/, ""), contents] as const);
  return Object.fromEntries(paths.filter(([path]) => !isHidden(path))) as Files;
}

/** A folder that holds all the files says nothing about them, so it is left out of their paths. */
function withoutCommonFolder(files: Files): Files {
  const paths = Object.keys(files);
  const folder = paths[0]?.slice(0, paths[0].indexOf("/") + 1);
  if (!folder || !paths.every((path) => path.startsWith(folder))) return files;
  return withoutCommonFolder(Object.fromEntries(paths.map((path) => [path.slice(folder.length), files[path]])));
}

async function read(found: [string, File][]): Promise<Files> {
  const allowance = new Allowance();
  const files: Files = {};
  for (const [path, file] of found.filter(([path]) => !isHidden(path))) {
    allowance.take(path, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isZip = found.length === 1 && /\.zip$/i.test(path);
    Object.assign(files, isZip ? unzip(path, bytes, allowance) : { [path]: bytes });
  }
  return withoutCommonFolder(files);
}

export function readPicked(picked: FileList | null): Promise<Files> {
  return read([...(picked ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function collectEntry(entry: FileSystemEntry, found: [string, File][]): Promise<void> {
  if (isHidden(entry.name) || found.length > mostFiles) return;
  if (entry.isFile) {
    found.push([entry.fullPath.slice(1), await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle))]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return;
    for (const child of entries) await collectEntry(child, found);
  }
}

async function collectHandle(handle: FileSystemHandle, folder: string, found: [string, File][]): Promise<void> {
  if (isHidden(handle.name) || found.length > mostFiles) return;
  const path = folder + handle.name;
  if (handle.kind === "file") found.push([path, await (handle as FileSystemFileHandle).getFile()]);
  else for await (const child of (handle as FileSystemDirectoryHandle).values()) await collectHandle(child, `${path}/`, found);
}

// Chromium cannot read an entry in a page that was opened from disk, and only Chromium has handles.
function openItem(item: DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> }): File | FileSystemEntry | Promise<FileSystemHandle | null> | null {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? (item.getAsFileSystemHandle?.() ?? entry) : item.getAsFile();
}

async function readDropped(transfer: DataTransfer): Promise<Files> {
  const found: [string, File][] = [];
  // The items are gone after the first wait.
  for (const item of await Promise.all([...transfer.items].map(openItem))) {
    if (item instanceof File) found.push([item.name, item]);
    else if (item && "kind" in item) await collectHandle(item, "", found);
    else if (item) await collectEntry(item, found);
  }
  return read(found);
}

export function onDrop(take: (files: Promise<Files>) => void): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    take(readDropped(event.dataTransfer));
  }, { capture: true });
}
