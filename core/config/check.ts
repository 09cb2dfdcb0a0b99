import { type Fault, VolteError } from "../errors.ts";
import type { OptionSchema } from "../plugin.ts";
import type { Registry } from "../registry.ts";
import {
  type Config,
  HELPERS,
  optionSchemas,
  pluginsFor,
  type Slot,
  SLOTS,
  slots,
} from "./slots.ts";

type Path = readonly (string | number)[];
type Faults = AsyncGenerator<Fault>;

/** The schema of `programs` and of `plugins`. */
export const NAMES = { type: "array", items: { type: "string" } } as const;
const KEYS = [...slots, "programs", "plugins", ...HELPERS];

function named(path: Path): string {
  return path.filter((key) => typeof key === "string").join(".") || "the configuration";
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

async function* against(schema: OptionSchema, value: unknown, path: Path): Faults {
  // Loading TypeBox takes longer than a small experiment, and most values are listed choices.
  if (schema.enum?.includes(value)) return;
  const [valid, errors] = (await import("./typebox.ts")).Errors(schema, value);
  if (valid) return;
  const hint = schema.enum ? `Choose from ${schema.enum.join(", ")}.` : `It ${errors[0].message}.`;
  yield { message: `${named(path)} cannot be ${JSON.stringify(value)}`, hint, path };
}

/** Checks a value, or each item of the list that stands in its place. */
async function* each(value: unknown, path: Path, check: (v: unknown, at: Path) => Faults): Faults {
  if (!Array.isArray(value)) return yield* check(value, path);
  if (value.length === 0) yield { message: `${named(path)} is an empty list`, path };
  for (const [i, item] of value.entries()) yield* check(item, [...path, i]);
}

async function* choiceFaults(slot: Slot, choice: unknown, path: Path, registry: Registry): Faults {
  const all = registry.all(SLOTS[slot]);
  async function* nameFaults(name: unknown, at: Path): Faults {
    if (all.some((plugin) => plugin.name === name)) return;
    yield* against({ enum: [...new Set(pluginsFor(registry, slot).map((p) => p.name))] }, name, at);
  }
  if (!isObject(choice)) return yield* nameFaults(choice, path);
  const { use, ...options } = choice;
  if (use !== undefined) yield* each(use, [...path, "use"], nameFaults);
  const plugins = use === undefined ? all : all.filter(({ name }) => [use].flat().includes(name));
  const schemas = plugins.flatMap((plugin) => Object.entries(optionSchemas(plugin, registry)));
  for (const [option, value] of plugins.length > 0 ? Object.entries(options) : []) {
    const fitting = schemas.filter(([name]) => name === option).map(([, schema]) => schema);
    if (fitting.length === 0) {
      const owner = use === undefined ? slot : `${slot} ${use}`;
      yield unknownOption(owner, schemas.map(([name]) => name), [...path, option]);
    }
    // One plugin that takes the value is enough here: it is checked again once the plugin is known.
    yield* each(value, [...path, option], async function* (item, at) {
      const found = await Promise.all(fitting.map((s) => Array.fromAsync(against(s, item, at))));
      if (found.every((faults) => faults.length > 0)) yield* found[0] ?? [];
    });
  }
}

/** The fault for the option at the end of `path`, which is not among those `known`. */
export function unknownOption(owner: string, known: readonly string[], path: Path): Fault {
  const hint = `Choose from ${[...new Set(["use", ...known])].join(", ")}.`;
  return { message: `${owner} has no option ${JSON.stringify(path.at(-1))}`, hint, path };
}

async function* configFaults(config: unknown, registry: Registry): Faults {
  if (!isObject(config)) return yield* against({ type: "object" }, config, []);
  for (const [key, value] of Object.entries(config)) {
    if (key === "$schema" || value === undefined) continue;
    const helper = HELPERS.find((kind) => kind === key);
    if (key === "programs" || key === "plugins") yield* against(NAMES, value, [key]);
    else if (helper) {
      yield* against({ enum: registry.all(helper).map((p) => p.name) }, value, [key]);
    } else if (KEYS.includes(key)) {
      yield* each(value, [key], (choice, at) => choiceFaults(key as Slot, choice, at, registry));
    } else {
      const message = `the configuration has no key ${JSON.stringify(key)}`;
      yield { message, hint: `Choose from ${KEYS.join(", ")}.`, path: [key] };
    }
  }
}

/** Checks a configuration against the registered plugins, and throws with every fault. */
export async function checkConfig(config: unknown, registry: Registry): Promise<Config> {
  const faults = await Array.fromAsync(configFaults(config, registry));
  if (faults.length > 0) throw new VolteError(faults);
  return config as Config;
}
