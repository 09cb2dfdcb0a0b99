import { dirname } from "node:path";
import {
  checkConfig,
  type Config,
  defaultLimits,
  type Fault,
  findExample,
  grouped,
  type Limits,
  parseSetting,
  parseStore,
  placeOf,
  readProgram,
  type Registry,
  type Source,
  type Store,
  type Subject,
  VolteError,
  withSetting,
} from "../../../core/mod.ts";
import { readSource, statOf, writeWhole } from "../shared/files.ts";
import { createRegistry, moduleUrl } from "../../mod.ts";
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
  readonly #stores: Store[] = [];
  readonly #read = new Set<string>();

  constructor(readonly flags: Flags) {
    this.limits = limitsOf(flags);
    this.paint = flags.output ? plain : paintFor(Deno.stdout);
  }

  async open(): Promise<void> {
    const { output } = this.flags;
    // Found now, this costs no work, and leaves no other file half done.
    if (
      output !== undefined && !output.startsWith("/dev/") && !statOf(dirname(output))?.isDirectory
    ) {
      throw new VolteError({ message: `cannot write ${output}: there is no such folder` });
    }
    const { config: path, set = [] } = this.flags;
    if (path !== undefined) {
      this.#file = new (await import("./config_file.ts")).ConfigFile(await this.source(path));
    }
    const file = this.#file, settings = set.map(settingOf), raw = file?.configs ?? [{}];
    const plugins = settings.findLast(([key]) => key === "plugins")?.[1].map(String) ??
      raw.flatMap((config) => strings(config, "plugins")).map((plugin) => file!.resolve(plugin));
    this.modules = [...new Set(plugins.map(moduleUrl))];
    this.registry = await createRegistry(this.modules);
    this.configs = [];
    for (const [i, unchecked] of raw.entries()) {
      let config = await checkConfig(unchecked, this.registry).catch((error) => {
        throw placed(error, ({ path }) => path && file?.placeOf(path, i));
      });
      const programs = config.programs?.map((name) =>
        findExample(name, this.registry) ? name : file!.resolve(name)
      );
      if (programs) config = { ...config, programs };
      for (const [key, values] of settings) {
        config = withSetting(config, key, values, this.registry);
      }
      this.configs.push(settings.length > 0 ? await checkConfig(config, this.registry) : config);
    }
  }

  /** The error, with each fault of a configuration or store pointing at the flag or the line behind it. */
  explain(error: unknown): unknown {
    return placed(error, ({ path, variable }) => {
      if (!path) return this.#stores.map((store) => placeOf(store, variable ?? "")).find(Boolean);
      const key = path.filter((part) => typeof part === "string" && part !== "use").join(".");
      const text = this.flags.set?.findLast((text) =>
        text.startsWith(`${key}=`) || text.startsWith(`${key}.use=`)
      );
      return text ? { source: { name: "--set", text }, offset: 0 } : this.#file?.placeOf(path);
    });
  }

  source(path: string): Promise<Source> {
    // Deno opens this device, and /dev/stdout, only with all permissions.
    if (path === "/dev/stdin") path = "-";
    if (path === "-" && this.#stdinRead) {
      throw new VolteError({ message: "standard input can be read only once" });
    }
    this.#stdinRead ||= path === "-";
    if (statOf(path)?.isFile) this.#read.add(Deno.realPathSync(path));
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
    const store = parseStore(await this.source(path), this.limits);
    this.#stores.push(store);
    return store;
  }

  /** Whether writing this text to this path would destroy a file that the command has read. */
  wouldOverwrite(path: string, text: string): boolean {
    const info = statOf(path);
    return info !== undefined && this.#read.has(Deno.realPathSync(path)) &&
      Deno.readTextFileSync(path) !== text;
  }

  /** Prints the result: `text`, or with --json the object. Only the one that is wanted is made. */
  emit(text: () => string, object: () => object = () => ({ text: text() })): void {
    const result = this.flags.json ? `${JSON.stringify(object(), null, 2)}\n` : text();
    if (this.flags.output === undefined || ["-", "/dev/stdout"].includes(this.flags.output)) {
      write(result);
    } else writeWhole(this.flags.output, result);
  }
}

function placed(error: unknown, find: (fault: Fault) => Fault["at"]): unknown {
  if (!(error instanceof VolteError)) return error;
  return new VolteError(
    error.faults.map((fault) => ({ ...fault, at: fault.at ?? find(fault) })),
    error.kind,
  );
}
