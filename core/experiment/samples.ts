/** What a program does on its samples, which is what everything else is held against. */
import type { Fault } from "../errors.ts";
import type { Language } from "../language.ts";
import { capped, type Limits } from "../limits.ts";
import type { Store } from "../values/value.ts";

/** An input, and the output that the program gives; none where it fails. */
export interface Sample {
  /** In L's terms. */
  readonly input: Store;
  /** In L's terms. */
  readonly output?: Store;
  /** The steps that the program took, if it has been run on this input already. */
  readonly steps?: number;
}

/** The samples of a program. */
export interface Samples {
  /** Those that were run to their end. */
  readonly ended: readonly Sample[];
  /** How many were given up, because they took too many steps. */
  readonly skipped: number;
  /** Whether one of those was the user's own. A guessed one need not halt. */
  readonly lacking: boolean;
  /** Whether it was the user's limit that stopped them. */
  readonly limited: boolean;
  /** The first failure, in a language whose programs must not fail. */
  readonly failure?: { readonly input: Store; readonly fault: Fault };
}

/** Runs a program for `most` steps on each input. The first `given` of them are the user's own. */
export function runSamples(
  L: Language,
  program: unknown,
  inputs: readonly Store[],
  given: number,
  limits: Limits,
  most: number,
): Samples {
  const ended: Sample[] = [], own = capped(limits, most);
  let failure: Samples["failure"], lacking = false, limited = false;
  for (const [i, input] of inputs.entries()) {
    const { outcome, output, fault, steps } = L.run(program, input, own);
    if (outcome === "halted") ended.push({ input, output, steps });
    else if (outcome === "limit") {
      lacking ||= i < given;
      limited ||= limits.steps < most || fault?.limit === "memory";
    } else {
      ended.push({ input, steps });
      if (L.total) failure ??= { input, fault: fault ?? { message: outcome } };
    }
  }
  return { ended, skipped: inputs.length - ended.length, lacking, limited, failure };
}

/** The samples of the inverse program: each output must be turned back into its input. */
export function undone(samples: Samples): Samples {
  const ended = samples.ended.flatMap(({ input, output }) =>
    output ? { input: output, output: input } : []
  );
  return { ...samples, ended };
}
