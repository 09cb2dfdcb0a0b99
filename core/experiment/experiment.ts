import { type Behaviour, checkBehaviour, simulate } from "./behaviour.ts";
import { difference, sizeOf } from "./compare.ts";
import type { Residual } from "../contracts.ts";
import type { Excerpt, Origin } from "../language.ts";
import { defaultLimits, type Limits } from "../limits.ts";
import { Projections } from "./projections.ts";
import { nameIn, type Resolved, type Setup } from "../config/resolve.ts";
import { malformed } from "../vouch.ts";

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

/** Performs the paper's experiment on a well-formed program of the setup's L. */
export function performExperiment(
  setup: Setup,
  program: unknown,
  limits: Limits = defaultLimits,
): Experiment {
  const { R, "L-int": int } = setup;
  const projections = new Projections(setup, limits);
  const inverse = projections.invert(program);

  const describe = (origin: Origin, backward: boolean): { label: string; text: string } => {
    const description = int.describe!(origin, backward);
    if (typeof description?.label === "string") return description;
    throw malformed(nameIn(setup, "L-int"), "description: it needs a label and a text");
  };

  const project = (source: unknown, backward: boolean): Projection => {
    const residual = projections.specialize(source, backward);
    const labelled = int.describe && R.relabel
      ? R.relabel(residual.program, (origin) => describe(origin, backward).label)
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

  const trace = (excerpt: Excerpt, backward: boolean): Trace => ({
    ...excerpt,
    serves: excerpt.origin && int.describe && describe(excerpt.origin, backward).text,
  });

  /** Both residuals stand for `meant`, of which `other` is the inverse. */
  const equation = (
    meant: unknown,
    other: unknown,
    samples: ReturnType<typeof simulate>,
  ): Equation => {
    const futamura = project(meant, false);
    const inversion = project(other, true);
    const found = difference(R, futamura.program, inversion.program);
    const interpreter = projections.interpreter(meant, false);
    return {
      equivalent: !found,
      futamura,
      inversion,
      difference: found && [trace(found[0], false), trace(found[1], true)],
      behaviour: checkBehaviour(
        setup,
        { program: meant, inverse: other, interpreter, futamura, inversion },
        samples,
        limits,
      ),
    };
  };

  const forward = simulate(setup, program, limits);
  const undone = forward.samples.flatMap(({ input, output }) =>
    output ? [{ input: output, output: input }] : []
  );
  return {
    config: setup.config,
    programs: {
      program,
      inverse,
      interpreter: projections.interpreter(program, false),
      inverseInterpreter: projections.interpreter(program, true),
    },
    ...equation(inverse, program, { samples: undone, skipped: forward.skipped }),
    alternative: equation(program, inverse, forward),
  };
}
