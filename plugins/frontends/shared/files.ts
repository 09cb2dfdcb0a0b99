/** Reading and writing files, for the front ends. It registers no plugin. */
import { basename, dirname, join } from "node:path";
import { limitFault, type Limits, MEGABYTE, type Source, VolteError } from "../../../core/mod.ts";

/** Runs a file operation, and turns the system's refusal into a message. */
export function attempt<T>(what: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof VolteError || !(error instanceof Error)) throw error;
    throw new VolteError({
      message: `cannot ${what}: ${error.message.replace(/ \(os error.*/s, "")}`,
    });
  }
}

export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** The text of a UTF-8 file, or of standard input for `-`. */
export async function readSource(path: string, limits: Limits): Promise<Source> {
  const name = path === "-" ? "<stdin>" : path;
  const most = limits.file * MEGABYTE;
  const tooLarge = (): VolteError =>
    new VolteError(limitFault(`${name} is over`, "file", limits.file), "limit");
  const info = path === "-" ? undefined : attempt(`read ${name}`, () => Deno.statSync(path));
  if (info && info.size > most) throw tooLarge();
  let bytes: Uint8Array;
  if (info?.isFile || info?.isDirectory) {
    bytes = attempt(`read ${name}`, () => Deno.readFileSync(path));
  } else {
    // A pipe does not tell its size, and may never end.
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (
      const chunk of (info ? attempt(`read ${name}`, () => Deno.openSync(path)) : Deno.stdin)
        .readable
    ) {
      if ((size += chunk.length) > most) throw tooLarge();
      chunks.push(chunk);
    }
    bytes = Buffer.concat(chunks);
  }
  try {
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new VolteError({
      message: `${name} is not UTF-8 text`,
      hint: "Save it with the encoding UTF-8.",
    });
  }
}

/** Writes a file whole or not at all, by renaming a finished copy onto it. */
export function writeWhole(path: string, text: string): void {
  attempt(`write ${path}`, () => {
    const old = statOf(path);
    if (old && !old.isFile) return Deno.writeTextFileSync(path, text);
    const target = old ? Deno.realPathSync(path) : path;
    const draft = join(dirname(target), `.${basename(target)}.${Deno.pid}.tmp`);
    try {
      Deno.writeTextFileSync(draft, text, { mode: old?.mode ?? undefined });
      Deno.renameSync(draft, target);
    } finally {
      if (statOf(draft)) Deno.removeSync(draft);
    }
  });
}

export function makeFolder(path: string): void {
  attempt(`make the folder ${path}`, () => Deno.mkdirSync(path, { recursive: true }));
}
