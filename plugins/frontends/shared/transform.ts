/** One plugin for one program, for work that is not a whole experiment. */
import {
  checkedProgram,
  type Config,
  type Contracts,
  expand,
  type Limits,
  type Optimizer,
  type Options,
  type Plugin,
  pluginIn,
  type Registry,
  resolve,
  type Slot,
  SLOTS,
  VolteError,
} from "../../kit/mod.ts";
import type { Subject } from "./programs.ts";

/** The distinct choices that the configurations make for a slot. */
function choicesFor(slot: Slot, configs: readonly Config[], registry: Registry): Options[] {
  const all = configs.flatMap((config) => expand(config, registry)).map((cell) => cell[slot]!);
  return [...new Map(all.map((choice) => [JSON.stringify(choice), choice])).values()];
}

/** The plugin that the configurations put into a slot for this program, with `options` on top. */
export function choiceFor<S extends Slot>(
  slot: S,
  { languageName }: Subject,
  configs: readonly Config[],
  registry: Registry,
  options: Options = {},
): { plugin: Plugin<typeof SLOTS[S]>; options: Options } {
  const [choice, ...more] = choicesFor(slot, configs, registry);
  if (more.length > 0) {
    throw new VolteError({
      message: `this takes one ${slot}, not a list`,
      hint: "A list makes a matrix for the experiment.",
      path: [slot],
    });
  }
  const sides = { [slot[0]]: languageName };
  const { use, ...chosen } =
    resolve({ [slot]: { ...choice, ...options } }, [slot], registry, sides)[slot];
  return {
    plugin: pluginIn(slot, use, sides, registry) as Plugin<typeof SLOTS[S]>,
    options: chosen,
  };
}

/** What that plugin makes, and its name for messages. */
export async function slotFor<S extends Slot>(
  slot: S,
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  more?: Options,
): Promise<[made: Contracts[typeof SLOTS[S]], name: string]> {
  const { plugin, options } = choiceFor(slot, subject, configs, registry, more);
  return [await registry.create(SLOTS[slot], plugin, options), `${slot} ${plugin.name}`];
}

/**
 * The slot whose inverter serves a program. A language that interpreters are written in gets R-inv,
 * unless the configurations name an L-inv for it: the program is then taken for a p.
 */
export function inverterSlot(
  { languageName: L }: Subject,
  configs: readonly Config[],
  registry: Registry,
): "L-inv" | "R-inv" {
  const isR = registry.serving("interpreter", L);
  const named = choicesFor("L-inv", configs, registry)
    .some(({ use }) => use && pluginIn("L-inv", `${use}`, { L }, registry));
  return isR && !named ? "R-inv" : "L-inv";
}

/** The inverse, by the configured inverter, checked. */
export async function inverseOf(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  limits?: Limits,
): Promise<unknown> {
  const slot = inverterSlot(subject, configs, registry);
  const [inverter, name] = await slotFor(slot, subject, configs, registry);
  return checkedProgram(subject.language, inverter.invert(subject.program, limits), name);
}

/** The optimizer of a language, if it has one. What it returns is checked. */
export async function optimizerOf(
  languageName: string,
  registry: Registry,
): Promise<Optimizer | undefined> {
  const plugin = registry.serving("optimizer", languageName);
  if (!plugin) return undefined;
  const optimizer = await registry.create("optimizer", plugin);
  const language = await registry.create("language", languageName);
  return {
    ...optimizer,
    optimize: (program, limits) =>
      checkedProgram(language, optimizer.optimize(program, limits), plugin.name),
  };
}
