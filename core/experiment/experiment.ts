import { nameIn, type Setup } from "../config/setup.ts";
import type { Resolved } from "../config/slots.ts";
import type { Description, Residual } from "../contracts.ts";
import { malformed } from "../guard.ts";
import type { Excerpt, Origin } from "../language.ts";
import type { Limits } from "../limits.ts";
import type { Store } from "../values/value.ts";
import { type Behaviour, checkBehaviour, simulate, type Simulated, undone } from "./behaviour.ts";
import { difference, sizeOf } from "./compare.ts";
import { Projections } from "./projections.ts";

/** Steps for one sample. A check must not take hours because a sample never halts. */
const SAMPLE_STEPS = { L: 1e6, R: 2e9 };

/** The residual at the end of one path. */
export interface Projection extends Residual {
  /** The program, printed. */
  readonly text: string;
  /** Its size. */
  readonly blocks: number;
}

/** One side of a difference, traced back to the interpreted program. */
export interface Trace extends Excerpt {
  /** The state and rule that the line serves, in the interpreter's words. */
  readonly serves?: string;
}

/** The verdict on one of the paper's equations. */
export interface Equation {
  /** Whether the two residuals are textually equivalent. */
  readonly equivalent: boolean;
  /** Whether they are so only because both always fail, which shows nothing. */
  readonly trivial: boolean;
  /** The interpreter, specialized. */
  readonly futamura: Projection;
  /** The inverse interpreter, specialized. */
  readonly inversion: Projection;
  /** Where they first differ. */
  readonly difference?: readonly [futamura: Trace, inversion: Trace];
  /** Whether they compute what they should. */
  readonly behaviour: Behaviour;
}

/** Equation (1), spec(int, p⁻¹) ≅ spec(int⁻¹, p), and all that went into it. */
export interface Experiment extends Equation {
  /** The six choices. */
  readonly config: Resolved;
  /** The programs on the left and top of the square. */
  readonly programs: {
    readonly program: unknown;
    readonly inverse: unknown;
    readonly interpreter: unknown;
    readonly inverseInterpreter: unknown;
  };
  /** Equation (2), spec(int, p) ≅ spec(int⁻¹, p⁻¹). */
  readonly alternative: Equation;
}

/** Performs the experiment on a well-formed program of L. `inputs` go before its own samples. */
export function performExperiment(
  setup: Setup,
  program: unknown,
  inputs: readonly Store[],
  limits: Limits,
): Experiment {
  const { L, R, "L-int": int } = setup;
  const capped = (steps: number): Limits => ({ ...limits, steps: Math.min(limits.steps, steps) });
  const projections = new Projections(setup, limits);
  const inverse = projections.invert(program);

  const describe = (origin: Origin, backward: boolean, source: unknown): Description => {
    const description = int.describe!(origin, backward, source);
    if (typeof description?.label === "string") return description;
    throw malformed(nameIn(setup, "L-int"), "description: it needs a label and a text");
  };

  const project = (source: unknown, backward: boolean): Projection => {
    const residual = projections.specialize(source, backward);
    const labelled = int.describe && R.relabel
      ? R.relabel(residual.program, (origin) => describe(origin, backward, source).label)
      : residual.program;
    let text: string | undefined;
    return {
      ...residual,
      program: labelled,
      blocks: sizeOf(R, labelled),
      get text(): string {
        return text ??= R.print(labelled);
      },
    };
  };

  const trace = (excerpt: Excerpt, backward: boolean, source: unknown): Trace => ({
    ...excerpt,
    serves: excerpt.origin && int.describe && describe(excerpt.origin, backward, source).text,
  });

  /** Both residuals stand for `program`. */
  const equation = (program: unknown, inverse: unknown, samples: Simulated): Equation => {
    const futamura = project(program, false), inversion = project(inverse, true);
    const found = difference(R, futamura.program, inversion.program);
    const subject = { program, inverse, futamura, inversion };
    return {
      equivalent: !found,
      trivial: !found && !futamura.reachesExit,
      futamura,
      inversion,
      difference: found && [trace(found[0], false, program), trace(found[1], true, inverse)],
      behaviour: checkBehaviour(projections, subject, samples, capped(SAMPLE_STEPS.R)),
    };
  };

  const all = [...inputs, ...L.samples?.(program, limits) ?? []];
  const forward = simulate(L, program, all, capped(SAMPLE_STEPS.L));
  return {
    config: setup.config,
    programs: {
      program,
      inverse,
      interpreter: projections.interpreter(program, false),
      inverseInterpreter: projections.interpreter(program, true),
    },
    ...equation(inverse, program, undone(forward)),
    alternative: equation(program, inverse, forward),
  };
}
