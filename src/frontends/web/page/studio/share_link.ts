// A project in the fragment of a link, which a browser sends to no server. docs/limits.md describes
// the format.
import { zipSync } from "fflate";
import { type Files, unzip } from "../shared/files.ts";
import { fromBase64, toBase64 } from "../shared/module.ts";

const formatVersion = "1";

export interface Shared { name: string; cart: string; files: Files }

export function zip(files: Files): Uint8Array<ArrayBuffer> {
  return zipSync(files, { level: 9 }) as Uint8Array<ArrayBuffer>;
}

export function makeLink({ name, cart, files }: Shared): string {
  const packed = toBase64(zip(files)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = new URL(location.href);
  link.hash = new URLSearchParams({ v: formatVersion, name, cart, zip: packed }).toString();
  return link.href;
}

/** Returns null for a fragment that shares nothing, and throws for one that is damaged. */
export function readLink(fragment: URLSearchParams): Shared | null {
  if (!fragment.has("v")) return null;
  if (fragment.get("v") !== formatVersion) throw new Error("This link was made by a newer cantrip.");
  try {
    const bytes = fromBase64((fragment.get("zip") ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    return { name: fragment.get("name") ?? "", cart: fragment.get("cart") ?? "", files: unzip("the link", bytes) };
  } catch (error) {
    throw new Error("This link is damaged. It may have been cut short on its way to you.", { cause: error });
  }
}
