/** The runs that one sample takes. */
import { nameIn } from "../config/setup.ts";
import type { Residual } from "../contracts.ts";
import { VolteError } from "../errors.ts";
import type { Language, Run } from "../language.ts";
import { capped, type Limits } from "../limits.ts";
import type { Store } from "../values/value.ts";
import { sizeOf } from "./compare.ts";
import type { Effort } from "./effort.ts";
import type { Projections } from "./projections.ts";
import type { Sample } from "./samples.ts";

/** The two residuals that stand for a program. */
export interface Residuals {
  /** The program. */
  readonly program: unknown;
  /** Its inverse. */
  readonly inverse: unknown;
  /** The interpreter, specialized for the program. */
  readonly futamura: Residual;
  /** The inverse interpreter, specialized for the inverse. */
  readonly inversion: Residual;
}

/** A run, and the output that it should have; none if it should fail. */
interface Trial {
  readonly who: string;
  readonly run: Run;
  readonly expected?: Store;
}

interface Trials {
  /** The program by itself, unless that run is done, or its interpreter is all that could run it. */
  readonly direct: readonly Trial[];
  readonly interpreted: Trial;
  readonly futamura: Trial;
  readonly inversion: Trial;
}

/** Runs a residual and adds its static output. */
export function runResidual(R: Language, residual: Residual, input: Store, limits: Limits): Run {
  const run = R.run(residual.program, input, limits);
  return { ...run, output: new Map([...residual.staticOutput, ...run.output]) };
}

/** A program that refuses a proper input has failed on it. */
function failingIfRefused(run: () => Run): Run {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    return { outcome: "failed", output: new Map(), steps: 0, jumps: 0, fault: error.faults[0] };
  }
}

export class Runner {
  /** The program as the interpreter takes and returns it. */
  readonly code: Store;
  readonly #programSize: number;
  readonly #residualSize: number;
  #inverseCode?: Store;
  #interpretedSteps = 0;

  constructor(
    readonly projections: Projections,
    readonly sides: Residuals,
    readonly effort: Effort,
  ) {
    const { L, R, "L-int": int } = projections.setup;
    this.code = int.encode(sides.program);
    this.#programSize = sizeOf(L, sides.program);
    this.#residualSize = sizeOf(R, sides.futamura.program);
  }

  run({ input, output, steps }: Sample): Trials {
    const { code, effort, sides: { program, inverse, futamura, inversion } } = this;
    const { setup } = this.projections, int = setup["L-int"];
    const asInput = (p: unknown, store: Store): Store => int.encodeInput?.(p, store) ?? store;
    const asOutput = (p: unknown, store: Store): Store =>
      int.encodeOutput?.(p, store) ?? asInput(p, store);
    const forward = output && new Map([...code, ...asOutput(program, output)]);
    // The inverse interpreter takes the inverse program's output, and returns its input.
    const backward = output &&
      new Map([...this.#inverseCode ??= int.encode(inverse), ...asInput(inverse, output)]);

    const direct = steps !== undefined || setup.L.runBy === "interpreter"
      ? []
      : [this.#direct({ input, output })];
    const interpreted = this.#interpreted(asInput(program, input));
    const patience = interpreted.outcome === "halted"
      ? effort.afterInterpreter(interpreted.steps)
      : output
      ? effort.afterProgram(steps ?? (direct[0]?.run ?? interpreted).steps, this.#programSize)
      : Infinity;
    const residual = `residual of ${nameIn(setup, "R-spec")}`;
    return {
      direct,
      interpreted: { who: nameIn(setup, "L-int"), run: interpreted, expected: forward },
      futamura: {
        who: `the Futamura ${residual}`,
        run: this.#compiled(futamura, asInput(program, input), patience),
        expected: forward,
      },
      inversion: {
        who: `the inversion ${residual}`,
        run: this.#compiled(inversion, asOutput(inverse, input), patience),
        expected: backward,
      },
    };
  }

  #direct({ input, output }: Sample): Trial {
    const { setup: { L, "L-int": int }, limits } = this.projections, { program } = this.sides;
    const own = capped(limits, this.effort.residual(0));
    const run = failingIfRefused(() => L.run(program, input, own));
    // Where outputs have other names than inputs, an input that comes back has an output's name.
    const renamed = (store: Store): Store => int.encodeOutput?.(program, store) ?? store;
    return {
      who: `the ${L.runBy ?? "simulator"}`,
      run: run.outcome === "halted" ? { ...run, output: renamed(run.output) } : run,
      expected: output && renamed(output),
    };
  }

  #interpreted(input: Store): Run {
    const { projections, effort } = this, { setup: { R }, limits } = projections;
    const interpreter = projections.interpreter(this.sides.program, false);
    const steps = effort.interpreter(this.#interpretedSteps, this.#programSize, this.#residualSize);
    const run = failingIfRefused(() =>
      R.run(interpreter, new Map([...this.code, ...input]), capped(limits, steps))
    );
    this.#interpretedSteps += run.steps;
    return run;
  }

  #compiled(residual: Residual, input: Store, patience: number): Run {
    const { setup: { R }, limits } = this.projections;
    const steps = Math.min(this.effort.residual(this.#residualSize), patience);
    const run = failingIfRefused(() => runResidual(R, residual, input, capped(limits, steps)));
    if (run.outcome !== "limit" || run.steps <= patience) return run;
    return { ...run, outcome: "failed", fault: { message: "it runs on and on" } };
  }
}
