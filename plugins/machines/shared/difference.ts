/** The first difference between two machines of any kind, in their own names. */
import type { Difference, Excerpt, Place } from "../../kit/mod.ts";
import { type Actions, type Automaton, printRule } from "./automaton.ts";
import { compareNames, type Name, printName } from "./names.ts";

/** A rule to compare. A state of `null` is no particular one. */
export interface Listed {
  readonly from: Name | null;
  /** Equal for rules that do the same. */
  readonly action: string;
  readonly to: Name | null;
  readonly at?: Place;
}

/** A machine to compare. */
export interface Listing {
  readonly start: Name;
  readonly rules: readonly Listed[];
  /** A rule as its user knows it. */
  text(index: number): string;
  /** What else counts, such as the final state, given the numbers that stand for states. */
  facts(number: (state: Name) => number): { key: string; text: string }[];
}

/** The lines of a machine with its states numbered as they occur. */
function keysOf({ start, facts }: Listing, rules: readonly Listed[]): string[] {
  const numbers = new Map<Name | null, number>([[null, 0], [start, 1]]);
  const number = (state: Name | null): number => numbers.getOrInsert(state, numbers.size);
  const keys = rules.map(({ from, action, to }) => `${number(from)} ${number(to)} ${action}`);
  return [...keys, "", ...facts(number).map(({ key }) => key)];
}

/** The rules in the order of a search from the start. Unreached states follow, sorted by name. */
function inSearchOrder({ start, rules }: Listing): Listed[] {
  const exits = Map.groupBy(rules, ({ from }) => from), found: Listed[] = [];
  const seen = new Set<Name | null>();
  for (const root of [start, null, ...[...exits.keys()].sort()]) {
    const reached = seen.has(root) ? [] : [root];
    seen.add(root);
    for (const state of reached) {
      for (const rule of exits.get(state)?.sort((a, b) => compareNames(a.action, b.action)) ?? []) {
        found.push(rule);
        if (!seen.has(rule.to)) reached.push(rule.to);
        seen.add(rule.to);
      }
    }
  }
  return found;
}

function firstUnequal([a, b]: string[][]): number {
  return a.findIndex((key, i) => key !== b[i]);
}

function excerpt(listing: Listing, index: number): Excerpt {
  const { rules, text, facts } = listing;
  const rest = ["(no more rules)", ...facts(() => 0).map((fact) => fact.text)];
  const from = Math.max(0, index - 2), to = Math.min(index + 3, rules.length + rest.length);
  const lineAt = (i: number): string => i < rules.length ? text(i) : rest[i - rules.length];
  return {
    lines: Array.from({ length: to - from }, (_, i) => lineAt(from + i)),
    line: index - from,
    at: rules[index]?.at,
  };
}

/** Two machines are equivalent if they are the same up to the names of their states. */
export function firstDifference(left: Listing, right: Listing): Difference | undefined {
  const sides = [left, right];
  const index = firstUnequal(sides.map((side) => keysOf(side, side.rules)));
  if (index < 0) return undefined;
  const [a, b] = sides.map((side) => excerpt(side, index));
  const summary = firstUnequal(sides.map((side) => keysOf(side, inSearchOrder(side)))) < 0
    ? "Only the order of the rules differs, so the two machines compute the same."
    : a.lines[a.line] === b.lines[b.line]
    ? "These lines read alike, but their names stand for different states or counters."
    : undefined;
  return [{ ...a, summary }, b];
}

/** A reversible machine to compare. `own` prints its actions, and `common` those of any other. */
export function listingOf<A>(
  { start, final, rules }: Automaton<A>,
  own: Actions<A>,
  common: Actions<A>,
  size: string,
): Listing {
  return {
    start,
    rules: rules.map((rule) => ({ ...rule, action: common.print(rule.action) })),
    text: (i) => printRule(own, rules[i]),
    facts: (number) => [
      { key: `${number(final)}`, text: `final: ${printName(final)}` },
      { key: size, text: size },
    ],
  };
}
