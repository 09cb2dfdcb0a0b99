import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  checkConfig,
  type Config,
  type Contracts,
  defaultLimits,
  expand,
  type Fault,
  findExample,
  grouped,
  inverterSlot,
  type Limits,
  type Options,
  parseSetting,
  parseStore,
  pick,
  readProgram,
  type Registry,
  type Resolved,
  type Slot,
  SLOTS,
  type Source,
  type Store,
  type Subject,
  VolteError,
  vouch,
  withSetting,
} from "../../core/mod.ts";
import { readSource, statOf, writeWhole } from "../files/mod.ts";
import { createRegistry } from "../mod.ts";
import type { ConfigFile } from "./config_file.ts";
import type { Flags } from "./flags.ts";
import { type Paint, paintFor, plain, status, write } from "./terminal.ts";

function limitsOf(flags: Flags): Limits {
  let shown = performance.now() + 700;
  return {
    steps: flags.maxSteps ?? defaultLimits.steps,
    blocks: flags.maxBlocks ?? defaultLimits.blocks,
    nesting: flags.maxNesting ?? defaultLimits.nesting,
    file: flags.maxFile ?? defaultLimits.file,
    memory: flags.maxMemory ?? defaultLimits.memory,
    progress(steps) {
      if (performance.now() < shown) return;
      shown = performance.now() + 200;
      status(
        `working for ${Math.round(performance.now() / 1000)} s${
          steps > 0 ? `, at step ${grouped(steps)}` : ""
        }`,
      );
    },
  };
}

function settingOf(text: string): [key: string, values: unknown[]] {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!key) {
    throw new VolteError({
      message: `--set ${text} has no value`,
      hint: "Write, for example, --set L-inv.order=keep.",
    });
  }
  return [key.trim(), parseSetting(value)];
}

function strings(config: unknown, key: "programs" | "plugins"): string[] {
  const value = (config as Config | null)?.[key];
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** One command's surroundings: its limits, configuration and plugins, and its way in and out. */
export class Session {
  readonly limits: Limits;
  /** Colours only what goes to a terminal. */
  readonly paint: Paint;
  registry!: Registry;
  /** Checked, and with their paths made relative to where the user stands. */
  configs: Config[] = [{}];
  /** The URLs of the modules that were loaded. */
  modules: string[] = [];
  #file?: ConfigFile;
  #stdinRead = false;

  constructor(readonly flags: Flags) {
    this.limits = limitsOf(flags);
    this.paint = flags.output ? plain : paintFor(Deno.stdout);
  }

  async open(): Promise<void> {
    const { config: path, set = [] } = this.flags;
    if (path !== undefined) {
      this.#file = new (await import("./config_file.ts")).ConfigFile(await this.source(path));
    }
    const file = this.#file, settings = set.map(settingOf), raw = file?.configs ?? [{}];
    const plugins = settings.findLast(([key]) => key === "plugins")?.[1].map(String) ??
      raw.flatMap((config) => strings(config, "plugins")).map((plugin) => file!.resolve(plugin));
    this.modules = [...new Set(plugins.map((plugin) => pathToFileURL(resolve(plugin)).href))];
    this.registry = await createRegistry(this.modules);
    this.configs = [];
    for (const [i, unchecked] of raw.entries()) {
      let config = await checkConfig(unchecked, this.registry).catch((error) => {
        throw placed(error, (path) => file?.placeOf(path, i));
      });
      const programs = config.programs?.map((name) =>
        findExample(name, this.registry) ? name : file!.resolve(name)
      );
      if (programs) config = { ...config, programs };
      for (const [key, values] of settings) config = withSetting(config, key, values);
      this.configs.push(settings.length > 0 ? await checkConfig(config, this.registry) : config);
    }
  }

  /** The error, with each fault of the configuration pointing at the flag or the line behind it. */
  explain(error: unknown): unknown {
    return placed(error, (path) => {
      const key = path.filter((part) => typeof part === "string" && part !== "use").join(".");
      const text = this.flags.set?.findLast((text) =>
        text.startsWith(`${key}=`) || text.startsWith(`${key}.use=`)
      );
      return text ? { source: { name: "--set", text }, offset: 0 } : this.#file?.placeOf(path);
    });
  }

  source(path: string): Promise<Source> {
    if (path === "-" && this.#stdinRead) {
      throw new VolteError({ message: "standard input can be read only once" });
    }
    this.#stdinRead ||= path === "-";
    return readSource(path, this.limits);
  }

  /** The text of a file or a built-in program, with the format to read it in. */
  async programSource(name: string): Promise<Source & { format?: string }> {
    const example = statOf(name)?.isFile ? undefined : findExample(name, this.registry);
    if (example) return example;
    if (/^[\w-]{2,}$/.test(name) && !statOf(name)) {
      const known = this.registry.all("language").flatMap(({ examples }) =>
        Object.keys(examples ?? {})
      );
      throw new VolteError({
        message: `there is no file or built-in program ${name}`,
        hint: `Built in are ${known.join(", ")}.`,
      });
    }
    return {
      ...await this.source(name),
      format: this.flags.format ?? (name === "-" ? "rl" : undefined),
    };
  }

  async program(name: string): Promise<Subject> {
    const source = await this.programSource(name);
    return readProgram(source, this.registry, { format: source.format, limits: this.limits });
  }

  async store(path: string): Promise<Store> {
    return parseStore(await this.source(path), this.limits);
  }

  /** What the configuration puts into a slot for this program, with `options` on top. */
  choice(slot: Slot, subject: Subject, options: Options = {}): Resolved[Slot] {
    const [combination, ...more] = this.configs.flatMap((config) => expand(config, this.registry));
    if (more.some((other) => JSON.stringify(other[slot]) !== JSON.stringify(combination[slot]))) {
      throw new VolteError({
        message: `this command takes one ${slot}, not a list`,
        hint: "A list makes a matrix for experiment.",
        path: [slot],
      });
    }
    return pick(slot, { [slot]: { ...combination[slot], ...options } }, this.registry, {
      [slot[0]]: subject.languageName,
    });
  }

  occupant<S extends Slot>(
    slot: S,
    subject: Subject,
    options?: Options,
  ): Promise<Contracts[typeof SLOTS[S]]> {
    const { use, ...chosen } = this.choice(slot, subject, options);
    return this.registry.create(SLOTS[slot], use, chosen);
  }

  /** The inverse, by L-inv or R-inv, whichever side the program's language is on. */
  async invert(subject: Subject): Promise<unknown> {
    const slot = inverterSlot(subject, this.registry);
    const inverse = (await this.occupant(slot, subject)).invert(subject.program);
    return vouch(subject.language, inverse, `${slot} ${this.choice(slot, subject).use}`);
  }

  /** Prints the result: `text`, or with --json the object. Only the one that is wanted is made. */
  emit(text: () => string, object: () => object = () => ({ text: text() })): void {
    const result = this.flags.json ? `${JSON.stringify(object(), null, 2)}\n` : text();
    if (this.flags.output === undefined || this.flags.output === "-") write(result);
    else writeWhole(this.flags.output, result);
  }
}

function placed(error: unknown, find: (path: NonNullable<Fault["path"]>) => Fault["at"]): unknown {
  if (!(error instanceof VolteError)) return error;
  return new VolteError(
    error.faults.map((fault) => ({ ...fault, at: fault.at ?? (fault.path && find(fault.path)) })),
    error.kind,
  );
}
