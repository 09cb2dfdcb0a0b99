/** What reversible Turing and counter machines share: states, joined by rules with some action. */
import {
  counted,
  defaultLimits,
  type Diagram,
  type Fault,
  type Limits,
  locate,
  type Place,
  Watch,
} from "../../kit/mod.ts";
import { mapWatched } from "./memory.ts";
import { compareNames, isName, type Name, printName } from "./names.ts";

/** A reader or a check gives up after this many faults. */
export const MOST_FAULTS = 1000;

/** A transition. */
export interface Rule<A> {
  /** The state that it leaves. */
  readonly from: Name;
  /** What it tests and does. */
  readonly action: A;
  /** The state that it enters. */
  readonly to: Name;
  /** Its place in the file. */
  readonly at?: Place;
}

/** A machine's control. The order of the rules matters to an interpreter, not to the result. */
export interface Automaton<A> {
  /** No rule enters it. */
  readonly start: Name;
  /** No rule leaves it. */
  readonly final: Name;
  /** At least one. */
  readonly rules: readonly Rule<A>[];
  /** The place of its file. */
  readonly at?: Place;
}

/** What a kind of machine says about its actions. */
export interface Actions<A> {
  invert(action: A): A;
  print(action: A): string;
  /** What the action inspects, such as one counter; -1 if it applies whatever it finds. */
  subject(action: A): number;
  /** What it must find there, as a key. */
  expects(action: A): Name;
}

export function printRule<A>(actions: Actions<A>, { from, action, to }: Rule<A>): string {
  return `${printName(from)} ${actions.print(action)} ${printName(to)}`;
}

export function invertRule<A>(actions: Actions<A>, { from, action, to, at }: Rule<A>): Rule<A> {
  return { from: to, action: actions.invert(action), to: from, at };
}

export function statesOf({ start, final, rules }: Automaton<unknown>): Name[] {
  const states = new Set([start]);
  for (const { from, to } of rules) states.add(from).add(to);
  return [...states.add(final)];
}

export function summarize(machine: Automaton<unknown>): string {
  return `${counted(machine.rules.length, "rule")}, ${counted(statesOf(machine).length, "state")}`;
}

/** The rules that leave each state, by what they expect. */
export class Exits<A> {
  readonly #first = new Map<Name, Rule<A>>();
  /** Only for the states that more than one rule leaves. */
  readonly #others = new Map<Name, Map<Name, Rule<A>>>();

  constructor(readonly actions: Actions<A>) {}

  /** A rule that could apply together with this one. */
  clash({ from, action }: Rule<A>): Rule<A> | undefined {
    const first = this.#first.get(from), subject = this.actions.subject(action);
    if (!first || subject < 0 || subject !== this.actions.subject(first.action)) return first;
    return this.find(from, this.actions.expects(action));
  }

  add(rule: Rule<A>): void {
    if (this.#first.getOrInsert(rule.from, rule) === rule) return;
    const others = this.#others.getOrInsertComputed(rule.from, () => new Map());
    others.set(this.actions.expects(rule.action), rule);
  }

  /** The rule that applies in a state, given the key of what it finds. */
  find(state: Name, found: Name): Rule<A> | undefined {
    const first = this.#first.get(state);
    if (
      !first || this.actions.subject(first.action) < 0 ||
      this.actions.expects(first.action) === found
    ) return first;
    return this.#others.get(state)?.get(found);
  }
}

/** Why a machine is not deterministic forwards and backwards. `hints` explain the two cases. */
export function checkDeterminism<A>(
  actions: Actions<A>,
  { start, final, rules, at }: Automaton<A>,
  hints: { leave: string; enter: string },
  limits: Limits = defaultLimits,
): Fault[] {
  if (![start, final].every(isName) || !rules.every(({ from, to }) => isName(from) && isName(to))) {
    return [{ message: "a state is missing, or is no name", at }];
  }
  const faults: Fault[] = [];
  if (rules.length === 0) faults.push({ message: "the machine has no rule", at });
  const sides = { leave: new Exits(actions), enter: new Exits(actions) };
  const watch = new Watch(limits);
  for (const [i, rule] of rules.entries()) {
    if (i % 1024 === 1023) watch.check(rule.at);
    if (faults.length >= MOST_FAULTS) break;
    const cited = (): string => `the rule ${printRule(actions, rule)}`;
    if (rule.to === start) {
      faults.push({ message: `${cited()} enters the start state`, at: rule.at });
    }
    if (rule.from === final) {
      faults.push({ message: `${cited()} leaves the final state`, at: rule.at });
    }
    for (const side of ["leave", "enter"] as const) {
      // Backward determinism is the inverse machine's forward determinism.
      const turn = (r: Rule<A>): Rule<A> => side === "leave" ? r : invertRule(actions, r);
      const own = turn(rule), clash = sides[side].clash(own);
      if (!clash) {
        sides[side].add(own);
        continue;
      }
      const line = clash.at ? ` (line ${locate(clash.at).line})` : "";
      const way = side === "leave" ? "forward" : "backward",
        other = printRule(actions, turn(clash)) + line;
      faults.push({
        message: `not ${way} deterministic: ${cited()} clashes with ${other}, ` +
          `as both ${side} the state ${printName(own.from)}`,
        at: rule.at,
        hint: hints[side],
      });
    }
  }
  return faults;
}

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
  type: "object",
  properties: {
    order: {
      type: "string",
      enum: ["reverse", "keep", "sorted"],
      default: "reverse",
      description: "The order of the inverted rules.",
    },
  },
} as const;

export function invertRules<A>(
  actions: Actions<A>,
  rules: readonly Rule<A>[],
  order: Order,
): Rule<A>[] {
  const inverted = rules.map((rule) => invertRule(actions, rule));
  if (order !== "sorted") return order === "reverse" ? inverted.reverse() : inverted;
  return inverted.sort((a, b) =>
    compareNames(a.from, b.from) ||
    compareNames(actions.expects(a.action), actions.expects(b.action))
  );
}

/** The machine with its states numbered as they first occur. The rules keep their order. */
export function renumbered<M extends Automaton<unknown>>(machine: M): M {
  const numbers = new Map(statesOf(machine).map((state, i) => [state, i + 1]));
  const rules = machine.rules.map((rule) => ({
    ...rule,
    from: numbers.get(rule.from)!,
    to: numbers.get(rule.to)!,
  }));
  return { ...machine, start: 1, final: numbers.get(machine.final)!, rules };
}

export function diagram<A>(print: (action: A) => string, machine: Automaton<A>): Diagram {
  const states = statesOf(machine);
  const index = new Map(states.map((state, i) => [state, i]));
  return {
    shape: "state",
    nodes: states.map((state) => ({
      label: `${state}`,
      start: state === machine.start,
      final: state === machine.final,
    })),
    edges: machine.rules.map(({ from, action, to }) => ({
      from: index.get(from)!,
      to: index.get(to)!,
      label: print(action),
    })),
  };
}
