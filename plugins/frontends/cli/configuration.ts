/** A command's configuration: its file, then its settings, and the plugins and files they name. */
import { fileURLToPath } from "node:url";
import {
  amended,
  checkConfig,
  type Config,
  type Fault,
  type Registry,
  VolteError,
} from "../../kit/mod.ts";
import { createRegistry, moduleUrl } from "../../mod.ts";
import { findExample } from "../shared/programs.ts";
import { parseSetting, withSetting } from "../shared/settings.ts";
import {
  type Additions,
  helpersOf,
  mapSlotFiles,
  readSlotFiles,
  withFiles,
} from "../shared/slot_files.ts";
import type { ConfigFile } from "./config_file.ts";
import type { Flags } from "./flags.ts";
import type { Inputs } from "./inputs.ts";

export interface Configured {
  readonly registry: Registry;
  /** Checked, and with their paths made relative to where the user stands. */
  readonly configs: readonly Config[];
  readonly additions: Additions;
}

function settingOf(text: string): [key: string, values: unknown[]] {
  const [, key, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (key) return [key.trim(), parseSetting(value)];
  throw new VolteError({
    message: `--set ${text} has no value`,
    hint: "Write, for example, --set L-inv.order=keep.",
  });
}

function pluginsIn(config: unknown): string[] {
  const value = (config as Config | null)?.plugins;
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

export class Configuration {
  #file?: ConfigFile;

  constructor(readonly flags: Flags) {}

  async open(inputs: Inputs): Promise<Configured> {
    const { config: path, set = [] } = this.flags, settings = set.map(settingOf);
    const file = this.#file = path === undefined
      ? undefined
      : new (await import("./config_file.ts")).ConfigFile(await inputs.source(path));
    const beside = (name: string): string => file!.resolve(name), written = file?.configs ?? [{}];
    const plugins = settings.findLast(([key]) => key === "plugins")?.[1].map(String) ??
      written.flatMap(pluginsIn).map(beside);
    const modules = [...new Set(plugins.map(moduleUrl))], loaded = await createRegistry(modules);
    for (const url of modules) if (url.startsWith("file:")) inputs.note(fileURLToPath(url));

    const unchecked = written.map((config) => mapSlotFiles(config, loaded, beside));
    const named = settings.map(([key, values]) => {
      const [slot, option = "use"] = key.split(".");
      return { [slot]: { [option]: values } };
    });
    const files = await readSlotFiles(
      [...unchecked, ...named],
      loaded,
      (name) => inputs.source(name),
    );
    const registry = withFiles(loaded, files), configs: Config[] = [];
    for (const [i, own] of unchecked.entries()) {
      let config = await checkConfig(own, registry).catch((error) => {
        throw amended(error, ({ at, path }) => ({ at: at ?? (path && file?.placeOf(path, i)) }));
      });
      const programs = config.programs?.map((p) => findExample(p, registry) ? p : beside(p));
      if (programs) config = { ...config, programs };
      for (const [key, values] of settings) config = withSetting(config, key, values, registry);
      configs.push(settings.length > 0 ? await checkConfig(config, registry) : config);
    }
    const helpers = helpersOf(configs);
    return {
      registry: registry.choosing(helpers),
      configs,
      additions: { modules, files, helpers },
    };
  }

  /** The error, with each fault of the configuration pointing at the flag or the line behind it. */
  explain(error: unknown): unknown {
    return amended(error, ({ at, path }) => ({ at: at ?? (path && this.#placeOf(path)) }));
  }

  #placeOf(path: NonNullable<Fault["path"]>): Fault["at"] {
    const key = path.filter((part) => typeof part === "string" && part !== "use").join(".");
    const text = this.flags.set?.findLast((text) =>
      text.startsWith(`${key}=`) || text.startsWith(`${key}.use=`)
    );
    return text ? { source: { name: "--set", text }, offset: 0 } : this.#file?.placeOf(path);
  }
}
