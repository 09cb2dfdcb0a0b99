import { nameIn, type Setup } from "../config/setup.ts";
import type { Resolved } from "../config/slots.ts";
import type { Description, Residual } from "../contracts.ts";
import { malformed } from "../guard.ts";
import type { Excerpt, Language, Origin } from "../language.ts";
import type { Limits } from "../limits.ts";
import type { Store } from "../values/value.ts";
import { type Behaviour, checkBehaviour, simulate, type Simulated, undone } from "./behaviour.ts";
import { difference, sizeOf } from "./compare.ts";
import { Projections } from "./projections.ts";

/** Steps for one sample. A check must not take hours because a sample never halts. */
const SAMPLE_STEPS = { L: 1e6, R: 2e9, huge: 1e5 };

/** A large residual goes without its origins. All the code of a huge one would fill the memory. */
const LARGE = 50_000, HUGE = 400_000;
/** What is kept of a large residual. */
type Kept = "all" | "labels" | "nothing";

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

/** A large residual is not kept, but made again for whoever asks for it. */
function projectionOf(R: Language, made: Residual, remake: () => Residual): Projection {
  const blocks = sizeOf(R, made.program);
  let { program, ...rest } = made, text: string | undefined;
  if (blocks > LARGE) program = undefined;
  return {
    ...rest,
    blocks,
    get program(): unknown {
      return program ??= remake().program;
    },
    get text(): string {
      return text ??= R.print(this.program);
    },
  };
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

  const describe = ({ names, values }: Origin, back: boolean, source: unknown): Description => {
    const description = int.describe!({ names, values, program: source }, back);
    if (typeof description?.label === "string") return description;
    throw malformed(nameIn(setup, "L-int"), "description: it needs a label and a text");
  };

  const labelled = (source: unknown, back: boolean, kept: Kept = "nothing"): Residual => {
    const residual = projections.specialize(source, back);
    if (!int.describe || !R.relabel) return residual;
    const forget = kept !== "all" && sizeOf(R, residual.program) > LARGE;
    const label = (origin: Origin): string => describe(origin, back, source).label;
    const name = forget && kept === "nothing" ? () => "block" : label;
    return { ...residual, program: R.relabel(residual.program, name, forget) };
  };

  const trace = (excerpt: Excerpt, backward: boolean, source: unknown): Trace => ({
    ...excerpt,
    serves: excerpt.origin && int.describe && describe(excerpt.origin, backward, source).text,
  });

  /** Both residuals stand for `p`, and `undo` is its inverse. */
  const equation = (p: unknown, undo: unknown, samples: Simulated): Equation => {
    const futamura = labelled(p, false), inversion = labelled(undo, true);
    let found = difference(R, futamura.program, inversion.program);
    if (found && [futamura, inversion].some((side) => sizeOf(R, side.program) > LARGE)) {
      found = difference(R, labelled(p, false, "all").program, labelled(undo, true, "all").program);
    }
    const subject = { program: p, inverse: undo, futamura, inversion };
    const blocks = sizeOf(R, futamura.program), steps = SAMPLE_STEPS[blocks > HUGE ? "huge" : "R"];
    // An interpreter that scans its program takes about this long to pass each block once.
    const budget = Math.min(2e8 + 4 * sizeOf(L, p) * blocks, 2e9);
    return {
      equivalent: !found,
      trivial: !found && !futamura.reachesExit,
      futamura: projectionOf(R, futamura, () => labelled(p, false, "labels")),
      inversion: projectionOf(R, inversion, () => labelled(undo, true, "labels")),
      difference: found && [trace(found[0], false, p), trace(found[1], true, undo)],
      behaviour: checkBehaviour(projections, subject, samples, capped(steps), budget),
    };
  };

  const all = [...inputs, ...L.samples?.(program, limits) ?? []];
  const forward = simulate(L, program, all, capped(SAMPLE_STEPS.L));
  const alternative = equation(program, inverse, forward);
  return {
    config: setup.config,
    programs: {
      program,
      inverse,
      interpreter: projections.interpreter(program, false),
      inverseInterpreter: projections.interpreter(program, true),
    },
    ...equation(inverse, program, undone(forward)),
    alternative,
  };
}
