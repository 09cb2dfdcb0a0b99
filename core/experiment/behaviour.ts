/** The behaviour check: equal texts could still be equally wrong, so they are also run. */
import type { Fault } from "../errors.ts";
import { showStore } from "../values/store.ts";
import type { Store } from "../values/value.ts";
import { costOf } from "./compare.ts";
import { describeMismatch, gives } from "./mismatch.ts";
import type { Runner } from "./runner.ts";
import type { Sample, Samples } from "./samples.ts";
import type { Status } from "./verdict.ts";

/** Whether everything on one side of an equation computes what the program does. */
export interface Behaviour {
  /** It is `unchecked` if nothing was wrong, but no run halted, or one that mattered was given up. */
  readonly status: Status;
  /** Whether the status is `agrees`. */
  readonly agrees: boolean;
  /** Samples on which both residuals were compared with the program. */
  readonly samples: number;
  /** Those among them on which the program halts. */
  readonly halting: number;
  /** Those among them that the interpreter had no time for. */
  readonly uninterpreted: number;
  /** Samples that were given up, because a run took too many steps. */
  readonly skipped: number;
  /** Whether one was given up though the program halts on it, or was stopped by the user's limit. */
  readonly unfinished: boolean;
  /** The first contradiction or failure, in words. */
  readonly mismatch?: string;
  /** Where and why that run failed, if it did. */
  readonly fault?: Fault;
  /** Costs on the first sample that halts. */
  readonly cost?: {
    /** That sample. */
    readonly sample: Sample;
    /** Of the interpreter, running the program that the residuals stand for. */
    readonly interpreter: number;
    /** Of the residual of the Futamura projection. */
    readonly futamura: number;
    /** Of the residual of the inversion projection. */
    readonly inversion: number;
  };
}

/** Runs the program, its interpreter and both residuals on each sample. All must give its output. */
export function checkBehaviour(runner: Runner, samples: Samples): Behaviour {
  const { ended, skipped, lacking, limited, failure } = samples;
  const counts = { samples: 0, halting: 0, uninterpreted: 0, skipped };
  let cost: Behaviour["cost"];
  const isUnfinished = (): boolean => limited || counts.skipped > skipped;
  const result = (status: Status, mismatch?: string, fault?: Fault): Behaviour => ({
    status,
    agrees: status === "agrees",
    ...counts,
    unfinished: isUnfinished(),
    mismatch,
    fault,
    cost,
  });

  const owner = { language: runner.projections.setup.L, program: runner.sides.program };
  const on = (input: Store): string => `on ${showStore(input, undefined, owner)}`;

  if (failure) {
    const { input, fault } = failure;
    return result("failed", `${on(input)}, p fails: ${fault.message}`, fault);
  }
  for (const sample of ended) {
    const { direct, interpreted, futamura, inversion } = runner.run(sample);
    for (const { who, run, expected } of [...direct, interpreted, futamura, inversion]) {
      if (run.outcome === "limit" || gives(run, expected)) continue;
      const mismatch = describeMismatch(run, expected, runner.code);
      return result("wrong", `${on(sample.input)}, ${who} ${mismatch}`, run.fault);
    }
    if (!sample.output) {
      // The program fails on this sample, so a run that reached its limit does not contradict it.
      counts.samples++;
    } else if ([...direct, futamura, inversion].some(({ run }) => run.outcome === "limit")) {
      counts.skipped++;
    } else {
      counts.samples++;
      counts.halting++;
      if (interpreted.run.outcome === "limit") counts.uninterpreted++;
      else {
        cost ??= {
          sample,
          interpreter: costOf(interpreted.run),
          futamura: costOf(futamura.run),
          inversion: costOf(inversion.run),
        };
      }
    }
  }
  return result(counts.halting > 0 && !lacking && !isUnfinished() ? "agrees" : "unchecked");
}
