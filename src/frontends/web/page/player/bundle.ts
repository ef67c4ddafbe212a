import type { Files } from "../shared/files.ts";
import { fromBase64 } from "../shared/module.ts";

/** The carts that a page comes with. devtools/export/bundle_json.h describes this. */
export interface Bundle {
  carts: string[];
  files: Record<string, { text?: string; base64?: string }>;
}

export function filesOf(bundle: Bundle): Files {
  return Object.fromEntries(
    Object.entries(bundle.files).map(([path, { text, base64 }]) => [path, base64 ? fromBase64(base64) : new TextEncoder().encode(text)]),
  );
}
