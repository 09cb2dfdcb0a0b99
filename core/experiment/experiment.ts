import { nameIn, type Setup } from "../config/setup.ts";
import type { Resolved } from "../config/slots.ts";
import type { Description, Residual } from "../contracts.ts";
import { malformed } from "../guard.ts";
import type { Excerpt, Origin } from "../language.ts";
import type { Store } from "../values/value.ts";
import type { Behaviour } from "./behaviour.ts";
import { sizeOf } from "./compare.ts";
import type { Judge, Project } from "./judge.ts";
import { type Samples, undone } from "./samples.ts";
import { type Finding, findingOf, type Verdict } from "./verdict.ts";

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
  /** On the texts of the two residuals. */
  readonly verdict: Verdict;
  /** Whether they are textually equivalent, if only trivially. */
  readonly equivalent: boolean;
  /** Whether they are so only because neither has a path to its exit, which shows nothing. */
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
  /** The worst of both verdicts and both behaviours. Only `equivalent` is a success. */
  readonly finding: Finding;
}

/** Which samples an experiment runs. */
export interface Sampling {
  /** They go before the program's own. */
  readonly inputs?: readonly Store[];
  /** The most to run. With 0, only texts are compared, and that is enough for a success. */
  readonly check?: number | "all";
}

function describe(setup: Setup, program: unknown, backward: boolean, at: Origin): Description {
  const { names, values } = at;
  const description = setup["L-int"].describe!({ names, values, program }, backward);
  if (typeof description?.label === "string") return description;
  throw malformed(nameIn(setup, "L-int"), "description: it needs a label and a text");
}

/** A residual of the interpreter for `program`, with labels that tell what each block serves. */
export function labelled(setup: Setup, program: unknown, residual: unknown): unknown {
  const label = (origin: Origin): string => describe(setup, program, false, origin).label;
  return setup["L-int"].describe && setup.R.relabel?.(residual, label) || residual;
}

/** Makes residuals whose labels tell what they serve. `keeps` says what a large one retains. */
function labelling(judge: Judge, keeps: "origins" | "labels" | "nothing"): Project {
  const { R, "L-int": int } = judge.setup;
  return (program, backward) => {
    const residual = judge.projections.specialize(program, backward);
    if (!int.describe || !R.relabel) return residual;
    const forget = keeps !== "origins" && sizeOf(R, residual.program) > judge.effort.largestKept;
    const label = (origin: Origin): string =>
      forget && keeps === "nothing"
        ? "block"
        : describe(judge.setup, program, backward, origin).label;
    return { ...residual, program: R.relabel(residual.program, label, forget) };
  };
}

/** A large residual is not kept, but made again for whoever asks for it. */
function projectionOf(judge: Judge, made: Residual, of: unknown, backward: boolean): Projection {
  const { R } = judge.setup, blocks = sizeOf(R, made.program);
  let { program, ...rest } = made, text: string | undefined;
  if (blocks > judge.effort.largestKept) program = undefined;
  return {
    ...rest,
    blocks,
    get program(): unknown {
      return program ??= labelling(judge, "labels")(of, backward).program;
    },
    get text(): string {
      return text ??= R.print(this.program);
    },
  };
}

/** The equation whose residuals stand for `program`. */
function equation(judge: Judge, program: unknown, inverse: unknown, samples: Samples): Equation {
  const { R, "L-int": int } = judge.setup;
  const sides = judge.compare(program, inverse, labelling(judge, "nothing"));
  const { verdict, futamura, inversion } = sides;
  const isLarge = (side: Residual): boolean => sizeOf(R, side.program) > judge.effort.largestKept;
  const { difference } = sides.difference && (isLarge(futamura) || isLarge(inversion))
    ? judge.compare(program, inverse, labelling(judge, "origins"))
    : sides;
  const trace = (excerpt: Excerpt, of: unknown, backward: boolean): Trace => ({
    ...excerpt,
    serves: excerpt.origin && int.describe &&
      describe(judge.setup, of, backward, excerpt.origin).text,
  });
  return {
    verdict,
    equivalent: verdict !== "different",
    trivial: verdict === "trivial",
    futamura: projectionOf(judge, futamura, program, false),
    inversion: projectionOf(judge, inversion, inverse, true),
    difference: difference &&
      [trace(difference[0], program, false), trace(difference[1], inverse, true)],
    behaviour: judge.check(sides, samples),
  };
}

/** Performs the experiment on a well-formed program of L. */
export function performExperiment(
  judge: Judge,
  program: unknown,
  { inputs = [], check = "all" }: Sampling = {},
): Experiment {
  const { projections, setup: { config } } = judge;
  const inverse = projections.invert(program);
  const samples = judge.samples(program, inputs, check === "all" ? Infinity : check);
  const alternative = equation(judge, program, inverse, samples);
  const first = equation(judge, inverse, program, undone(samples));
  const statuses = check === 0 ? [] : [first.behaviour.status, alternative.behaviour.status];
  return {
    config,
    programs: {
      program,
      inverse,
      interpreter: projections.interpreter(program, false),
      inverseInterpreter: projections.interpreter(program, true),
    },
    ...first,
    alternative,
    finding: findingOf([first.verdict, alternative.verdict], statuses),
  };
}
