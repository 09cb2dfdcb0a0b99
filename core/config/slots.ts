/**
 * A configuration names a plugin for some of the six slots. It is checked (`check.ts`), its lists
 * are expanded into combinations, and each is resolved (`resolve.ts`) and made (`setup.ts`).
 */
import type { Kind, Options, OptionSchema, Plugin } from "../plugin.ts";
import type { Registry } from "../registry.ts";

/** The paper's six degrees of freedom, and the kind of plugin that each takes. */
export const SLOTS = {
  "L": "language",
  "L-int": "interpreter",
  "L-inv": "inverter",
  "R": "language",
  "R-inv": "inverter",
  "R-spec": "specializer",
} as const satisfies Record<string, Kind>;

/** One of the six degrees of freedom. */
export type Slot = "L" | "L-int" | "L-inv" | "R" | "R-inv" | "R-spec";

export const slots = Object.keys(SLOTS) as readonly Slot[];

/** The kinds of plugin that no slot takes. */
export const HELPERS = ["optimizer", "translator", "prover"] as const;

/** The names of those that are to serve, in place of the ones that were loaded last. */
export type Helpers = { readonly [K in "optimizer" | "translator" | "prover"]?: string };

/** A plugin's name, or `use` and options. Without `use`, the slot's default gets the options. */
export type Choice = string | Options;

/** What users write. A list in place of a choice, a name or an option's value makes a matrix. */
export type Config = { readonly [S in Slot]?: Choice | readonly Choice[] } & Helpers & {
  /** Files or built-in names. */
  readonly programs?: readonly string[];
  /** Modules whose default export is a plugin or a list of them. */
  readonly plugins?: readonly string[];
};

/** One cell of a matrix: at most one plugin a slot, and no lists. */
export type Combination = { readonly [S in Slot]?: Options & { readonly use?: string } };

/** A configuration with every slot and option decided. It is a valid configuration itself. */
export type Resolved = { readonly [S in Slot]: Options & { readonly use: string } };

/** What a configuration says of a slot, as a list of objects. */
export function choicesIn(config: Config, slot: Slot): Options[] {
  return [config[slot] ?? {}].flat().map((c) => typeof c === "string" ? { use: c } : c);
}

/** The plugins that can take part in an experiment through this slot. */
export function pluginsFor(registry: Registry, slot: Slot): Plugin[] {
  const side = slot.startsWith("L") ? "interprets" : "language";
  const languages = registry.all().filter((plugin) => plugin.interprets).map((int) => int[side]);
  return registry.all(SLOTS[slot]).filter(({ interprets, language, name }) =>
    interprets || languages.includes(language ?? name)
  );
}

/** A plugin's options, with the choices filled in for those that name another plugin. */
export function optionSchemas(plugin: Plugin, registry: Registry): Record<string, OptionSchema> {
  const names = (kind: Kind): string[] =>
    registry.all(kind).filter(({ language }) => language === plugin.language).map((p) => p.name);
  return Object.fromEntries(
    Object.entries(plugin.options?.properties ?? {})
      .map(([name, { plugin, ...own }]) => [name, plugin ? { ...own, enum: names(plugin) } : own]),
  );
}
