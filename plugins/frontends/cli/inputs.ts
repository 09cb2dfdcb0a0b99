/** What a command reads: files, standard input, built-in programs and stores. */
import {
  atBindings,
  type Bindings,
  type Limits,
  type Owner,
  parseBindings,
  pluginsFor,
  type Registry,
  type Source,
  type Store,
  VolteError,
} from "../../kit/mod.ts";
import { type Identity, readSource, sameFile, statOf } from "../shared/files.ts";
import { findExample } from "../shared/programs.ts";
import type { Output } from "./output.ts";

export class Inputs {
  #stdinRead = false;
  readonly #files: Identity[] = [];
  readonly #stores = new Map<string, Bindings & { source: Source }>();

  constructor(readonly limits: Limits, readonly output: Output) {}

  /** Notes a file as an input. The result may replace it only if it is `rewritable`. */
  note(path: string, rewritable = false): void {
    const file = path === "-" ? process.getBuiltinModule("node:fs").fstatSync(0) : statOf(path);
    // Node's `isFile` is a method, and Deno's a flag.
    if (!file || !(typeof file.isFile === "function" ? file.isFile() : file.isFile)) return;
    this.#files.push(file);
    this.output.spare(path === "-" ? "standard input" : path, file, rewritable);
  }

  has(path: string): boolean {
    return this.#files.some((file) => sameFile(file, statOf(path)));
  }

  source(path: string, rewritable = false): Promise<Source> {
    // Deno opens this device only with all permissions.
    if (path === "/dev/stdin" || path === "/dev/fd/0") path = "-";
    if (path === "-" && this.#stdinRead) {
      throw new VolteError({ message: "standard input can be read only once" });
    }
    this.#stdinRead ||= path === "-";
    this.note(path, rewritable);
    return readSource(path, this.limits);
  }

  /** The text of a file or a built-in program, with its format if its name does not tell that. */
  async program(
    name: string,
    registry: Registry,
    rewritable = false,
  ): Promise<Source & { format?: string }> {
    const example = statOf(name)?.isFile ? undefined : findExample(name, registry);
    if (example) return example;
    if (/^[\w-]{2,}$/.test(name) && !statOf(name)) {
      const known = registry.all("language").flatMap(({ examples = {} }) => Object.keys(examples));
      throw new VolteError({
        message: `there is no file or built-in program ${name}`,
        hint: `Built in are ${known.join(", ")}.`,
      });
    }
    // Standard input has no extension, and is taken for a program of the default R.
    const usual = name === "-" ? pluginsFor(registry, "R")[0].formats?.[0] : undefined;
    return { ...await this.source(name, rewritable), format: this.output.flags.format ?? usual };
  }

  /** A store for a program, in its language's notation: a file, or else the text itself. */
  async store(path: string, { language, program }: Owner): Promise<Store> {
    const inline = path.includes("=") && !/\.[a-z]+$/i.test(path) && !statOf(path);
    const source = this.#stores.get(path)?.source ??
      (inline ? { name: "the input", text: path } : await this.source(path));
    const bindings = language.stores?.parse(source, this.limits, program) ??
      parseBindings(source, this.limits);
    this.#stores.set(path, { ...bindings, source });
    return bindings.store;
  }

  /** The error, with each fault of a store pointing at the line behind it. */
  explain(error: unknown): unknown {
    return atBindings(error, ...this.#stores.values());
  }
}
