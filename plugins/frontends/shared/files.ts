/** Reading and writing files, for the front ends. */
import { dirname, join } from "node:path";
import { limitFault, type Limits, MEGABYTE, type Source, VolteError } from "../../kit/mod.ts";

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

/** Whether two names lead to one ordinary file, by whatever links. */
export function sameFile(a?: Identity, b?: Identity): boolean {
  return a !== undefined && b !== undefined && Boolean(a.ino) && a.ino === b.ino && a.dev === b.dev;
}

/** What tells one file from all others. */
export type Identity = Pick<Deno.FileInfo, "dev" | "ino">;

export function writeAll(file: Pick<Deno.FsFile, "writeSync">, text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
}

/** A file that is written whole or not at all: the finished copy is renamed onto it. */
export class Draft implements Disposable {
  readonly #file: Deno.FsFile;
  readonly #target: string;
  readonly #copy?: string;

  constructor(readonly path: string) {
    const old = statOf(path);
    this.#target = old?.isFile ? Deno.realPathSync(path) : path;
    // A device or a pipe is written to as it is.
    if (!old || old.isFile) {
      this.#copy = join(dirname(this.#target), `.volte-${crypto.randomUUID()}.tmp`);
    }
    const options = { write: true, create: true, mode: old?.mode ?? undefined };
    this.#file = attempt(`write ${path}`, () => Deno.openSync(this.#copy ?? path, options));
  }

  write(text: string): void {
    attempt(`write ${this.path}`, () => writeAll(this.#file, text));
  }

  finish(): void {
    attempt(`write ${this.path}`, () => this.#copy && Deno.renameSync(this.#copy, this.#target));
  }

  [Symbol.dispose](): void {
    this.#file.close();
    if (this.#copy && statOf(this.#copy)) Deno.removeSync(this.#copy);
  }
}

export function writeWhole(path: string, text: string): void {
  using draft = new Draft(path);
  draft.write(text);
  draft.finish();
}

export function makeFolder(path: string): void {
  attempt(`make the folder ${path}`, () => Deno.mkdirSync(path, { recursive: true }));
}
