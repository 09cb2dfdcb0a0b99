import type { Fault, Place } from "../../kit/mod.ts";
import { printCharacter, type Transition } from "../shared/mod.ts";

/** Morphett's text, turingmachine.io's YAML, bbchallenge's notation, and JFLAP's XML. */
export type Format = "tm" | "yaml" | "bb" | "jff";

/** What a rule reads on one tape: that symbol, or with `not`, any other. `null` is any symbol. */
export type Reading = { readonly symbol: string; readonly not?: boolean } | null;

/** A rule of an ordinary machine, with one entry a tape. `null` is "any" or "unchanged". */
export interface Rule {
  readonly from: string | null;
  readonly read: readonly Reading[];
  readonly write: readonly (string | null)[];
  /** -1, 0 or 1. */
  readonly move: readonly number[];
  readonly to: string | null;
  /** For a rule of an inverse that undoes a last step: how that run halted, in words. */
  readonly undoes?: string;
  readonly at?: Place;
}

/** A deterministic Turing machine whose symbols are single characters. */
export interface Machine {
  /** The format of its file. It decides how tapes are typed and steps are counted. */
  readonly format: Format;
  readonly tapes: number;
  readonly blank: string;
  readonly start: string;
  /** Those of a named state apply before those for any state, and exact ones before wildcards. */
  readonly rules: readonly Rule[];
  /** The states in which it halts, whatever it reads. No rule leaves them. */
  readonly halting: ReadonlySet<string>;
  /** Whether having no rule to apply is halting too, or being stuck. */
  readonly haltsWithoutRule: boolean;
  /** The file's own input for tape 1, a character a cell. */
  readonly input: string;
  /** The index of the cell of that input on which the head starts. */
  readonly head: number;
  /**
   * For an inverse: how the runs halt that it undoes, such as "in the state halt". Its own run
   * counts only if it halts on the first symbol of its tape, where such a run started.
   */
  readonly undoes?: string;
  /** What its file says but may not mean. */
  readonly warnings?: readonly Fault[];
  /** The place of its file. */
  readonly at?: Place;
}

/** What a rule does in one state, on certain symbols. */
export interface Step extends Transition<string> {
  readonly from: string;
  readonly read: readonly string[];
  readonly rule: Rule;
}

/** The moves, by the letters that the formats use. */
export const MOVES: ReadonlyMap<string, number> = new Map([["L", -1], ["R", 1], ["S", 0]]);

export function matches(reading: Reading, symbol: string): boolean {
  return reading === null || (reading.symbol === symbol) !== (reading.not ?? false);
}

/** Whether a rule names the symbol on every tape. */
export function isExact({ read }: Rule): boolean {
  return read.every((reading) => reading !== null && !reading.not);
}

/** The symbols in the file, the blank first, and then `more`. Wildcards range over these. */
export function alphabetOf(
  { blank, rules, input }: Machine,
  more: Iterable<string> = [],
): string[] {
  const symbols = new Set([blank]);
  for (const { read, write } of rules) {
    for (const reading of read) if (reading) symbols.add(reading.symbol);
    for (const symbol of write) if (symbol !== null) symbols.add(symbol);
  }
  for (const symbol of input) symbols.add(symbol);
  for (const symbol of more) symbols.add(symbol);
  return [...symbols];
}

/** The states as they first occur. */
export function statesOf({ start, rules }: Pick<Machine, "start" | "rules">): string[] {
  const states = new Set([start]);
  for (const { from, to } of rules) states.add(from ?? start).add(to ?? start);
  return [...states];
}

/** What a rule does in this state, on these symbols. */
export function stepOf(rule: Rule, from: string, read: readonly string[]): Step {
  const write = rule.write.map((symbol, i) => symbol ?? read[i]);
  return { from, read, write, move: rule.move, to: rule.to ?? from, rule };
}

/** The machine's transition function, with wildcards resolved. */
export function transitions(
  { rules, halting }: Machine,
): (state: string, symbols: readonly string[]) => Step | undefined {
  const byState = Map.groupBy(rules, ({ from }) => from);
  const tables = new Map<string | null, { exact: Map<string, Rule>; wild: Rule[] }>();
  const find = (state: string | null, read: readonly string[]): Rule | undefined => {
    const own = byState.get(state) ?? [];
    const fits = (rule: Rule): boolean => rule.read.every((one, i) => matches(one, read[i]));
    if (own.length < 8) return own.find((rule) => isExact(rule) && fits(rule)) ?? own.find(fits);
    const { exact, wild } = tables.getOrInsertComputed(state, () => ({
      exact: new Map(own.filter(isExact).map((r) => [`${r.read.map((one) => one!.symbol)}`, r])),
      wild: own.filter((rule) => !isExact(rule)),
    }));
    return exact.get(`${read}`) ?? wild.find(fits);
  };
  return (from, read) => {
    const rule = halting.has(from) ? undefined : find(from, read) ?? find(null, read);
    return rule && stepOf(rule, from, read);
  };
}

/** Whether a machine that has no step to take in this state has halted. */
export function haltsIn({ halting, haltsWithoutRule }: Machine, state: string): boolean {
  return haltsWithoutRule || halting.has(state);
}

/** What a state's name says of a decider's answer: true for accepting, and false for rejecting. */
export function answerOf(state: string): boolean | undefined {
  const words = state.replace(/\p{Ll}(?=\p{Lu})/gu, "$& ").toLowerCase().split(/\P{L}+/u);
  const says = (answer: RegExp): boolean => words.some((word) => answer.test(word));
  // Textbooks write q_a and q_r, or h_a and h_r.
  const [, letter] = /^(?:halt-)?[qh]_?([ar])$/.exec(state.toLowerCase()) ?? [];
  if (letter) return letter === "a";
  if (
    says(/reject|(not?|non|un)accept|^(q|halt)?(rej|no[nt]?|false|fail(ed|ure)?|error|invalid)$/)
  ) return false;
  if (says(/accept|^(q|halt)?(acc|yes|true|success|valid)$/)) return true;
}

export function moveLetter(move: number): string {
  return "LSR"[move + 1];
}

/** Reads, writes and moves, for each tape. */
export function printAction({ read, write, move }: Pick<Step, "read" | "write" | "move">): string {
  return read.map((symbol, i) =>
    `${printCharacter(symbol)}/${printCharacter(write[i])},${moveLetter(move[i])}`
  ).join(" ");
}

export function printStep(step: Step): string {
  return `${step.from} ${printAction(step)} ${step.to}`;
}
