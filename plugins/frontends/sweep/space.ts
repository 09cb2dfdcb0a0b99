/** Which programs a sweep takes, and which of those it runs. */
import { type Language, randomStream, type Resolved, VolteError } from "../../kit/mod.ts";

/** The programs of a sweep. */
export interface SweepSize {
  /** The size, such as the states of a machine; for random programs, the most. */
  readonly states?: number;
  /** The second measure, such as symbols with the blank, if the language has one. */
  readonly symbols?: number;
  /** Without it, every program of that size is taken. */
  readonly random?: { readonly count: number; readonly seed: number };
  /** Take only programs that halt on one of their samples. */
  readonly halting?: boolean;
}

/** The same with nothing left open, and what the programs are put through. */
export interface Space {
  readonly config: Resolved;
  readonly states: number;
  readonly symbols: number;
  readonly random: { readonly count: number; readonly seed: number } | null;
  readonly halting: boolean;
}

/** A space's programs by number. There is none at a number whose program was left out. */
export interface Numbering {
  readonly count: number;
  at(index: number): unknown;
}

/** Draws in which to find a halting program, where the language cannot make one. */
const DRAWS = 1000;

export function isWhole(n: number | undefined, least: number): boolean {
  return Number.isSafeInteger(n) && n! >= least;
}

export function spaceOf(size: SweepSize, config: Resolved, { generator }: Language): Space {
  const refuse = (message: string, hint?: string): never => {
    throw new VolteError({ message, hint });
  };
  const L = `L ${config.L.use}`,
    { width, space, size: usual } = generator ??
      refuse(`${L} cannot make programs`);
  const { states = usual, symbols = width ? undefined : 1, random, halting = false } = size;
  if (states === undefined || symbols === undefined) {
    refuse(`a sweep of ${L} needs --states${width ? `, and --symbols for its ${width}` : ""}`);
  }
  if (!isWhole(states, 1) || !isWhole(symbols, 1)) refuse("a size is a whole number, from 1");
  if (random && !(isWhole(random.count, 1) && isWhole(random.seed, 0))) {
    refuse("a random sweep needs a count and a seed, both whole numbers");
  }
  if (!random && !space) {
    refuse(`${L} cannot list all its programs`, "Draw some with --random COUNT.");
  }
  const drawn = random ? { count: random.count, seed: random.seed } : null;
  return { config, states: states!, symbols: symbols!, random: drawn, halting };
}

export function numberingOf(
  { states, symbols, random, halting }: Space,
  L: Language,
  halts: (program: unknown) => boolean,
): Numbering {
  const generator = L.generator!;
  if (!random) {
    const all = generator.space!(states, symbols);
    return halting ? { count: all.count, at: (index) => [all.at(index)].find(halts) } : all;
  }
  return {
    count: random.count,
    at(index): unknown {
      const below = randomStream(random.seed, index);
      if (!halting) return generator.random(states, symbols, below);
      if (generator.halting) return generator.halting(states, symbols, below);
      for (let i = 0; i < DRAWS; i++) {
        const program = generator.random(states, symbols, below);
        if (halts(program)) return program;
      }
    },
  };
}

/** `wanted` numbers below `count`, spread evenly; all of them, if there are no more. */
export function spread(wanted: number, count: number): number[] {
  const length = Math.min(wanted, count);
  return Array.from({ length }, (_, i) => Math.floor(i * (count / length)));
}
