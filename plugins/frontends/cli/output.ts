/** Where a command's result goes, in which format, and which files it must leave alone. */
import { dirname, resolve } from "node:path";
import { type Registry, VolteError } from "../../kit/mod.ts";
import { attempt, type Identity, sameFile, statOf, writeWhole } from "../shared/files.ts";
import { uninterrupted } from "../shared/interrupts.ts";
import { formatOf, type Subject } from "../shared/programs.ts";
import type { Table } from "../shared/tables.ts";
import type { Flags } from "./flags.ts";
import { type Paint, paintFor, plain, write } from "./terminal.ts";

/** Deno opens these devices only with all permissions. */
const STREAMS = new Map([
  ...["-", "/dev/stdout", "/dev/fd/1"].map((name) => [name, Deno.stdout] as const),
  ...["/dev/stderr", "/dev/fd/2"].map((name) => [name, Deno.stderr] as const),
]);

const ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ["tex", ["latex", "tikz"]],
  ["gv", ["dot"]],
  ["htm", ["html"]],
  ["mjs", ["js"]],
]);

/** Extensions that promise a format, besides those of programs. */
const PROMISING = "json csv tsv xlsx latex tex tikz html htm dot gv svg png pdf js mjs".split(" ");
/** Extensions that people give to any text, though some language has them too. */
const NEUTRAL = ["txt", "out"];

export class Output {
  /** Colours only what goes to a terminal. */
  readonly paint: Paint;
  /** What `choose` chose. */
  format = "text";
  /** Whether the result is one object, which may hold a text in that format. */
  json = false;
  /** Settles once an interrupt that came while the result was saved has acted. */
  saved?: Promise<void>;
  /** The file that the result goes to, if it is not a stream. */
  readonly #path?: string;
  /** The program that the result may replace. */
  #replaces?: string;

  constructor(readonly flags: Flags) {
    const { output } = flags;
    this.paint = output ? plain : paintFor(Deno.stdout);
    if (output === undefined || STREAMS.has(output)) return;
    // Refuse it before the work starts, so that none is wasted and no other file is half done.
    const cause = statOf(output)
      ? statOf(output)!.isDirectory && "it is a folder"
      : !attempt(`write ${output}`, () => hasFolder(output)) && "there is no such folder";
    if (cause) throw new VolteError({ message: `cannot write ${output}: ${cause}` });
    this.#path = output;
  }

  /** Takes the format that `--to`, `--json` or the output's extension names, or else the first. */
  choose(formats: readonly string[], registry: Registry, writer = "This command"): string {
    const { to, json } = this.flags, offered = [...formats, "json"];
    const own = (name: string): string | undefined =>
      offered.find((format) => format === name || ALIASES.get(name)?.includes(format));
    const extension = formatOf(this.#path ?? "");
    const promising = !NEUTRAL.includes(extension) && (PROMISING.includes(extension) ||
      registry.all("language").some(({ formats }) => formats?.includes(extension)));
    const wanted = to ? formatOf("", to) : promising || own(extension) ? extension : formats[0];
    const format = own(wanted), written = json ? "json" : format;
    if (!format) {
      const hint = `${writer} writes ${offered.join(", ")}.`;
      throw new VolteError({ message: `cannot write the format ${wanted}`, hint });
    }
    if (promising && own(extension) !== written) {
      throw new VolteError({
        message: `${this.#path} would hold ${written}, but its name says ${extension}`,
        hint: "Give it another extension.",
      });
    }
    this.json = written === "json";
    return this.format = format === "json" ? formats[0] : format;
  }

  /** Refuses to write over a file that the command reads, unless it is the program to rewrite. */
  spare(name: string, file: Identity | undefined, rewritable: boolean): void {
    if (!this.#path || !sameFile(file, statOf(this.#path))) return;
    if (!rewritable) throw overwriting(name);
    this.#replaces = name;
  }

  /** Refuses to write where another of the command's results goes. */
  reserve(path: string): void {
    if (!this.#path || (resolve(path) !== resolve(this.#path))) return;
    throw new VolteError({ message: `-o would overwrite ${path}, which this command needs` });
  }

  /** Chooses the format for a program in `language` that is made from `subject`. */
  chooseForProgram(subject: Subject, language: string, registry: Registry): string | undefined {
    const { formats = [] } = registry.get("language", language);
    const writer =
      `${subject.name} was read in the language ${subject.languageName}. For it, this command`;
    // Unless one is asked for, a program keeps the format that it came in.
    const format = this.choose(["text", ...formats], registry, writer);
    if (this.#replaces && (this.json || language !== subject.languageName)) {
      throw overwriting(this.#replaces);
    }
    return formats.find((own) => own === format);
  }

  /** Prints the result: `text`, or with --json the object. Only the one that is wanted is made. */
  emit(text: () => string, object: () => object = () => ({ text: text() })): void {
    const result = this.json ? `${JSON.stringify(object(), null, 2)}\n` : text();
    const path = this.#path;
    if (!path) write(result, STREAMS.get(this.flags.output ?? "-"));
    // A pipe may keep its writer waiting, and has no copy to leave behind.
    else if (statOf(path)?.isFile === false) writeWhole(path, result);
    else this.saved = uninterrupted(() => writeWhole(path, result));
  }

  /** The same for a result that is also a table, which CSV and LaTeX take. */
  async emitTable(text: () => string, object: () => object, table: () => Table): Promise<void> {
    if (this.format === "csv") {
      const { csvRows } = await import("../shared/csv.ts"), { columns, rows } = table();
      this.emit(() => csvRows([columns, ...rows]));
    } else if (this.format === "latex") {
      const { tableDocument } = await import("../shared/latex.ts");
      this.emit(() => tableDocument(table()));
    } else this.emit(text, object);
  }
}

function hasFolder(path: string): boolean {
  try {
    return Deno.statSync(dirname(path)).isDirectory;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

function overwriting(name: string): VolteError {
  return new VolteError({
    message: `-o would overwrite ${name}, which is an input`,
    hint:
      "Only invert, optimize, normalize and convert may rewrite a program, in its own language.",
  });
}
