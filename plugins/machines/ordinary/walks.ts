/** The rules of an inverse that undo nothing: they find where to begin, and check where it ends. */
import type { Place } from "../../kit/mod.ts";
import type { Distances, Position } from "./head.ts";
import type { Rule } from "./machine.ts";
import { OTHER } from "./steps.ts";

export function ruleOf(
  from: string,
  symbol: string,
  write: string,
  move: number,
  to: string,
  at?: Place,
): Rule {
  const [read, written] = symbol === OTHER ? [null, null] : [{ symbol }, write];
  return { from, read: [read], write: [written], move: [move], to, at };
}

function pass(from: string, over: readonly string[], move: number, to: string): Rule[] {
  return over.map((symbol) => ruleOf(from, symbol, symbol, move, to));
}

/** Rules that lead from the first symbol to a position, and the state in which they start. */
export function walk(
  { end, inward }: Position,
  symbols: readonly string[],
  goal: string,
  name: (base: string) => string,
): [start: string, rules: Rule[]] {
  const [blank, ...others] = symbols, distance = end === "first" ? inward : -inward - 1;
  // From the last symbol, the way leads over the blank beyond it.
  const moves = end === "last" && distance === 0
    ? [1, -1]
    : Array<number>(Math.abs(distance)).fill(Math.sign(distance));
  const states = [...moves.map((_, i) => name(i === 0 ? "seek" : `seek${i}`)), goal];
  const rules = moves.flatMap((move, i) =>
    i === 0 && end === "last"
      ? [...pass(states[0], others, 1, states[0]), ...pass(states[0], [blank], move, states[1])]
      : pass(states[i], symbols, move, states[i + 1])
  );
  return [states[0], rules];
}

/** A state's rules, less those that its wildcard covers. A symbol without a rule leads to `dead`. */
export function withWildcard(own: Rule[], alphabet: readonly string[], dead: () => string): Rule[] {
  const wild = own.find(({ read }) => read[0] === null);
  if (!wild) return own;
  const bySymbol = new Map(own.map((rule) => [rule.read[0]?.symbol, rule]));
  const exceptions = alphabet
    .map((symbol) => bySymbol.get(symbol) ?? ruleOf(wild.from!, symbol, symbol, 1, dead()))
    .filter(({ read, write, move, to, undoes }) =>
      undoes !== wild.undoes || write[0] !== read[0]!.symbol || move[0] !== wild.move[0] ||
      to !== wild.to
    );
  return [...exceptions, wild];
}

/**
 * Rules that lead from the blank before the input onto its first symbol, and into `halt`. If that
 * blank may lie at other `places` too, they are stuck unless a symbol follows it or the tape is blank.
 */
export function finish(
  from: string,
  places: readonly Distances[],
  [blank, ...others]: readonly string[],
  halt: string,
  name: (base: string) => string,
): Rule[] {
  const [right, left] = [0, 1].map((end) =>
    places.reduce((most, at) => Math.max(most, -(at?.[end] ?? 0)), 1 - end)
  );
  if (right === 1 && left === 0) return pass(from, [blank], 1, halt);
  const moves = [...Array(right).fill(1), ...Array(left > 0 ? right + left : 0).fill(-1), -1, 1];
  const states = [from, ...moves.slice(1).map((_, i) => name(`probe${i + 1}`)), halt];
  return [
    ...moves.flatMap((move, i) => pass(states[i], [blank], move, states[i + 1])),
    ...pass(states[1], others, -1, states.at(-2)!),
  ];
}
