import { type Limits, Watch } from "../../kit/mod.ts";
import { invert, type Program } from "../mod.ts";
import { analyse } from "./analyse.ts";
import { withoutEmptyDiamonds } from "./diamonds.ts";
import { stepsIn } from "./measure.ts";
import { rebuild, tidy } from "./rebuild.ts";
import { splitVariables } from "./split.ts";
import { removeTemporaries } from "./temporaries.ts";

/** Each pass takes linear time, and few programs gain from a third round of any. */
const ROUNDS = 6;

/** Each kind of pass can make work for the others, so they take turns until nothing changes. */
export function optimize(source: Program, limits: Limits): Program {
  const watch = new Watch(limits);
  let program = withoutDetours(tidy(source), watch);
  for (let round = 0; round < ROUNDS; round++) {
    const reasoned = reason(program, watch);
    program = withoutDetours(withoutEmptyDiamonds(reasoned, true), watch);
    if (weight(program) === weight(reasoned)) break;
  }
  return program;
}

/** The blocks, steps and tests of a program. No pass adds to one without taking from another. */
function weight(program: Program): string {
  const tests = program.blocks.filter(({ jump }) => jump?.test).length;
  return `${program.blocks.length} ${stepsIn(program)} ${tests}`;
}

/** Takes out the lists and temporaries that values only pass through. */
function withoutDetours(source: Program, watch: Watch): Program {
  let program = splitVariables(source, watch, true);
  for (let round = 0; round < ROUNDS; round++) {
    const direct = removeTemporaries(program, watch);
    // What the first split has renamed last may still join an earlier move.
    if (direct === (round === 0 ? source : program)) break;
    program = splitVariables(direct, watch);
    if (program === direct) break;
  }
  return program;
}

/**
 * Reasons forwards and backwards in turn, until nothing changes. Reasoning backwards is reasoning
 * forwards about the inverse: a check can go if a later one fails on all that it would stop.
 */
function reason(source: Program, watch: Watch): Program {
  const pass = (input: Program, throughLoops: boolean): Program => {
    const program = withoutEmptyDiamonds(input, false);
    return rebuild(program, analyse(program, throughLoops, watch));
  };
  let program = pass(source, true);
  for (let round = 0; round < ROUNDS; round++) {
    // A later check inside or after a loop might never be reached, and the run then never fail.
    const backward = invert(pass(invert(program), false));
    if (weight(backward) === weight(program)) break;
    program = pass(backward, true);
    if (weight(backward) === weight(program)) break;
  }
  return program;
}
