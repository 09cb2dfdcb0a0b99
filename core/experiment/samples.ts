/** What a program does on its samples, which is what everything else is held against. */
import type { Fault } from "../errors.ts";
import type { Language } from "../language.ts";
import type { Limits } from "../limits.ts";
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
  /** The first failure, in a language whose programs must not fail. */
  readonly failure?: { readonly input: Store; readonly fault: Fault };
}

/** Runs a program on these inputs. */
export function runSamples(
  L: Language,
  program: unknown,
  inputs: readonly Store[],
  limits: Limits,
): Samples {
  const ended: Sample[] = [];
  let failure: Samples["failure"];
  for (const input of inputs) {
    const { outcome, output, fault, steps } = L.run(program, input, limits);
    if (outcome === "halted") ended.push({ input, output, steps });
    else if (outcome !== "limit") {
      ended.push({ input, steps });
      if (L.total) failure ??= { input, fault: fault ?? { message: outcome } };
    }
  }
  return { ended, skipped: inputs.length - ended.length, failure };
}

/** The samples of the inverse program: each output must be turned back into its input. */
export function undone(samples: Samples): Samples {
  const ended = samples.ended.flatMap(({ input, output }) =>
    output ? { input: output, output: input } : []
  );
  return { ...samples, ended };
}
