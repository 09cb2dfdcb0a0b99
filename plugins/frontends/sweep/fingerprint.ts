import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { statOf } from "../shared/files.ts";

const VOLTE = new URL("../../../mod.ts", import.meta.url).href;

/** A hash of a plugin module and of the files that it imports by relative paths, Volte aside. */
export function fingerprint(module: string): string {
  const hash = createHash("sha256"), urls = new Set([module]);
  for (const url of urls) {
    if (url === VOLTE) continue;
    if (!url.startsWith("file:") || !statOf(fileURLToPath(url))?.isFile) continue;
    const text = Deno.readTextFileSync(new URL(url));
    hash.update(text);
    for (const [, path] of text.matchAll(/(?:from|import)[\s(]*["'](\.\.?\/[^"']+)/g)) {
      urls.add(new URL(path, url).href);
    }
  }
  return hash.digest("hex");
}
