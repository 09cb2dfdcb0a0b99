import {
  blame,
  createSetup,
  difference,
  type Limits,
  Projections,
  type Resolved,
  type Setup,
  sizeOf,
  VolteError,
} from "../../../core/mod.ts";
import { createRegistry } from "../../mod.ts";
import { smallest, type Tally, type Witness } from "./tally.ts";

/** Which machines a sweep takes, and what it puts them through. */
export interface Space {
  /** The six choices. */
  readonly config: Resolved;
  /** The number of states; for random machines, the most. */
  readonly states: number;
  /** The number of symbols, or of counters. */
  readonly symbols: number;
  /** `null` for every machine of that size. */
  readonly random: { readonly count: number; readonly seed: number } | null;
}

/** All that a worker needs to build its own examiner. */
export interface Job {
  readonly space: Space;
  readonly modules: readonly string[];
  readonly limits: Limits;
}

/** The machines `first`, `first + stride`, …. */
export interface Batch {
  readonly first: number;
  readonly stride: number;
  readonly length: number;
}

type Verdict = "equivalent" | "trivial" | "different";

/** Checking what plugins return costs as much as the work, so it is done for this many a batch, and for all that differ. */
const CHECKED = 8;

/** SplitMix32. Each machine has a stream of its own, so it depends on the seed and its number alone. */
function randomStream(seed: number, index: number): (n: number) => number {
  let state = 0;
  const next = (): number => {
    let z = state = state + 0x9e3779b9 | 0;
    z = Math.imul(z ^ z >>> 16, 0x21f0aaad);
    z = Math.imul(z ^ z >>> 15, 0x735a2d97);
    return (z ^ z >>> 15) >>> 0;
  };
  for (const word of [seed, seed / 2 ** 32, index, index / 2 ** 32]) state = next() ^ word;
  state = next() | 0;
  return (n) => Math.floor(next() / 2 ** 32 * n);
}

/** Puts equation (1) to the machines of a space. */
export class Examiner {
  readonly count: number;
  readonly #at: (index: number) => unknown;
  readonly #projections: Projections;

  static async create({ space, modules, limits }: Job): Promise<Examiner> {
    return new Examiner(
      await createSetup(space.config, await createRegistry(modules)),
      space,
      limits,
    );
  }

  constructor(readonly setup: Setup, { config, states, symbols, random }: Space, limits: Limits) {
    const { generator } = setup.L;
    if (!generator) throw new VolteError({ message: `L ${config.L.use} cannot make programs` });
    if (!random && !generator.space) {
      throw new VolteError({
        message: `L ${config.L.use} cannot list all its programs`,
        hint: "Draw some with --random COUNT.",
      });
    }
    const all = random
      ? {
        count: random.count,
        at: (i: number): unknown => generator.random(states, symbols, randomStream(random.seed, i)),
      }
      : this.#guarded(() => generator.space!(states, symbols));
    this.count = all.count;
    this.#at = (index) => all.at(index);
    this.#projections = new Projections(setup, limits);
  }

  /** Returns the tally, and the milliseconds that it took. */
  examine({ first, stride, length }: Batch): [tally: Tally, time: number] {
    const started = performance.now();
    let different = 0, trivial = 0;
    const witnesses: Witness[] = [];
    this.#guarded(() => {
      for (let i = 0, index = first; i < length; i++, index += stride) {
        const machine = this.#at(index),
          verdict = i >= CHECKED && this.#judgeQuickly(machine) || this.#judge(machine);
        if (verdict === "trivial") trivial++;
        if (verdict === "different") {
          witnesses[different++] = { index, size: sizeOf(this.setup.L, machine) };
        }
      }
    });
    return [
      { machines: length, different, trivial, witnesses: smallest(witnesses) },
      performance.now() - started,
    ];
  }

  /** The text of a machine that differs, made smaller for as long as it still does. */
  shrink(index: number): string {
    const { L } = this.setup;

    return this.#guarded(() => {
      for (let machine = this.#at(index);;) {
        const smaller = Iterator.from(L.generator!.shrink?.(machine) ?? []).find((m) =>
          this.#judge(m) === "different"
        );
        if (smaller === undefined) return L.print(machine);
        machine = smaller;
      }
    });
  }

  /** A verdict without checks, if all goes well. Anything else may be a plugin's mistake, which only checks can name. */
  #judgeQuickly(machine: unknown): Verdict | undefined {
    try {
      const verdict = this.#judge(machine, false);
      return verdict === "different" ? undefined : verdict;
    } catch {
      return undefined;
    }
  }

  #judge(machine: unknown, checked = true): Verdict {
    const projections = this.#projections;
    projections.checked = checked;
    const futamura = projections.specialize(projections.invert(machine), false);
    const inversion = projections.specialize(machine, true);
    if (difference(this.setup.R, futamura.program, inversion.program)) return "different";
    return futamura.reachesExit ? "equivalent" : "trivial";
  }

  /** The registry guards a plugin's own methods, but not those of its generator. */
  #guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw blame(this.setup.config.L.use, error);
    }
  }
}
