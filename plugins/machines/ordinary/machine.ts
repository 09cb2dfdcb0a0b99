import type { Place, Source } from "../../kit/mod.ts";
import type { Transition } from "../shared/mod.ts";

/** What a rule reads on one tape: that symbol, or with `not`, any other. `null` is any symbol. */
export type Reading = { readonly symbol: string; readonly not?: boolean } | null;

/** A rule of an ordinary machine, with one entry a tape. `null` is "any" or "unchanged". */
export interface Rule {
  readonly from: string | null;
  readonly read: readonly Reading[];
  readonly write: readonly (string | null)[];
  readonly move: readonly number[];
  readonly to: string | null;
  readonly at: Place;
}

/** A deterministic Turing machine. It starts with each head on the first symbol of the input. */
export interface Machine {
  readonly source: Source;
  readonly tapes: number;
  readonly blank: string;
  readonly start: string;
  /** The first that matches applies; those of a named state come before those for any state. */
  readonly rules: readonly Rule[];
  /** The states in which it halts, whatever it reads. */
  readonly halting: ReadonlySet<string>;
  /** Whether having no rule to apply is halting too, or being stuck. */
  readonly haltsWithoutRule: boolean;
  /** The file's own input, for tape 1. */
  readonly input: readonly string[];
}

/** What a rule does in one state, on certain symbols. */
export interface Step extends Transition<string> {
  readonly from: string;
  readonly read: readonly string[];
  readonly rule: Rule;
}

/** The moves, by the letters that the formats use. */
export const MOVES: ReadonlyMap<string, number> = new Map([["L", -1], ["R", 1], ["S", 0]]);

export function isOneSymbol(text: string): boolean {
  return /^.$/su.test(text);
}

export function matches(reading: Reading, symbol: string): boolean {
  return reading === null || (reading.symbol === symbol) !== (reading.not ?? false);
}

/** The symbols in the file, the blank first, and then `more`. Wildcards range over these. */
export function alphabetOf(
  { blank, rules, input }: Machine,
  more: readonly string[] = [],
): string[] {
  const symbols = new Set([blank]);
  for (const { read, write } of rules) {
    for (const reading of read) if (reading) symbols.add(reading.symbol);
    for (const symbol of write) if (symbol !== null) symbols.add(symbol);
  }
  for (const symbol of input) symbols.add(symbol);
  for (const symbol of more.join("").replace(/\s/g, "")) symbols.add(symbol);
  return [...symbols];
}

export function statesOf({ start, rules }: Machine): string[] {
  return [...new Set([start, ...rules.flatMap(({ from, to }) => [from, to])])].filter((state) =>
    state !== null
  );
}

/** The machine's transition function, with wildcards resolved. */
export function transitions(
  machine: Machine,
): (state: string, symbols: readonly string[]) => Step | undefined {
  const byState = Map.groupBy(machine.rules, ({ from }) => from);
  return (from, read) => {
    if (machine.halting.has(from)) return undefined;
    const fits = (rule: Rule): boolean =>
      rule.read.every((reading, i) => matches(reading, read[i]));
    const rule = byState.get(from)?.find(fits) ?? byState.get(null)?.find(fits);
    return rule &&
      {
        from,
        read,
        write: rule.write.map((symbol, i) => symbol ?? read[i]),
        move: rule.move,
        to: rule.to ?? from,
        rule,
      };
  };
}

/** Whether a machine that has no step to take in this state has halted. */
export function haltsIn({ halting, haltsWithoutRule }: Machine, state: string): boolean {
  return haltsWithoutRule || halting.has(state);
}

export function printSymbol(symbol: string): string {
  return /^[^\s"\p{C}]$/u.test(symbol) ? symbol : JSON.stringify(symbol);
}

export function moveLetter(move: number): string {
  return "LSR"[move + 1];
}

/** Reads, writes and moves, for each tape. */
export function printAction({ read, write, move }: Pick<Step, "read" | "write" | "move">): string {
  return read.map((symbol, i) =>
    `${printSymbol(symbol)}/${printSymbol(write[i])},${moveLetter(move[i])}`
  ).join(" ");
}

export function printStep(step: Step): string {
  return `${step.from} ${printAction(step)} ${step.to}`;
}

declare module "../../kit/define.ts" {
  interface Programs {
    ordinary: Machine;
  }
}
