import { type Fault, VolteError } from "../errors.ts";
import { type Options, type Plugin, withDefaults } from "../plugin.ts";
import type { Registry } from "../registry.ts";
import { unknownOption } from "./check.ts";
import {
  choicesIn,
  type Combination,
  type Config,
  type Resolved,
  type Slot,
  SLOTS,
  slots,
} from "./slots.ts";

/** The names of the two languages, as far as they are known. */
export type Sides = { readonly L?: string; readonly R?: string };

function product(lists: [key: string, values: unknown[]][]): Options[] {
  return lists.reduce<Options[]>(
    (rows, [key, values]) => rows.flatMap((row) => values.map((v) => ({ ...row, [key]: v }))),
    [{}],
  );
}

/** Every combination that a configuration's lists stand for. */
export function expand(config: Config, registry: Registry): Combination[] {
  const cells = (slot: Slot): Options[] =>
    choicesIn(config, slot).flatMap(({ use, ...options }) =>
      [use].flat().flatMap((name) => {
        // Where `use` is a list, each plugin takes those options that it has.
        const plugins = named(slot, name as string | undefined, registry);
        const own = Object.assign({}, ...plugins.map((plugin) => plugin.options?.properties));
        const lists = Object.entries({ use: name, ...options })
          .filter(([key]) => !Array.isArray(use) || key === "use" || key in own);
        return product(
          lists.map(([key, value]) => [key, own[key]?.many ? [value] : [value].flat()]),
        );
      })
    );
  return product(slots.map((slot) => [slot, cells(slot)]));
}

/** The plugins that a name may mean in a slot: a file has one for each language, and no name all. */
function named(slot: Slot, use: string | undefined, registry: Registry): Plugin[] {
  return registry.all(SLOTS[slot]).filter(({ name }) => (use ?? name) === name);
}

/** The languages that a plugin in this slot needs. */
function needs(slot: Slot, { interprets, language, name }: Plugin): Sides {
  return slot === "L-int" ? { L: interprets, R: language } : { [slot[0]]: language ?? name };
}

function clash(a: Sides, b: Sides): "L" | "R" | undefined {
  return (["L", "R"] as const).find((side) => a[side] && b[side] && a[side] !== b[side]);
}

/** The plugin that fills a slot: the first of that name, or of any, that fits the languages. */
export function pluginIn(
  slot: Slot,
  use: string | undefined,
  sides: Sides,
  registry: Registry,
): Plugin | undefined {
  return named(slot, use, registry).find((plugin) => !clash(needs(slot, plugin), sides));
}

/** Decides the plugins and options of some slots, so that they fit each other and `given`. */
export function resolve<S extends Slot>(
  combination: Combination,
  wanted: readonly S[],
  registry: Registry,
  given: Sides = {},
): Pick<Resolved, S> {
  // Named slots go first, to decide the languages. Then comes L-int, where a file may fit several.
  const [chosen, open] = [true, false].map((isNamed) =>
    wanted.filter((slot) => slot !== "L-int" && Boolean(combination[slot]?.use) === isNamed)
  );
  const resolved = new Map<Slot, Options>(), demands = given.L || given.R ? ["the program"] : [];
  let sides = given;
  for (const slot of [...chosen, ...wanted.filter((slot) => slot === "L-int"), ...open]) {
    const { use, ...options } = combination[slot] ?? {};
    const plugin = pluginIn(slot, use, sides, registry);
    if (!plugin) {
      const own = use && needs(slot, registry.get(SLOTS[slot], use)),
        side = own && clash(own, sides);
      const languages = Object.entries(sides).sort().map((entry) => entry.join(" ")).join(" and ");
      throw new VolteError({
        message: side
          ? `${slot} ${use} does not fit ${demands.join(" and ")}: ` +
            `it needs ${side} to be ${own[side]}, not ${sides[side]}`
          : `no ${slot} fits ${demands.join(" and ")}: there is no ${SLOTS[slot]} for ${languages}`,
        hint: side ? "Change one, or leave it out to get a default." : `Name another ${slot}.`,
        path: side ? [slot] : chosen.slice(0, 1),
      });
    }
    const known = Object.keys(plugin.options?.properties ?? {});
    const stray = Object.keys(options).find((key) => !known.includes(key));
    if (stray) throw new VolteError(unknownOption(`${slot} ${plugin.name}`, known, [slot, stray]));
    resolved.set(slot, { use: plugin.name, ...withDefaults(plugin, options) });
    const more = { ...needs(slot, plugin), ...sides };
    if (use && (more.L !== sides.L || more.R !== sides.R)) demands.push(`${slot} ${use}`);
    sides = more;
  }
  return Object.fromEntries(wanted.map((slot) => [slot, resolved.get(slot)])) as Pick<Resolved, S>;
}

/**
 * The distinct combinations of a configuration that fit together and, if given, fit `language`.
 * The others are passed to `skip`; if none fits, the first one's error is thrown.
 */
export function combinations(
  configs: readonly Config[],
  registry: Registry,
  language?: string,
  skip?: (fault: Fault) => void,
): Resolved[] {
  const fitting = new Map<string, Resolved>(), misfits = new Map<string, VolteError>();
  for (const combination of configs.flatMap((config) => expand(config, registry))) {
    try {
      const resolved = resolve(combination, slots, registry, language ? { L: language } : {});
      fitting.set(JSON.stringify(resolved), resolved);
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      misfits.set(error.message, error);
    }
  }
  const [first] = misfits.values();
  if (fitting.size === 0) throw first ?? new VolteError({ message: "there is no configuration" });
  misfits.forEach(({ faults }) => skip?.(faults[0]));
  return [...fitting.values()];
}
