import { checkConfig, type Combination, type Slot, SLOTS, slots } from "./slots.ts";
import type { Interpreter, Inverter, Specializer } from "../contracts.ts";
import { VolteError } from "../errors.ts";
import type { Language } from "../language.ts";
import { type Options, type Plugin, type Registry, withDefaults } from "../registry.ts";

/** A configuration with every slot and option decided. It is a valid configuration itself. */
export type Resolved = { readonly [S in Slot]: Options & { readonly use: string } };

/** The occupants of the six slots. */
export interface Setup {
  /** What they were made from. */
  readonly config: Resolved;
  /** The source language. */
  readonly L: Language;
  /** The interpreter of L, written in R. */
  readonly "L-int": Interpreter;
  /** The inverter of L. */
  readonly "L-inv": Inverter;
  /** The language of the interpreter and the residuals. */
  readonly R: Language;
  /** The inverter of R. */
  readonly "R-inv": Inverter;
  /** The specializer of R. */
  readonly "R-spec": Specializer;
}

/** The language that a plugin in this slot ties one side of the experiment to. */
function tie(slot: Slot, plugin: Plugin, side: "L" | "R"): string | undefined {
  if (slot === "L-int") return side === "L" ? plugin.interprets : plugin.language;
  return slot.startsWith(side) ? plugin.language ?? plugin.name : undefined;
}

/** The language that the named plugins and the program agree on for one side, if any names one. */
function languageOf(
  side: "L" | "R",
  combination: Combination,
  registry: Registry,
  language?: string,
): string | undefined {
  let witness = "the program";
  for (const slot of slots) {
    const use = combination[slot]?.use;
    const own = use && tie(slot, registry.get(SLOTS[slot], use), side);
    if (!own) continue;
    if (language !== undefined && own !== language) {
      throw new VolteError({
        message: `${slot} ${use} does not fit ${witness}: it needs ${side} to be ${own}, ` +
          `not ${language}`,
        hint: "Change one of them, or leave it out to get a default that fits.",
        path: [slot],
      });
    }
    if (language === undefined) witness = `${slot} ${use}`;
    language = own;
  }
  return language;
}

/** The plugin for a slot: the named one, or else the first that fits the languages. */
export function pick(
  slot: Slot,
  combination: Combination,
  registry: Registry,
  wanted: { L?: string; R?: string } = {},
): Resolved[Slot] {
  const L = languageOf("L", combination, registry, wanted.L);
  const R = languageOf("R", combination, registry, wanted.R);
  const { use, ...options } = combination[slot] ?? {};
  const plugin = use
    ? registry.get(SLOTS[slot], use)
    : registry.all(SLOTS[slot]).find((plugin) =>
      (!L || (tie(slot, plugin, "L") ?? L) === L) && (!R || (tie(slot, plugin, "R") ?? R) === R)
    );
  if (!plugin) {
    const sides = [
      L && slot[0] === "L" && `L ${L}`,
      R && (slot[0] === "R" || slot === "L-int") && `R ${R}`,
    ];
    const named = slots.filter((other) => combination[other]?.use);
    const demands = [
      ...wanted.L ? ["the program"] : [],
      ...named.map((other) => `${other} ${combination[other]!.use}`),
    ];
    throw new VolteError({
      message: `no ${slot} fits ${demands.join(" and ")}: there is no ${SLOTS[slot]} for ${
        sides.filter(Boolean).join(" and ")
      }`,
      path: named.slice(0, 1),
      hint: "`volte plugins` lists what each slot can hold.",
    });
  }
  const stray = Object.keys(options).find((key) =>
    !Object.hasOwn(plugin.options?.properties ?? {}, key)
  );
  if (stray) {
    throw new VolteError({
      message: `${slot} ${plugin.name} has no option ${JSON.stringify(stray)}`,
      hint: `Choose from ${["use", ...Object.keys(plugin.options?.properties ?? {})].join(", ")}.`,
      path: [slot, stray],
    });
  }
  return { use: plugin.name, ...withDefaults(plugin, options) };
}

/** Fills the open slots with defaults that suit the others and the program's `language`. */
export function resolve(combination: Combination, registry: Registry, language?: string): Resolved {
  const interpreter = registry.get(
    "interpreter",
    pick("L-int", combination, registry, { L: language }).use,
  );
  const sides = { L: interpreter.interprets, R: interpreter.language };
  return Object.fromEntries(
    slots.map((slot) => [slot, pick(slot, combination, registry, sides)]),
  ) as Resolved;
}

/** Makes the occupants. A worker can be sent `config` and build the same setup from it. */
export async function createSetup(config: Resolved, registry: Registry): Promise<Setup> {
  const occupants = await Promise.all(slots.map(async (slot) => {
    const { use, ...options } = config[slot];
    const plugin = registry.get(SLOTS[slot], use);
    const defaults = withDefaults(plugin, {});
    if (Object.keys(options).some((key) => options[key] !== defaults[key])) {
      await checkConfig({ [slot]: config[slot] }, registry);
    }
    return [slot, await registry.create(SLOTS[slot], use, options)];
  }));
  return { config, ...Object.fromEntries(occupants) };
}

/** A slot and its occupant, for messages. */
export function nameIn({ config }: Setup, slot: Slot): string {
  return `${slot} ${config[slot].use}`;
}
