/** Goes through the machines of a space, a batch at a time. */
import {
  type Behaviour,
  type Comparison,
  Judge,
  type Limits,
  type Setup,
  sizeOf,
  type Status,
  type Verdict,
  VolteError,
} from "../../kit/mod.ts";
import { BRIEF } from "../shared/effort.ts";
import type { Additions } from "../shared/slot_files.ts";
import { type Numbering, numberingOf, type Space, spread } from "./space.ts";
import { compareWitnesses, NOTHING, type Tally, type Witness } from "./tally.ts";

/** All that a worker needs to build its own examiner. */
export interface Job {
  readonly space: Space;
  readonly additions: Additions;
  readonly limits: Limits;
  /** The machines whose behaviour is checked. */
  readonly check: number | "all";
  /** The witnesses to keep. */
  readonly keep: number;
  /** Whether each machine gets a row. */
  readonly rows: boolean;
}

/** The machines `first`, `first + stride`, …. */
export interface Batch {
  readonly first: number;
  readonly stride: number;
  readonly length: number;
}

/** What a sweep found for one machine. */
export interface Row {
  /** Its number in the space, from 0. */
  readonly number: number;
  /** Its rules or instructions. */
  readonly size: number;
  /** On equation (1). */
  readonly verdict: Verdict;
  /** It is `unchecked` too for a machine that was not run. */
  readonly behaviour: Status;
  /** The sizes of its two residuals. */
  readonly blocks: readonly [futamura: number, inversion: number];
  /** What it costs to undo its first sample that halts, if it was run. */
  readonly costs?: readonly [interpreter: number, futamura: number, inversion: number];
  /** The machine as a file. */
  readonly text: string;
}

export interface Findings {
  readonly tally: Tally;
  readonly rows: readonly Row[];
  /** In milliseconds. */
  readonly time: number;
}

/** Checking what plugins return costs as much as the work, so only so many in a batch get that. */
const GUARDED = 8;

export class Examiner {
  readonly judge: Judge;
  readonly machines: Numbering;
  readonly #toCheck?: ReadonlySet<number>;
  /** The best witnesses that this examiner has seen. Worse ones cannot be among the sweep's. */
  readonly #best: Witness[] = [];

  constructor(readonly setup: Setup, readonly job: Job) {
    this.judge = new Judge(setup, job.limits, BRIEF);
    // A sweep of halting programs must not hide one that fails, or that the user's limit stops.
    const ends = (program: unknown): boolean => {
      const { ended, failure, limited } = this.judge.samples(program);
      return limited || failure !== undefined || ended.some(({ output }) => output);
    };
    this.machines = numberingOf(job.space, setup.L, ends);
    if (job.check !== "all") this.#toCheck = new Set(spread(job.check, this.machines.count));
  }

  examine({ first, stride, length }: Batch): Findings {
    const started = performance.now(), { judge } = this;
    const tally = { ...NOTHING, numbers: length }, rows: Row[] = [];
    for (let i = 0, index = first; i < length; i++, index += stride) {
      const machine = this.machines.at(index);
      if (machine === undefined) continue;
      const chosen = this.#toCheck?.has(index) ?? true;
      const found = chosen || i < GUARDED ? this.#texts(machine) : this.#quickly(machine);
      // Where no program may fail, one without a path to its exit must not slip through.
      const toCheck = chosen ||
        (found.verdict === "trivial" && this.setup.L.total && this.job.check !== 0);
      const behaviour = toCheck ? judge.behaviour(found) : undefined;
      const status = behaviour?.status ?? "unchecked";
      const amiss = status === "wrong" || status === "failed";
      tally.machines++;
      if (found.verdict !== "equivalent") tally[found.verdict]++;
      if (toCheck) tally.checked++;
      if (amiss) tally[status]++;
      else if (behaviour?.unfinished) tally.unfinished++;
      if (amiss ? this.halts(machine) : status === "agrees") tally.halting++;
      if (amiss || found.verdict === "different") this.#offer(machine, index, amiss);
      if (this.job.rows) rows.push(this.#row(machine, index, found, behaviour));
    }
    tally.witnesses = this.#best.filter(({ index }) => index >= first);
    return { tally, rows, time: performance.now() - started };
  }

  /** Whether a machine soon halts on one of its samples. */
  halts(machine: unknown): boolean {
    const { setup: { L }, judge: { sampleLimits: limits } } = this;
    return (L.samples?.(machine, limits) ?? [])
      .some((input) => L.run(machine, input, limits).outcome === "halted");
  }

  /** The texts, without checking what plugins return unless something is amiss. */
  #quickly(machine: unknown): Comparison {
    const { judge } = this;
    try {
      judge.projections.checked = false;
      const found = judge.texts(machine);
      if (found.verdict !== "different") return found;
    } catch {
      // The checks will name the plugin.
    } finally {
      judge.projections.checked = true;
    }
    return this.#texts(machine);
  }

  /** An error ends the sweep, so it shows the program that the user has never seen. */
  #texts(machine: unknown): Comparison {
    try {
      return this.judge.texts(machine);
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
      const text = this.setup.L.print(machine).trim().replaceAll("\n", "\n    ");
      const note = `The sweep had come to this program:\n    ${text}`;
      const { hint, ...fault } = error.faults.at(-1)!;
      const noted = { ...fault, hint: hint ? `${hint}\n  ${note}` : note };
      throw new VolteError(error.faults.with(-1, noted), error.kind);
    }
  }

  #offer(machine: unknown, index: number, wrong: boolean): void {
    const best = this.#best, { keep } = this.job;
    const ifHalting = { index, size: sizeOf(this.setup.L, machine), wrong, halts: true };
    // A machine is run only if halting would earn it a place.
    if (keep === 0 || (best.length === keep && compareWitnesses(ifHalting, best[keep - 1]) > 0)) {
      return;
    }
    best.push({ ...ifHalting, halts: this.halts(machine) });
    best.sort(compareWitnesses).splice(keep);
  }

  #row(machine: unknown, number: number, found: Comparison, run?: Behaviour): Row {
    const { L, R } = this.setup, { verdict, futamura, inversion } = found;
    const blocks = [sizeOf(R, futamura.program), sizeOf(R, inversion.program)] as const;
    const { status: behaviour = "unchecked", cost } = run ?? {};
    const costs = cost && [cost.interpreter, cost.futamura, cost.inversion] as const;
    return {
      number,
      size: sizeOf(L, machine),
      verdict,
      behaviour,
      blocks,
      costs,
      text: L.print(machine),
    };
  }
}
