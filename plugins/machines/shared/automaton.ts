/** What reversible Turing and counter machines share: states, joined by rules with some action. */
import { counted, type Diagram, locate, type Place } from "../../kit/mod.ts";
import { type Name, printName } from "./names.ts";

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

/** " (line 4)", for a rule that has a place. */
export function lineOf({ at }: { at?: Place }): string {
  return at ? ` (line ${locate(at).line})` : "";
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
