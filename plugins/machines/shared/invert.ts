/** What the inverters of machines share. */
import { defaultLimits, type Inversion, type Limits } from "../../kit/mod.ts";
import { type Actions, type Automaton, invertRule, type Rule } from "./automaton.ts";
import { mapWatched } from "./memory.ts";
import { compareNames } from "./names.ts";

/** An inverse's samples are the outputs of those on which the machine halts within these steps. */
const SAMPLE_STEPS = 1e7;

/** The outputs of those samples for which `run` gives one within these steps. */
export function outputsOf<T>(
  samples: readonly T[],
  run: (sample: T, limits: Limits) => T | undefined,
  limits: Limits = defaultLimits,
): T[] {
  const brief = { ...limits, steps: SAMPLE_STEPS };
  return mapWatched(samples, limits, (sample) => run(sample, brief))
    .filter((output) => output !== undefined);
}

/** How an inverter may list the inverted rules. */
export type Order = "reverse" | "keep" | "sorted";

export const orderOption = {
  properties: {
    order: {
      type: "string",
      enum: ["reverse", "keep", "sorted"],
      default: "reverse",
      description: "The order of the inverted rules.",
    },
  },
} as const;

/** The machine with its ends swapped and each rule inverted. All else stays as it is. */
export function invertAutomaton<A, M extends Automaton<A>>(
  actions: Actions<A>,
  machine: M,
  order: Order,
): M {
  const rules = machine.rules.map((rule) => invertRule(actions, rule));
  if (order === "reverse") rules.reverse();
  if (order === "sorted") {
    rules.sort((a, b) =>
      compareNames(a.from, b.from) ||
      compareNames(actions.expects(a.action), actions.expects(b.action))
    );
  }
  return { ...machine, start: machine.final, final: machine.start, rules };
}

/** What a structural inverter declares. A sorted inverse depends on names, so it declares nothing. */
export function inversionOf<A>(
  actions: Actions<A>,
  order: Order,
): Inversion<Rule<A>> | undefined {
  return order === "sorted" ? undefined : {
    ends: ([start, final]) => [final, start],
    rule: (rule) => invertRule(actions, rule),
    reverses: order === "reverse",
  };
}
