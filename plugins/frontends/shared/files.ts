/** Reading and writing files, for the front ends. */
import { dirname, join } from "node:path";
import { limitError, type Limits, MEGABYTE, type Source, VolteError } from "../../kit/mod.ts";
import { uninterrupted } from "./interrupts.ts";

/** Runs a file operation, and turns the system's refusal into a message. */
export function attempt<T>(what: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    if (error instanceof VolteError || !(error instanceof Error)) throw error;
    if (error instanceof Deno.errors.NotCapable) {
      throw new VolteError({
        message: `cannot ${what}: Deno keeps /dev, /proc and /sys closed to Volte`,
        hint: "Use another folder, or let the shell open the file with < or >.",
      });
    }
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
  const tooLarge = (): VolteError => limitError(`${name} is over`, "file", limits.file);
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

/** Whether two names lead to one ordinary file, by whatever links. */
export function sameFile(a?: Identity, b?: Identity): boolean {
  return a !== undefined && b !== undefined && Boolean(a.ino) && a.ino === b.ino && a.dev === b.dev;
}

/** What tells one file from all others. */
export type Identity = Pick<Deno.FileInfo, "dev" | "ino">;

type Writer = Pick<Deno.FsFile, "writeSync">;

export function writeAll(file: Writer, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** A new name beside the file that `path` leads to, and that file. A device or a pipe has neither. */
function besides(path: string): { copy: string; target: string; mode?: number } | undefined {
  const old = statOf(path);
  if (old && !old.isFile) return undefined;
  const target = old ? Deno.realPathSync(path) : path;
  const copy = join(dirname(target), `.volte-${crypto.randomUUID()}.tmp`);
  return { copy, target, mode: old?.mode ?? undefined };
}

/** Lets `fill` write a copy, which is then renamed onto the file. A device is written to as it is. */
function replace(path: string, fill: (file: Writer) => void): void {
  attempt(`write ${path}`, () => {
    const { copy, target = path, mode } = besides(path) ?? {};
    try {
      {
        using file = Deno.openSync(copy ?? path, { write: true, create: true, mode });
        fill(file);
      }
      if (copy) Deno.renameSync(copy, target);
    } finally {
      if (copy && statOf(copy)) Deno.removeSync(copy);
    }
  });
}

/** Writes a file whole or not at all. Call it `uninterrupted`, so that no copy is left behind. */
export function writeWhole(path: string, text: string): void {
  replace(path, (file) => writeAll(file, text));
}

/**
 * A file that is written during long work, whole or not at all. Until it is finished it has no
 * name, so nothing is left of it however the process ends.
 */
export class Draft implements Disposable {
  readonly #file: Deno.FsFile;
  readonly #isDevice: boolean;

  constructor(readonly path: string) {
    const copy = besides(path)?.copy;
    this.#isDevice = !copy;
    this.#file = attempt(`write ${path}`, () => {
      if (!copy) return Deno.openSync(path, { write: true });
      const file = Deno.openSync(copy, { read: true, write: true, createNew: true });
      Deno.removeSync(copy);
      return file;
    });
  }

  write(text: string): void {
    attempt(`write ${this.path}`, () => writeAll(this.#file, text));
  }

  async finish(): Promise<void> {
    if (this.#isDevice) return;
    const buffer = new Uint8Array(MEGABYTE);
    const fill = (file: Writer): void => {
      this.#file.seekSync(0, Deno.SeekMode.Start);
      for (let size; (size = this.#file.readSync(buffer));) {
        writeAll(file, buffer.subarray(0, size));
      }
    };
    await uninterrupted(() => replace(this.path, fill));
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}

export function makeFolder(path: string): void {
  attempt(`make the folder ${path}`, () => Deno.mkdirSync(path, { recursive: true }));
}

/** The names in a folder. Loading `node:fs` for this would slow each start. */
export function namesInFolder(folder: string): string[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name);
}
