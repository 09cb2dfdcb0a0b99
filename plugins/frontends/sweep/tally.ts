/** A machine whose residuals differ. */
export interface Witness {
  /** Its number in the sweep's space. */
  readonly index: number;
  readonly size: number;
  /** Its shrunk form as a file, once the shard is finished. */
  readonly text?: string;
}

export interface Tally {
  readonly machines: number;
  readonly different: number;
  readonly trivial: number;
  /** The smallest few, and of equal ones the first, so that they do not depend on who found them. */
  readonly witnesses: readonly Witness[];
}

/** What a sweep found. */
export interface Outcome {
  /** The machines that were tried. */
  readonly machines: number;
  /** Those whose residuals are textually equivalent. */
  readonly equivalent: number;
  /** The others. */
  readonly different: number;
  /** Those among the equivalent whose residual can reach no exit. */
  readonly trivial: number;
  /** A few of the different ones, shrunk, as the texts of files. */
  readonly counterexamples: readonly string[];
}

const WITNESSES = 5;

export const NOTHING: Tally = { machines: 0, different: 0, trivial: 0, witnesses: [] };

export function smallest(witnesses: readonly Witness[]): Witness[] {
  return witnesses.toSorted((a, b) => a.size - b.size || a.index - b.index).slice(0, WITNESSES);
}

export function add(a: Tally, b: Tally): Tally {
  return {
    machines: a.machines + b.machines,
    different: a.different + b.different,
    trivial: a.trivial + b.trivial,
    witnesses: smallest([...a.witnesses, ...b.witnesses]),
  };
}

export function outcomeOf({ machines, different, trivial, witnesses }: Tally): Outcome {
  const counterexamples = [...new Set(witnesses.map(({ text }) => text!))].sort((a, b) =>
    a.length - b.length
  );
  return { machines, equivalent: machines - different, different, trivial, counterexamples };
}
