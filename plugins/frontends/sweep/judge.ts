/** Judges one machine under one configuration. */
import {
  type Behaviour,
  checkBehaviour,
  difference,
  type Limits,
  Projections,
  type Residual,
  type Setup,
  simulate,
  undone,
} from "../../kit/mod.ts";
import type { Verdict } from "../shared/verdict.ts";

/** Equation (1) for one machine. */
export interface Judgement {
  readonly verdict: Verdict;
  readonly futamura: Residual;
  readonly inversion: Residual;
}

/** Steps for one sample. Many small machines never halt, and those that do are quick. */
const SAMPLE_STEPS = { L: 2e4, R: 2e7 };

export class Judge {
  readonly #projections: Projections;
  readonly #limits: Readonly<Record<"L" | "R", Limits>>;

  constructor(readonly setup: Setup, limits: Limits) {
    const capped = (steps: number): Limits => ({ ...limits, steps: Math.min(limits.steps, steps) });
    this.#projections = new Projections(setup, limits);
    this.#limits = { L: capped(SAMPLE_STEPS.L), R: capped(SAMPLE_STEPS.R) };
  }

  /** With `checked`, all that the plugins return is checked to be well formed. */
  texts(machine: unknown, checked = true): Judgement {
    const projections = this.#projections;
    projections.checked = checked;
    const futamura = projections.specialize(projections.invert(machine), false);
    const inversion = projections.specialize(machine, true);
    const differ = difference(this.setup.R, futamura.program, inversion.program);
    const verdict = differ ? "different" : futamura.reachesExit ? "equivalent" : "trivial";
    return { verdict, futamura, inversion };
  }

  /** The same without checks if all goes well. Anything else may be a plugin's mistake. */
  textsQuickly(machine: unknown): Judgement {
    try {
      const judgement = this.texts(machine, false);
      if (judgement.verdict !== "different") return judgement;
    } catch {
      // The checks will name the plugin.
    }
    return this.texts(machine);
  }

  /** What the experiment's check finds for both equations together, given the residuals of (1). */
  behaviour(program: unknown, { futamura, inversion }: Judgement): Behaviour {
    const projections = this.#projections, { L } = this.setup, limits = this.#limits;
    projections.checked = true;
    const inverse = projections.invert(program);
    const samples = simulate(L, program, L.samples?.(program) ?? [], limits.L);
    const undoing = { program: inverse, inverse: program, futamura, inversion };
    const first = checkBehaviour(projections, undoing, undone(samples), limits.R);
    if (first.status === "wrong") return { ...first, mismatch: `undoing p ${first.mismatch}` };
    const doing = {
      program,
      inverse,
      futamura: projections.specialize(program, false),
      inversion: projections.specialize(inverse, true),
    };
    const second = checkBehaviour(projections, doing, samples, limits.R);
    return first.status === "unchecked" && second.status === "agrees" ? first : second;
  }

  /** Whether a machine soon halts on one of its samples. */
  halts(machine: unknown): boolean {
    const { L } = this.setup;
    return (L.samples?.(machine) ?? []).some((input) =>
      L.run(machine, input, this.#limits.L).outcome === "halted"
    );
  }
}
