/** Folders of results. Volte replaces a file there only if it wrote it, and nobody has changed it. */
import { createHash } from "node:crypto";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { type Registry, type Resolved, type Source, VolteError } from "../../kit/mod.ts";
import { attempt, makeFolder, statOf, writeWhole } from "./files.ts";
import { formatOf } from "./programs.ts";
import { type Additions, mapSlotFiles } from "./slot_files.ts";

/** Texts by their paths inside a folder. */
export type Files = ReadonlyMap<string, string>;

/** Lists what Volte wrote, as `sha256sum` would. */
const LIST = ".volte";

export function hashOf(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

function listIn(folder: string): string[] {
  const path = join(folder, LIST);
  if (!statOf(path)) return [];
  return attempt(`read ${path}`, () => Deno.readTextFileSync(path)).split("\n").filter(Boolean);
}

/** Refuses a folder in which writing these files would destroy someone else's. */
export function checkReplaceable(folder: string, files: Files): void {
  const written = new Set(listIn(folder));
  const foreign = [...files].filter(([name, text]) => {
    const path = join(folder, name);
    if (!statOf(path)) return false;
    const hash = hashOf(attempt(`replace ${path}`, () => Deno.readFileSync(path)));
    return hash !== hashOf(text) && !written.has(`${hash}  ${name}`);
  });
  if (foreign.length === 0) return;
  throw new VolteError(foreign.map(([name]) => ({
    message: `this would overwrite ${join(folder, name)}, which is not as Volte wrote it`,
    hint: "Choose another folder, or move that file away.",
  })));
}

/** Writes all these files or, if one of them may not be replaced, none. */
export function writeFolder(folder: string, files: Files): void {
  checkReplaceable(folder, files);
  const own = [...files].map(([name, text]) => `${hashOf(text)}  ${name}`), old = listIn(folder);
  const list = (lines: readonly string[]): void =>
    writeWhole(join(folder, LIST), `${[...new Set(lines)].join("\n")}\n`);
  makeFolder(folder);
  // If the writing is cut off, both the old files and the new ones are known.
  list([...old, ...own]);
  for (const [name, text] of files) {
    makeFolder(dirname(join(folder, name)));
    writeWhole(join(folder, name), text);
  }
  list([...old.filter((line) => !files.has(line.replace(/^\w+ {2}/, ""))), ...own]);
}

/** The paths of plugin modules, as seen from a folder. */
export function modulePaths(modules: readonly string[], folder: string): string[] {
  return modules.map((url) => url.startsWith("file:") ? relative(folder, fileURLToPath(url)) : url);
}

/** A configuration that names its slots' files as a folder of results does, and those files. */
export function withCopies(
  config: Resolved,
  registry: Registry,
): [config: Resolved, copies: Map<string, string>] {
  const copies = new Map<string, string>();
  const renamed = mapSlotFiles(config, registry, (name, kind, path) => {
    const copy = `${path.join("-")}.${formatOf(name)}`;
    copies.set(copy, (registry.get(kind, name).source as Source).text);
    return copy;
  });
  return [renamed, copies];
}

/** A `config.json` for a folder, which repeats the work, and a copy of each file in its slots. */
export function configFiles(
  folder: string,
  config: Resolved,
  programs: readonly string[] | undefined,
  { modules, helpers }: Additions,
  registry: Registry,
): Map<string, string> {
  const [renamed, files] = withCopies(config, registry);
  const whole = { ...renamed, ...helpers, programs, plugins: modulePaths(modules, folder) };
  return files.set("config.json", `${JSON.stringify(whole, null, 2)}\n`);
}
