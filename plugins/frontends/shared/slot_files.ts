/** Files that a configuration names in its slots, such as `"L-int": "mine.rl"`. */
import {
  amended,
  type Config,
  type Contracts,
  defaultLimits,
  HELPERS,
  type Helpers,
  type Kind,
  type Plugin,
  Registry,
  type Slot,
  SLOTS,
  slots,
  type Source,
  VolteError,
} from "../../kit/mod.ts";
import { builtins, createRegistry } from "../../mod.ts";
import { loweredFormats, loweredUnless } from "./lowering.ts";
import { formatOf, readProgram } from "./programs.ts";

/** A file, and the kind of plugin that it stands for. */
export interface SlotFile extends Source {
  readonly kind: Kind;
}

/** What a registry holds besides the built-in plugins. A worker can be sent it. */
export interface Additions {
  /** The URLs of plugin modules. */
  readonly modules: readonly string[];
  readonly files: readonly SlotFile[];
  readonly helpers: Helpers;
}

/** The helpers that some checked configurations name. They share one registry, so they must agree. */
export function helpersOf(configs: readonly Config[]): Helpers {
  return Object.fromEntries(HELPERS.flatMap((kind) => {
    const [name, other] = new Set(configs.flatMap((config) => config[kind] ?? []));
    if (other === undefined) return name === undefined ? [] : [[kind, name]];
    const message = `a list of configurations takes one ${kind}, not both ${name} and ${other}`;
    throw new VolteError({ message, path: [kind] });
  }));
}

/** A loader's own formats, and those of the languages that lower to them. */
export function loadedFormats({ formats = [] }: Plugin, registry: Registry): string[] {
  return [...formats, ...loweredFormats(formats, registry)];
}

function loadersFor(kind: Kind, name: string, registry: Registry): Plugin<"loader">[] {
  return registry.all("loader").filter((loader) =>
    loader.loads === kind && loadedFormats(loader, registry).includes(formatOf(name))
  );
}

/** Whether a plugin is one of Volte's own, or stands for a file that one of those loads. */
export function isBuiltIn(plugin: Plugin, registry: Registry): boolean {
  const { kind, name, source, language, interprets } = plugin;
  const loader = source && loadersFor(kind, name, registry)
    .find((own) => own.language === language && own.interprets === interprets);
  return builtins.includes(loader ?? plugin);
}

/** The options in a slot that name a file, and the kind of each. */
function fileOptions(slot: Slot, registry: Registry): Map<string, Kind> {
  return new Map(
    registry.all(SLOTS[slot]).flatMap(({ options }) =>
      Object.entries(options?.properties ?? {}).flatMap(([name, { file }]) =>
        file ? [[name, file] as const] : []
      )
    ),
  );
}

/** The configuration, checked or not, with `change` applied to each file name in its slots. */
export function mapSlotFiles<C>(
  config: C,
  registry: Registry,
  change: (name: string, kind: Kind, path: readonly string[]) => string,
): C {
  const names = (value: unknown, kind: Kind, path: readonly string[]): unknown => {
    if (Array.isArray(value)) return value.map((item) => names(item, kind, path));
    const isFile = typeof value === "string" &&
      (kind === "text" || loadersFor(kind, value, registry)[0]);
    return isFile ? change(value, kind, path) : value;
  };
  const changed = slots.filter((slot) => (config as Config | null)?.[slot]).map((slot) => {
    const options = fileOptions(slot, registry);
    const map = (choice: unknown): unknown => {
      if (Array.isArray(choice)) return choice.map(map);
      if (typeof choice !== "object" || !choice) return names(choice, SLOTS[slot], [slot]);
      return Object.fromEntries(
        Object.entries(choice).map(([key, value]) => [
          key,
          key === "use"
            ? map(value)
            : options.has(key)
            ? names(value, options.get(key)!, [slot, key])
            : value,
        ]),
      );
    };
    return [slot, map((config as Config)[slot])];
  });
  return changed.length > 0 ? { ...config, ...Object.fromEntries(changed) } : config;
}

/** Reads the files that the slots of these configurations name, but for those that are registered. */
export async function readSlotFiles(
  configs: readonly unknown[],
  registry: Registry,
  read: (name: string) => Promise<Source>,
): Promise<SlotFile[]> {
  const named = new Map<string, [string, Kind, readonly string[]]>(), files: SlotFile[] = [];
  for (const config of configs) {
    mapSlotFiles(
      config,
      registry,
      (name, kind, path) => (named.set(kind + name, [name, kind, path]), name),
    );
  }
  for (const [name, kind, path] of named.values()) {
    if (registry.all(kind).some((plugin) => plugin.name === name)) continue;
    const source = await read(name).catch((error) => {
      throw amended(error, () => ({ path }));
    });
    files.push({ ...source, kind });
  }
  return files;
}

/** A new registry, in which each file is a plugin for each language that has a loader for it. */
export function withFiles(registry: Registry, files: readonly SlotFile[]): Registry {
  const plugins = files.flatMap(({ kind, name, text }) =>
    loadersFor(kind, name, registry).map((loader): Plugin => ({
      ...loader,
      kind,
      name,
      source: { name, text },
      formats: undefined,
      async create(options, registry, config): Promise<Contracts[Kind]> {
        const { load } = await registry.create("loader", loader, options);
        if (loader.formats!.includes(formatOf(name))) return load({ name, text }, config);
        const written = await readProgram({ name, text }, registry);
        const { language, program } = await loweredUnless(false, written, registry, defaultLimits);
        return load({ name: `${name}, lowered`, text: language.print(program) }, config, program);
      },
    }))
  );
  const texts = files.filter(({ kind }) => kind === "text").map(({ kind, ...source }): Plugin => ({
    kind,
    name: source.name,
    summary: "A file",
    source,
    create: () => source,
  }));
  return new Registry().register(...registry.all(), ...plugins, ...texts);
}

export async function registryWith({ modules, files, helpers }: Additions): Promise<Registry> {
  return withFiles(await createRegistry(modules), files).choosing(helpers);
}
