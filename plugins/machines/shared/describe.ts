/**
 * Finds the state and the rule that an interpreter is dealing with, from the values of its static
 * variables alone. Some of them hold a part of the list of rules, which tells how far its scan has
 * come. The current rule is one near there whose parts lie in the other variables.
 */
import {
  type Description,
  equal,
  isPair,
  type Origin,
  type Pair,
  type Value,
} from "../../kit/mod.ts";
import {
  type Actions,
  type Automaton,
  invertRule,
  printRule,
  type Rule,
  statesOf,
} from "./automaton.ts";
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

function liesIn(value: Value, leaves: readonly Value[]): boolean {
  for (; isPair(value); value = value.tl) if (!liesIn(value.hd, leaves)) return false;
  return leaves.includes(value);
}

/** Finds the last index of a value among rules of at most `most` leaves, or -1. */
function finder(rules: readonly Value[], most: number): (rule: Value) => number {
  const codes = new Map<Value, number>(), latest = new Map<number, number>();
  let left = 0;
  const hash = (value: Value, sum: number): number => {
    for (; isPair(value) && left-- > 0; value = value.tl) sum = hash(value.hd, sum);
    const code = isPair(value) ? 0 : codes.getOrInsert(value, codes.size);
    return Math.imul(sum ^ sum >>> 13 ^ code, 0x9e3779b1) >> 2;
  };
  const keyOf = (rule: Value): number => (left = most, hash(rule, 1));
  const earlier = Int32Array.from(rules, (rule, i) => {
    const key = keyOf(rule), before = latest.get(key) ?? -1;
    latest.set(key, i);
    return before;
  });
  return (rule) => {
    let i = latest.get(keyOf(rule)) ?? -1;
    while (i >= 0 && !equal(rules[i], rule)) i = earlier[i];
    return i;
  };
}

function labelOf(state: Name): string {
  return typeof state === "string" ? `state_${state.slice(0, 60).toWellFormed()}` : `state${state}`;
}

/** `encoded` holds the rules as the interpreter gets them, and `ends` names its two end states. */
export function describer<A>(
  machine: Automaton<A>,
  encoded: readonly Value[],
  ends: readonly string[],
  { actions, word }: Wording<A>,
): (origin: Origin, backward: boolean) => Description {
  const last = encoded.length - 1, most = leavesOf(encoded[0]).length;
  const states = new Set<Value>(statesOf(machine)), numberOf = finder(encoded, most);
  /** The number of the rule that a list starts with, or -1. */
  const headOf = (list: Value): number => isPair(list) && isPair(list.hd) ? numberOf(list.hd) : -1;
  const ofRule = (given: Rule<A>, backward: boolean): Description => {
    const rule = backward ? invertRule(actions, given) : given;
    return {
      label: `${labelOf(rule.from)}_${word(rule.action)}`,
      get text(): string {
        const undoing = backward ? `, which undoes ${printRule(actions, given)}` : "";
        return `state ${printName(rule.from)}, rule ${printRule(actions, rule)}${undoing}`;
      },
    };
  };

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
    const near = [passed + 1, next, next - 1, passed].filter((i) => i >= 0 && i <= last);
    // An action that has been matched with a constant lies in no variable any more.
    const hasStates = (i: number): boolean =>
      loose.length > 1 && liesIn({ hd: machine.rules[i].from, tl: machine.rules[i].to }, loose);
    const current = near.find((i) => liesIn(encoded[i], loose)) ?? near.find(hasStates);
    if (current === undefined) {
      const state = loose.find((value) => states.has(value)) as Name | undefined;
      return state === undefined
        ? { label: "machine", text: "no state" }
        : { label: labelOf(state), text: `state ${printName(state)}` };
    }
    return ofRule(machine.rules[current], backward);
  };
}
