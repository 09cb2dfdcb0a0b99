/** Finds inputs on which a program halts, by trying some. */
import {
  defaultLimits,
  type Limits,
  list,
  randomStream,
  type Store,
  type Value,
} from "../../kit/mod.ts";
import { runProgram } from "../engine/mod.ts";
import type { Program } from "../syntax/mod.ts";

const VALUES: readonly Value[] = [3, list([1, 2, 3]), null, 2, list([0, 1]), 0, "a", 5];
const TRIES = 128, HALTING = 4, FAILING = 2;
/** The steps that a try may take, besides one for each step of the text. */
const STEPS = 2000;

/**
 * A few inputs on which the program soon halts, if any are found, and then a few on which it fails.
 */
export function guessInputs(program: Program, limits: Limits = defaultLimits): Store[] {
  const halting: Store[] = [], failing: Store[] = [], tried = new Set<string>();
  const most = program.blocks.reduce((sum, { steps }) => sum + steps.length, STEPS);
  const steps = Math.min(limits.steps, most);
  const below = randomStream(1, 0);
  for (let i = 0; i < TRIES && halting.length < HALTING; i++) {
    const choices = program.inputs.map(() => i < VALUES.length ? i : below(VALUES.length));
    if (tried.size === tried.add(`${choices}`).size) continue;
    const input = new Map(program.inputs.map((name, v) => [name, VALUES[choices[v]]]));
    const { outcome } = runProgram(program, input, { ...limits, steps });
    if (outcome !== "limit") (outcome === "halted" ? halting : failing).push(input);
  }
  return [...halting, ...failing.slice(0, FAILING)];
}
