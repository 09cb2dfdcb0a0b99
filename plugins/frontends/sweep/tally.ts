import { type Finding, findingOf } from "../../kit/mod.ts";

/** A machine that is evidence against the configuration. */
export interface Witness {
  /** Its number in the sweep's space. */
  readonly index: number;
  readonly size: number;
  /** Whether a run of it was wrong or failed. Otherwise its residuals only differ. */
  readonly wrong: boolean;
  /** Whether it halts on one of its samples. */
  readonly halts: boolean;
  /** Once the shard is finished: the machine as a file, shrunk, and as it was found. */
  readonly text?: string;
  readonly whole?: string;
}

export const COUNTS = [
  "numbers",
  "machines",
  "different",
  "trivial",
  "checked",
  "wrong",
  "halting",
  "failed",
  "unfinished",
] as const;

/** `numbers` counts those that were dealt with, whether or not their machines were taken. */
export type Tally = Readonly<Record<typeof COUNTS[number], number>> & {
  /** The best few, and of equal ones the first, so that they do not depend on who found them. */
  readonly witnesses: readonly Witness[];
};

/** What a sweep found. */
export interface Outcome {
  /** What it comes to. It is `trivial` if all machines are, and `unchecked` if none halted or some are unfinished. */
  readonly finding: Finding;
  /** The machines that were tried. */
  readonly machines: number;
  /** Those whose residuals are textually equivalent. */
  readonly equivalent: number;
  /** The others. */
  readonly different: number;
  /** Those among the equivalent whose residual can reach no exit. */
  readonly trivial: number;
  /** The machines whose behaviour was checked. The rest were never run. */
  readonly checked: number;
  /** Those among the checked for which some run contradicted the program. */
  readonly wrong: number;
  /** Those among the checked that were seen to halt on a sample. */
  readonly halting: number;
  /** Those among the checked that fail on a sample, in a language whose programs must not. */
  readonly failed: number;
  /** Those whose check was cut short, by a limit or though they halt. */
  readonly unfinished: number;
  /** A few of the wrong, the failed and the different ones, shrunk, as the texts of files. */
  readonly counterexamples: readonly string[];
}

export const NOTHING: Tally = {
  numbers: 0,
  machines: 0,
  different: 0,
  trivial: 0,
  checked: 0,
  wrong: 0,
  halting: 0,
  failed: 0,
  unfinished: 0,
  witnesses: [],
};

/** Below 0 if `a` is the better witness: wrong behaviour first, then halting, then small. */
export function compareWitnesses(a: Witness, b: Witness): number {
  return +b.wrong - +a.wrong || +b.halts - +a.halts || a.size - b.size || a.index - b.index;
}

/** The sum of two tallies, with up to `keep` witnesses. */
export function add(a: Tally, b: Tally, keep: number): Tally {
  const sum = { ...a, witnesses: [...a.witnesses, ...b.witnesses].sort(compareWitnesses) };
  for (const key of COUNTS) sum[key] += b[key];
  sum.witnesses.splice(keep);
  return sum;
}

export function counterexamplesOf({ witnesses }: Tally): string[] {
  const texts = new Set<string>(), repeats: string[] = [];
  for (const { text, whole } of witnesses) {
    // One that shrinks to an earlier text comes last, as it was found.
    if (!texts.has(text!)) texts.add(text!);
    else if (whole) repeats.push(whole);
  }
  return [...new Set([...texts, ...repeats])];
}

/** `check` is the number of machines that were to be run. With 0, texts are enough. */
export function outcomeOf(tally: Tally, check?: number | "all"): Outcome {
  const { machines, different, trivial, checked, wrong, halting, failed, unfinished } = tally;
  const verdict = different > 0 ? "different" : trivial === machines ? "trivial" : "equivalent";
  const sound = halting > 0 && unfinished === 0 ? "agrees" : "unchecked";
  const status = wrong > 0 ? "wrong" : failed > 0 ? "failed" : sound;
  return {
    finding: findingOf([verdict], check === 0 ? [] : [status]),
    machines,
    equivalent: machines - different,
    different,
    trivial,
    checked,
    wrong,
    halting,
    failed,
    unfinished,
    counterexamples: counterexamplesOf(tally),
  };
}
