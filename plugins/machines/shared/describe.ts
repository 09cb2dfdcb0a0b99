/**
 * Finds the state and the rule that an interpreter is dealing with, from the values of its static
 * variables alone. Some of them hold a part of the list of rules, which tells how far its scan has
 * come. The rule at hand is one near there whose pieces lie in the other variables.
 */
import { type Description, isPair, type Origin, type Pair, type Value } from "../../kit/mod.ts";
import { type Actions, type Automaton, invertRule, printRule, statesOf } from "./automaton.ts";
import { type Name, printName } from "./names.ts";

export interface Wording<A> {
  readonly actions: Actions<A>;
  /** A word for an action, to go into labels. */
  word(action: A): string;
}

/** Adds a value's atoms and numbers, and tells whether they were at most `most` in all. */
function addLeaves(value: Value, leaves: Value[], most: number): boolean {
  for (; isPair(value); value = value.tl) if (!addLeaves(value.hd, leaves, most)) return false;
  return leaves.push(value) <= most;
}

function leavesOf(value: Value, most = Infinity): Value[] {
  const leaves: Value[] = [];
  return addLeaves(value, leaves, most) ? leaves : [];
}

function labelOf(state: Name): string {
  return typeof state === "string" ? `state_${state}` : `state${state}`;
}

/** `encoded` holds the rules as the interpreter gets them, and `ends` names its two end states. */
export function describer<A>(
  machine: Automaton<A>,
  encoded: readonly Value[],
  ends: readonly string[],
  { actions, word }: Wording<A>,
): (origin: Origin, backward: boolean) => Description {
  const pieces = encoded.map((value) => leavesOf(value)), last = pieces.length - 1;
  const most = pieces[0].length, states = new Set<Value>(statesOf(machine));
  const keyOf = (leaves: readonly Value[]): string =>
    leaves.map((v) => (typeof v)[0] + v).join("\n");
  const numbers = new Map(pieces.map((leaves, i) => [keyOf(leaves), i])),
    known = new Map<Pair, number>();
  /** The number of the rule that a list starts with, or -1. */
  const headOf = (list: Value): number =>
    isPair(list) && isPair(list.hd)
      ? known.getOrInsertComputed(list.hd, (rule) => numbers.get(keyOf(leavesOf(rule, most))) ?? -1)
      : -1;

  return ({ names, values }, backward) => {
    // The last rule in a list of those that were passed, and the first of those that remain.
    let passed = -1, next = -1;
    const loose: Value[] = [];
    values.forEach((value, i) => {
      const head = headOf(value);
      if (head < 0) {
        return value === null || ends.includes(names[i]) || loose.push(...leavesOf(value, most));
      }
      const second = headOf((value as Pair).tl);
      if (second < 0 ? head < last : second < head) passed = Math.max(passed, head);
      else next = Math.max(next, head);
    });
    const atHand = [passed + 1, next, next - 1, passed]
      .find((i) => pieces[i]?.every((piece) => loose.includes(piece)));
    if (atHand === undefined) {
      const state = loose.find((value) => states.has(value)) as Name | undefined;
      return state === undefined
        ? { label: "machine", text: "no state" }
        : { label: labelOf(state), text: `state ${printName(state)}` };
    }
    const given = machine.rules[atHand], rule = backward ? invertRule(actions, given) : given;
    return {
      label: `${labelOf(rule.from)}_${word(rule.action)}`,
      get text(): string {
        const undoing = backward ? `, which undoes ${printRule(actions, given)}` : "";
        return `state ${printName(rule.from)}, rule ${printRule(actions, rule)}${undoing}`;
      },
    };
  };
}
