import { type Fault, VolteError } from "../errors.ts";
import type { Kind, Options, Registry } from "../registry.ts";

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

/** A plugin's name, or `use` and options. Without `use`, the slot's default gets the options. */
export type Choice = string | Options;

/** What users write. A list in place of a choice, a name or an option's value makes a matrix. */
export type Config = { readonly [S in Slot]?: Choice | readonly Choice[] } & {
  /** Files or built-in names. */
  readonly programs?: readonly string[];
  /** Modules whose default export is a plugin or a list of them. */
  readonly plugins?: readonly string[];
};

/** One cell of a matrix: at most one plugin a slot, and no lists. */
export type Combination = { readonly [S in Slot]?: Options & { readonly use?: string } };

function choicesOf(config: Config, slot: Slot): Options[] {
  return [config[slot] ?? {}].flat().map((c) => typeof c === "string" ? { use: c } : c);
}

/** The values in a setting's text: names, numbers, true or false, parted by commas. */
export function parseSetting(text: string): unknown[] {
  return text.split(",").map((item) => item.trim())
    .map((item) => /^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$/.test(item) ? JSON.parse(item) : item);
}

/** The configuration with a slot's plugin, or one option, replaced: `L-inv.order` and so on. */
export function withSetting(
  config: Config,
  key: string,
  values: readonly unknown[],
  registry: Registry,
): Config {
  const [slot, option = "use", ...rest] = key.split(".") as [Slot, ...string[]];
  if (key === "programs" || key === "plugins") return { ...config, [key]: values.map(String) };
  if (!slots.includes(slot) || rest.length > 0) {
    throw new VolteError({
      message: `there is no setting ${JSON.stringify(key)}`,
      hint: `Write KEY or KEY.OPTION, where KEY is ${slots.join(", ")}, programs or plugins.`,
    });
  }
  const value = values.length === 1 ? values[0] : values;
  const takes = (use: unknown, name: string): boolean =>
    registry.all(SLOTS[slot]).some((plugin) =>
      (use === undefined || [use].flat().includes(plugin.name)) &&
      Object.hasOwn(plugin.options?.properties ?? {}, name)
    );
  const choices = choicesOf(config, slot);
  const changed = choices.map((choice) => {
    // A new plugin keeps the options that it has too; an option goes to the plugins that have it, if any does.
    if (option === "use") {
      return {
        ...Object.fromEntries(Object.entries(choice).filter(([name]) => takes(values, name))),
        use: value,
      };
    }
    return takes(choice.use, option) || !choices.some(({ use }) => takes(use, option))
      ? { ...choice, [option]: value }
      : choice;
  });
  return { ...config, [slot]: changed.length === 1 ? changed[0] : changed };
}

/** Every combination that a configuration's lists stand for. */
export function expand(config: Config, registry: Registry): Combination[] {
  const product = (lists: [string, unknown[]][]): Options[] =>
    lists.reduce<Options[]>(
      (rows, [key, values]) => rows.flatMap((row) => values.map((v) => ({ ...row, [key]: v }))),
      [{}],
    );
  return product(slots.map((slot) => [
    slot,
    choicesOf(config, slot).flatMap(({ use, ...options }) =>
      [use].flat().flatMap((name) => {
        // Where `use` is a list, each plugin takes those options that it has.
        const own = Array.isArray(use) &&
          (registry.get(SLOTS[slot], name as string).options?.properties ?? {});
        const lists = Object.entries(options).filter(([key]) => !own || key in own);
        return product([
          ["use", [name]],
          ...lists.map(([k, v]): [string, unknown[]] => [k, [v].flat()]),
        ]);
      })
    ),
  ]));
}

/** Whether a value fits a JSON Schema. */
export async function conforms(schema: object, value: unknown): Promise<boolean> {
  return (await import("../typebox.ts")).Check(schema, value);
}

/** Checks a configuration against the registered plugins, and throws with every fault. */
export async function checkConfig(config: unknown, registry: Registry): Promise<Config> {
  const empty = JSON.stringify(config) === "{}";
  // Loading TypeBox takes longer than the default experiment, which has nothing to check.
  const faults: Fault[] = empty ? [] : (await import("./check.ts")).faults(config, registry);
  if (faults.length > 0) throw new VolteError(faults);
  return config as Config;
}
