import { type Slot, SLOTS, slots } from "./slots.ts";
import { NAMES, occupants, optionSchemas } from "../../plugins/frontends/shared/schema.ts";
import type { Fault } from "../errors.ts";
import type { OptionSchema, Registry } from "../registry.ts";

import { Errors } from "../typebox.ts";

type Path = readonly (string | number)[];

const KEYS = [...slots, "programs", "plugins"];

function named(path: Path): string {
  return path.filter((key) => typeof key === "string").join(".") || "the configuration";
}

function* against(schema: OptionSchema, value: unknown, path: Path): Generator<Fault> {
  const [valid, errors] = Errors(schema, value);
  if (valid) return;
  const hint = schema.enum ? `Choose from ${schema.enum.join(", ")}.` : `It ${errors[0].message}.`;
  yield { message: `${named(path)} cannot be ${JSON.stringify(value)}`, hint, path };
}

/** Checks a value, or each item of the list that stands in its place. */
function* each(
  value: unknown,
  path: Path,
  check: (item: unknown, path: Path) => Iterable<Fault>,
): Generator<Fault> {
  if (!Array.isArray(value)) return yield* check(value, path);
  if (value.length === 0) yield { message: `${named(path)} is an empty list`, path };
  for (const [i, item] of value.entries()) yield* check(item, [...path, i]);
}

function* choiceFaults(
  slot: Slot,
  choice: unknown,
  path: Path,
  registry: Registry,
): Generator<Fault> {
  const all = registry.all(SLOTS[slot]);
  const names = (name: unknown, path: Path): Iterable<Fault> =>
    all.some((plugin) => plugin.name === name)
      ? []
      : against({ enum: occupants(registry, slot).map((plugin) => plugin.name) }, name, path);
  if (typeof choice !== "object" || choice === null || Array.isArray(choice)) {
    return yield* names(choice, path);
  }
  const { use, ...options } = choice as Record<string, unknown>;
  if (use !== undefined) yield* each(use, [...path, "use"], names);
  const plugins = use === undefined ? all : all.filter(({ name }) => [use].flat().includes(name));
  if (plugins.length === 0) return;
  const schemas = plugins.flatMap((plugin) => Object.entries(optionSchemas(plugin, registry)));
  for (const [option, value] of Object.entries(options)) {
    const fitting = schemas.filter(([name]) => name === option).map(([, schema]) => schema);
    if (fitting.length > 0) {
      yield* each(value, [...path, option], (item, at) => {
        const found = fitting.map((schema) => [...against(schema, item, at)]);
        // Without `use`, the plugin is not known yet; it is checked again once it is.
        return use === undefined && found.some((f) => f.length === 0) ? [] : found.flat();
      });
      continue;
    }
    const known = ["use", ...new Set(schemas.map(([name]) => name))].join(", ");
    yield {
      message: `${use === undefined ? slot : `${slot} ${use}`} has no option ${
        JSON.stringify(option)
      }`,
      hint: `Choose from ${known}.`,
      path: [...path, option],
    };
  }
}

/** Everything that is wrong with a configuration, each fault with the path to it. */
export function faults(config: unknown, registry: Registry): Fault[] {
  const found = [...against({ type: "object" }, config, [])];
  if (found.length > 0) return found;
  for (const [key, value] of Object.entries(config as object)) {
    if (key === "$schema" || value === undefined) continue;
    if (key === "programs" || key === "plugins") found.push(...against(NAMES, value, [key]));
    else if (KEYS.includes(key)) {
      found.push(...each(value, [key], (c, path) => choiceFaults(key as Slot, c, path, registry)));
    } else {
      const message = `the configuration has no key ${JSON.stringify(key)}`;
      found.push({ message, hint: `Choose from ${KEYS.join(", ")}.`, path: [key] });
    }
  }
  return found;
}
