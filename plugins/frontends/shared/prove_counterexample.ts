/** Looks for a small, well-formed program on which the real experiment differs. */
import {
  capped,
  type Family,
  type Fault,
  Judge,
  type Limits,
  type Obstacle,
  performExperiment,
  randomStream,
  type Setup,
  type Trace,
  unlessRefused,
  VolteError,
} from "../../kit/mod.ts";
import { shrunk } from "./counterexamples.ts";
import { BRIEF } from "./effort.ts";

/** A program that refutes equation (1). */
export interface Counterexample {
  /** The program as a file. */
  readonly counterexample: string;
  /** Where its two residuals first differ. */
  readonly difference: readonly [futamura: Trace, inversion: Trace];
}

/** The steps for one small program, and how many programs may be slow before the search ends. */
const STEPS = 1e5, MOST_SLOW = 40;
/** Programs of each size, and the sizes at which they are listed and drawn. */
const EACH = 300, LISTED = [2, 3], DRAWN = [3, 4, 6, 10];

/** Where to look, besides among small programs. */
type Leads = Omit<Obstacle, "faults">;

function* candidates(
  { L }: Setup,
  family: Family | undefined,
  { suspects = [], size: large }: Leads,
): Generator<unknown> {
  const { generator } = L, width = family?.width ?? (generator?.width ? 2 : 1);
  for (const size of LISTED) {
    const space = unlessRefused(() => generator?.space?.(size, width));
    for (let i = 0; space && i < Math.min(space.count, EACH); i++) yield space.at(i);
  }
  yield* suspects;
  for (const size of generator ? [...DRAWN, ...large ? [large] : []] : []) {
    for (let i = 0; i < EACH; i++) {
      const program = unlessRefused(() => generator!.random(size, width, randomStream(size, i)));
      if (program === undefined) break;
      yield program;
    }
  }
}

/** Why an inverter that is a program fails on this one, if it does. */
function inverterFault({ setup, projections }: Judge, program: unknown): Fault | undefined {
  try {
    if (setup["L-inv"].program) projections.invert(program);
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    const hint = `The program is ${setup.L.print(setup.L.canonical(program)).trim()}`;
    if (error.kind === "input") return { ...error.faults[0], hint };
  }
}

/**
 * The first of the small programs, the suspects and some random ones that refutes, made smaller. If
 * the inverter fails on one before that, there is no equation to refute, and this is the fault.
 */
export function findCounterexample(
  setup: Setup,
  family: Family | undefined,
  leads: Leads,
  given: Limits,
): Counterexample | Fault | undefined {
  const { L } = setup, judge = new Judge(setup, capped(given, STEPS), BRIEF);
  let slow = 0;
  const fails = (program: unknown): Fault | undefined => inverterFault(judge, program);
  const differs = (program: unknown): boolean => {
    if (L.check(program).length > 0 || fails(program)) return false;
    try {
      const { futamura, difference } = judge.texts(program);
      // Any note but the one that no exit is reached tells of long work, such as a second start.
      if (futamura.notes.length > (futamura.reachesExit ? 0 : 1)) slow++;
      return Boolean(difference);
    } catch (error) {
      if (!(error instanceof VolteError) || error.kind !== "limit") throw error;
      slow++;
      return false;
    }
  };
  for (const candidate of candidates(setup, family, leads)) {
    if (slow > MOST_SLOW) break;
    if (fails(candidate)) return fails(shrunk(L, candidate, fails));
    if (!differs(candidate)) continue;
    const program = shrunk(L, candidate, differs);
    const found = unlessRefused(() => performExperiment(judge, program, { check: 0 }))?.difference;
    if (found) return { counterexample: L.print(program), difference: found };
    slow++;
  }
}
