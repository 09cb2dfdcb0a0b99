/** One plugin for one program, for work that is not a whole experiment. */
import { type Config, expand, type Slot, SLOTS } from "../../../core/config/slots.ts";
import type { Optimizer } from "../../../core/contracts.ts";
import { VolteError } from "../../../core/errors.ts";
import type { Contracts, Options, Registry } from "../../../core/registry.ts";
import { pick } from "../../../core/config/resolve.ts";
import { vouch } from "../../../core/vouch.ts";
import type { Subject } from "./programs.ts";

/** What the configurations put into a slot for this program, with `options` on top, and its name for messages. */
export async function occupantFor<S extends Slot>(
  slot: S,
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
  options: Options = {},
): Promise<{ occupant: Contracts[typeof SLOTS[S]]; name: string }> {
  const [choice, ...more] = configs.flatMap((config) => expand(config, registry)).map((
    combination,
  ) => combination[slot]);
  if (more.some((other) => JSON.stringify(other) !== JSON.stringify(choice))) {
    throw new VolteError({
      message: `this takes one ${slot}, not a list`,
      hint: "A list makes a matrix for the experiment.",
      path: [slot],
    });
  }
  const { use, ...chosen } = pick(slot, { [slot]: { ...choice, ...options } }, registry, {
    [slot[0]]: subject.languageName,
  });
  return { occupant: await registry.create(SLOTS[slot], use, chosen), name: `${slot} ${use}` };
}

/** The slot whose inverter serves a program: R-inv if an interpreter is written in its language. */
export function inverterSlot({ languageName }: Subject, registry: Registry): "L-inv" | "R-inv" {
  return registry.all("interpreter").some(({ language }) => language === languageName)
    ? "R-inv"
    : "L-inv";
}

/** The inverse, by the configured inverter, checked. */
export async function inverseOf(
  subject: Subject,
  configs: readonly Config[],
  registry: Registry,
): Promise<unknown> {
  if (subject.language.reversal) {
    throw new VolteError({
      message: `${subject.name} is an ordinary machine, which has no inverse`,
      hint: "Make it reversible with volte convert --embed.",
    });
  }
  const { occupant, name } = await occupantFor(
    inverterSlot(subject, registry),
    subject,
    configs,
    registry,
  );
  return vouch(subject.language, occupant.invert(subject.program), name);
}

/** The optimizer of a language, if it has one. What it returns is checked. */
export async function optimizerOf(
  languageName: string,
  registry: Registry,
): Promise<Optimizer | undefined> {
  const plugin = registry.all("optimizer").find(({ language }) => language === languageName);
  if (!plugin) return undefined;
  const optimizer = await registry.create("optimizer", plugin.name),
    language = await registry.create("language", languageName);
  return {
    optimize: (program, limits) =>
      vouch(language, optimizer.optimize(program, limits), plugin.name),
  };
}
