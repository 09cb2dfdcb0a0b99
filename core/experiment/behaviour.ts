import { nameIn } from "../config/setup.ts";
import type { Residual } from "../contracts.ts";
import { VolteError } from "../errors.ts";
import type { Language, Run } from "../language.ts";
import type { Limits } from "../limits.ts";
import { showStore } from "../values/store.ts";
import type { Store } from "../values/value.ts";
import { costOf, sizeOf } from "./compare.ts";
import { describeMismatch, gives } from "./mismatch.ts";
import type { Projections } from "./projections.ts";

/** An input, and the output that the direct simulator gives; none where it does not halt. */
export interface Sample {
  /** In L's terms. */
  readonly input: Store;
  /** In L's terms. */
  readonly output?: Store;
}

/** Whether everything on one side of the square computes what the direct simulator does. */
export interface Behaviour {
  /** It is `unchecked` if nothing was wrong, but no run halted, or a residual was given up. */
  readonly status: "agrees" | "wrong" | "unchecked";
  /** Whether the status is `agrees`. */
  readonly agrees: boolean;
  /** Samples on which both residuals were compared with the simulator. */
  readonly samples: number;
  /** Those among them on which the program halts. */
  readonly halting: number;
  /** Those among them that the interpreter had no time for. */
  readonly uninterpreted: number;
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

/** The samples of a program, and the number that were given up. */
export type Simulated = { readonly samples: readonly Sample[]; readonly skipped: number };

/** Simulates a program on these inputs, leaving out those that run too long. */
export function simulate(
  L: Language,
  program: unknown,
  inputs: readonly Store[],
  limits: Limits,
): Simulated {
  const samples = inputs.flatMap((input) => {
    const run = L.run(program, input, limits);
    if (run.outcome === "limit") return [];
    return [{ input, output: run.outcome === "halted" ? run.output : undefined }];
  });
  return { samples, skipped: inputs.length - samples.length };
}

/** The samples of the inverse program: each output must be turned back into its input. */
export function undone({ samples, skipped }: Simulated): Simulated {
  const turned = samples.flatMap((s) => s.output ? { input: s.output, output: s.input } : []);
  return { samples: turned, skipped };
}

/** Runs a residual and adds its static output. */
export function runResidual(R: Language, residual: Residual, input: Store, limits: Limits): Run {
  const run = R.run(residual.program, input, limits);
  return { ...run, output: new Map([...residual.staticOutput, ...run.output]) };
}

/**
 * Holds `program`, its interpretation and two residuals that stand for it against `samples`.
 * The interpreter gets `budget` steps for all samples together.
 */
export function checkBehaviour(
  projections: Projections,
  subject: { program: unknown; inverse: unknown; futamura: Residual; inversion: Residual },
  { samples, skipped }: Simulated,
  limits: Limits,
  budget = Infinity,
): Behaviour {
  const { setup } = projections, { L, R, "L-int": int } = setup;
  const { program, inverse, futamura, inversion } = subject;
  const asInput = (p: unknown, store: Store): Store => int.encodeInput?.(p, store) ?? store;
  const asOutput = (p: unknown, store: Store): Store =>
    int.encodeOutput?.(p, store) ?? asInput(p, store);
  const interpreter = projections.interpreter(program, false), code = int.encode(program);
  const counts = { samples: 0, halting: 0, uninterpreted: 0, skipped };
  let cost: Behaviour["cost"];
  for (const sample of samples) {
    const { input, output } = sample, given = asInput(program, input);
    const left = { ...limits, steps: Math.min(limits.steps, Math.max(budget, 1e5)) };
    const interpreted = tryRun(() => R.run(interpreter, new Map([...code, ...given]), left));
    budget -= interpreted.steps;
    const own = tryRun(() => L.run(program, input, limits));
    // A residual that still runs long after its interpreter, or else p, has halted is not going to.
    const ample = output ? 1e5 + 1e4 * (own.steps + 1) * sizeOf(L, program) : Infinity;
    const most = interpreted.outcome === "halted" ? 10 * interpreted.steps + 1e4 : ample;
    const compiled = (residual: Residual, store: Store): Run => {
      const steps = Math.min(limits.steps, most);
      const run = tryRun(() => runResidual(R, residual, store, { ...limits, steps }));
      if (run.steps <= most) return run;
      return { ...run, outcome: "failed", fault: { message: "it runs on and on" } };
    };
    const forward = output && new Map([...code, ...asOutput(program, output)]);
    // The inverse interpreter takes the inverse program's output, and returns its input.
    const backward = output && new Map([...int.encode(inverse), ...asInput(inverse, output)]);
    // Where outputs have other names than inputs, an input that comes back has an output's name.
    const renamed = (store: Store): Store => int.encodeOutput?.(program, store) ?? store;
    const simulated = own.outcome === "halted" ? { ...own, output: renamed(own.output) } : own;
    const by = `residual of ${nameIn(setup, "R-spec")}`;
    const runs: [string, Run, Store | undefined][] = [
      ["the simulator", simulated, output && renamed(output)],
      [nameIn(setup, "L-int"), interpreted, forward],
      [`the Futamura ${by}`, compiled(futamura, given), forward],
      [`the inversion ${by}`, compiled(inversion, asOutput(inverse, input)), backward],
    ];
    for (const [who, run, expected] of runs) {
      if (run.outcome === "limit" || gives(run, expected)) continue;
      const mismatch = `on ${showStore(input)}, ${who} ${describeMismatch(run, expected, code)}`;
      return { status: "wrong", agrees: false, ...counts, mismatch, cost };
    }
    // Where the program fails, running on without end is not succeeding either.
    const unfinished = output &&
      runs.some(([, run]) => run.outcome === "limit" && run !== interpreted);
    counts[unfinished ? "skipped" : "samples"]++;
    if (!output || unfinished) continue;
    counts.halting++;
    if (interpreted.outcome === "limit" && ++counts.uninterpreted) continue;
    const costs = runs.map(([, run]) => costOf(run));
    cost ??= { sample, interpreter: costs[1], futamura: costs[2], inversion: costs[3] };
  }
  const agrees = counts.halting > 0 && counts.skipped === skipped;
  return { status: agrees ? "agrees" : "unchecked", agrees, ...counts, cost };
}

/** A program that refuses a proper input has failed on it. */
function tryRun(run: () => Run): Run {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    return { outcome: "failed", output: new Map(), steps: 0, jumps: 0, fault: error.faults[0] };
  }
}
