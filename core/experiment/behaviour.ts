import { costOf } from "./compare.ts";
import type { Residual } from "../contracts.ts";
import type { Language, Run } from "../language.ts";
import type { Limits } from "../limits.ts";
import { VolteError } from "../errors.ts";
import { nameIn, type Setup } from "../config/resolve.ts";
import { showStore } from "../values/store.ts";
import { equal, type Store } from "../values/value.ts";

/** An input, and the output that the direct simulator gives; none where it does not halt. */
export interface Sample {
  /** In L's terms. */
  readonly input: Store;
  /** In L's terms. */
  readonly output?: Store;
}

/** Whether everything on one side of the square computes what the direct simulator does. */
export interface Behaviour {
  /** True unless some run contradicted the simulator. */
  readonly agrees: boolean;
  /** Samples on which every run was compared. */
  readonly samples: number;
  /** Those among them on which the program halts. */
  readonly halting: number;
  /** Samples that were given up, because a run took too many steps. */
  readonly skipped: number;
  /** The first contradiction. */
  readonly mismatch?: string;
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

/** Steps for one sample. A check must not take hours because a sample never halts. */
const SAMPLE_STEPS = { L: 1e6, R: 2e9 };

function capped(limits: Limits, side: "L" | "R"): Limits {
  return { ...limits, steps: Math.min(limits.steps, SAMPLE_STEPS[side]) };
}

/** Simulates the program on its sample inputs, leaving out those that run too long. */
export function simulate(
  { L }: Setup,
  program: unknown,
  limits: Limits,
): { samples: Sample[]; skipped: number } {
  const inputs = L.samples?.(program) ?? [];
  const samples = inputs.flatMap((input) => {
    const { outcome, output } = L.run(program, input, capped(limits, "L"));
    return outcome === "limit"
      ? []
      : [{ input, output: outcome === "halted" ? output : undefined }];
  });
  return { samples, skipped: inputs.length - samples.length };
}

/** Runs a residual and adds its static output. */
export function runResidual(R: Language, residual: Residual, input: Store, limits: Limits): Run {
  const run = R.run(residual.program, input, limits);
  return { ...run, output: new Map([...residual.staticOutput, ...run.output]) };
}

/** Holds `program`, its interpretation and two residuals that stand for it against `samples`. */
export function checkBehaviour(
  setup: Setup,
  subject: {
    program: unknown;
    inverse: unknown;
    interpreter: unknown;
    futamura: Residual;
    inversion: Residual;
  },
  { samples, skipped }: ReturnType<typeof simulate>,
  limits: Limits,
): Behaviour {
  const { program, inverse, interpreter, futamura, inversion } = subject;
  const encode = (store: Store): Store => setup["L-int"].encodeInput?.(program, store) ?? store;
  const code = setup["L-int"].encode(program), inverseCode = setup["L-int"].encode(inverse);
  const budget = capped(limits, "R");
  const result = { agrees: true, samples: 0, halting: 0, skipped };
  let cost: Behaviour["cost"];
  for (const sample of samples) {
    const input = encode(sample.input);
    const output = sample.output && new Map([...code, ...encode(sample.output)]);
    // The inverse interpreter was given the inverse program, and so returns that.
    const inverseOutput = output && new Map([...output, ...inverseCode]);
    const interpreted = attempt(() =>
      setup.R.run(interpreter, new Map([...code, ...input]), budget)
    );
    // A residual that is still running long after its interpreter has halted is not going to.
    const patience = interpreted.outcome === "halted" ? 10 * interpreted.steps + 1e4 : Infinity;
    const compiled = (residual: Residual): Run => {
      const run = attempt(() =>
        runResidual(setup.R, residual, input, {
          ...budget,
          steps: Math.min(budget.steps, patience),
        })
      );
      return run.steps > patience
        ? { ...run, outcome: "failed", fault: { message: "it runs on and on" } }
        : run;
    };
    const runs: [string, Run, Store | undefined][] = [
      ["the simulator", attempt(() => setup.L.run(program, sample.input, budget)), sample.output],
      [nameIn(setup, "L-int"), interpreted, output],
      [`the Futamura residual of ${nameIn(setup, "R-spec")}`, compiled(futamura), output],
      [`the inversion residual of ${nameIn(setup, "R-spec")}`, compiled(inversion), inverseOutput],
    ];
    for (const [who, run, expected] of runs) {
      if (run.outcome === "limit" || gives(run, expected)) continue;
      const found = run.outcome === "halted"
        ? showStore(run.output)
        : run.fault?.message ?? run.outcome;
      const mismatch = `on ${showStore(sample.input)}, ${who} should ` +
        `${expected ? `give ${showStore(expected)}` : "fail"}, but: ${found}`;
      return { ...result, agrees: false, mismatch, cost };
    }
    // Where the program fails, running on without end is not succeeding either.
    if (output && runs.some(([, run]) => run.outcome === "limit")) {
      result.skipped++;
      continue;
    }
    result.samples++;
    if (!output) continue;
    result.halting++;
    const costs = runs.map(([, run]) => costOf(run));
    cost ??= { sample, interpreter: costs[1], futamura: costs[2], inversion: costs[3] };
  }
  return { ...result, cost };
}

/** A program that refuses a proper input has failed on it. */
function attempt(run: () => Run): Run {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    return { outcome: "failed", output: new Map(), steps: 0, jumps: 0, fault: error.faults[0] };
  }
}

/** Whether a run halts with this output or, given none, does not halt. */
export function gives({ outcome, output }: Run, expected: Store | undefined): boolean {
  if (outcome !== "halted" || !expected) return outcome !== "halted" && !expected;
  return output.size === expected.size &&
    [...expected].every(([name, value]) => output.has(name) && equal(output.get(name)!, value));
}
