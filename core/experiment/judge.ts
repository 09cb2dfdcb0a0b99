import type { Setup } from "../config/setup.ts";
import type { Residual } from "../contracts.ts";
import type { Difference } from "../language.ts";
import { capped, type Limits } from "../limits.ts";
import type { Store } from "../values/value.ts";
import { type Behaviour, checkBehaviour } from "./behaviour.ts";
import { difference } from "./compare.ts";
import type { Effort } from "./effort.ts";
import { Projections } from "./projections.ts";
import { type Residuals, Runner } from "./runner.ts";
import { runSamples, type Samples, undone } from "./samples.ts";
import { type Verdict, worst } from "./verdict.ts";

/** Two residuals, compared. */
export interface Comparison extends Residuals {
  /** On their texts. */
  readonly verdict: Verdict;
  /** Where they first differ. */
  readonly difference?: Difference;
}

/** Makes spec(int, program) or, if `backward`, spec(int⁻¹, program). */
export type Project = (program: unknown, backward: boolean) => Residual;

/** Judges programs under one setup. Experiments, sweeps and proofs all get their verdicts here. */
export class Judge {
  /** The inverses and residuals that it judges. */
  readonly projections: Projections;
  /** The limits for a program on one sample. */
  readonly sampleLimits: Limits;
  readonly #sampleSteps: number;
  readonly #project: Project = (program, backward) =>
    this.projections.specialize(program, backward);

  /** `limits` end the work with an error, while `effort` only leaves a sample unchecked. */
  constructor(readonly setup: Setup, readonly limits: Limits, readonly effort: Effort) {
    this.projections = new Projections(setup, limits);
    this.#sampleSteps = setup.L.runBy ? effort.interpretedProgram : effort.program;
    this.sampleLimits = capped(limits, this.#sampleSteps);
  }

  /** Compares spec(int, program) with spec(int⁻¹, inverse). */
  compare(program: unknown, inverse: unknown, project: Project = this.#project): Comparison {
    const futamura = project(program, false), inversion = project(inverse, true);
    const found = difference(this.setup.R, futamura.program, inversion.program);
    const verdict = found ? "different" : futamura.reachesExit ? "equivalent" : "trivial";
    return { program, inverse, futamura, inversion, verdict, difference: found };
  }

  /** Equation (1), whose residuals stand for the program's inverse. */
  texts(program: unknown): Comparison {
    return this.compare(this.projections.invert(program), program);
  }

  /** Runs a program on these inputs and then on its own samples, on `most` in all. */
  samples(program: unknown, inputs: readonly Store[] = [], most = Infinity): Samples {
    const { setup: { L }, limits } = this;
    const all = most === 0 ? [] : [...inputs, ...L.samples?.(program, limits) ?? []].slice(0, most);
    // Where an interpreter defines the language, the user has written every sample.
    const given = L.runBy ? all.length : inputs.length;
    return runSamples(L, program, all, given, limits, this.#sampleSteps);
  }

  /** Holds two residuals, and the program that they stand for, against its samples. */
  check(sides: Residuals, samples: Samples): Behaviour {
    return checkBehaviour(new Runner(this.projections, sides, this.effort), samples);
  }

  /** The worse behaviour of the two equations, given the residuals of (1). */
  behaviour(first: Residuals): Behaviour {
    const { inverse: program, program: inverse } = first, samples = this.samples(program);
    const undoing = this.check(first, undone(samples));
    if (undoing.status === "wrong") {
      return { ...undoing, mismatch: `undoing p ${undoing.mismatch}` };
    }
    // With no sample to run, the residuals of (2) would be made for nothing.
    if (samples.ended.length === 0) return undoing;
    const doing = this.check(this.compare(program, inverse), samples);
    const worse = worst(doing.status, undoing.status) === undoing.status ? undoing : doing;
    return { ...worse, unfinished: doing.unfinished || undoing.unfinished };
  }
}
