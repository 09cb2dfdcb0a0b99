import { type Limits, Watch } from "../../kit/mod.ts";
import { invert, type Program } from "../mod.ts";
import { stepsIn } from "./bounds.ts";
import { propagateConstants } from "./constant_propagation/mod.ts";
import { simplifyControlFlow, withoutEmptyDiamonds } from "./control_flow_simplification/mod.ts";
import { coalesceAcrossJumps, coalesceCopies } from "./copy_coalescing/mod.ts";
import { substituteForward } from "./forward_substitution/mod.ts";
import { replaceScalars } from "./scalar_replacement/mod.ts";

/** Each pass takes linear time, and few programs gain from a third round of any. */
const ROUNDS = 6;

/** Each pass can make work for the others, so they take turns until nothing changes. */
export function optimize(source: Program, limits: Limits): Program {
  const watch = new Watch(limits);
  let program = removeCopies(simplifyControlFlow(source), watch);
  for (let round = 0; round < ROUNDS; round++) {
    const folded = propagateBothWays(program, watch);
    program = removeCopies(withoutEmptyDiamonds(folded, true), watch);
    if (counts(program) === counts(folded)) break;
  }
  return program;
}

/** The numbers of blocks, steps and tests. A pass that changes none of them has gained nothing. */
function counts(program: Program): string {
  const tests = program.blocks.reduce(
    (n, { from, jump }) => n + (from?.test ? 1 : 0) + (jump?.test ? 1 : 0),
    0,
  );
  return `${program.blocks.length} ${stepsIn(program)} ${tests}`;
}

/** Takes out the lists and temporaries that values only pass through. */
function removeCopies(source: Program, watch: Watch): Program {
  const split = (program: Program, renamesLast: boolean): Program => {
    const scalars = replaceScalars(program, watch);
    return scalars ? coalesceCopies(program, scalars, watch, renamesLast) : program;
  };
  let program = split(source, true);
  for (let round = 0; round < ROUNDS; round++) {
    const direct = substituteForward(program, watch);
    // A first split that changed anything needs a second, which may merge its last move away.
    if (direct === (round === 0 ? source : program)) break;
    program = split(direct, false);
    if (program === direct) break;
  }
  // This comes last, since a temporary cannot go while some replacement renames it.
  const renamed = coalesceAcrossJumps(program, source, watch);
  return renamed === program ? program : split(renamed, false);
}

/**
 * Propagates constants through the program and through its inverse in turn. In the inverse, a check
 * goes if a later one fails on all that it would stop.
 */
function propagateBothWays(source: Program, watch: Watch): Program {
  const pass = (program: Program, throughLoops: boolean): Program =>
    propagateConstants(withoutEmptyDiamonds(program, false), throughLoops, watch);
  let program = pass(source, true);
  for (let round = 0; round < ROUNDS; round++) {
    // A later check inside or after a loop might never be reached, and the run then never fail.
    const inverse = pass(invert(program), false);
    if (counts(inverse) === counts(program)) break;
    program = pass(invert(inverse), true);
    if (counts(inverse) === counts(program)) break;
  }
  return program;
}
