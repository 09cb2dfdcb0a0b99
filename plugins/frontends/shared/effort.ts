/** How much work the front ends put into one program. */
import type { Effort } from "../../kit/mod.ts";

const MOST_STEPS = 2e9, FEW_STEPS = 1e5;

/** For a program that a user has named. */
export const THOROUGH: Effort = {
  program: 1e6,
  interpretedProgram: 5e7,
  // An interpreter that scans its rules takes about four steps a rule for each residual block.
  interpreter: (spent, rules, blocks) =>
    Math.max(Math.min(2e8 + 4 * rules * blocks, MOST_STEPS) - spent, FEW_STEPS),
  // Code is generated as control reaches it, and all that of a huge residual would fill the memory.
  residual: (blocks) => blocks > 400_000 ? FEW_STEPS : MOST_STEPS,
  afterInterpreter: (steps) => 10 * steps + 1e4,
  afterProgram: (steps, rules) => FEW_STEPS + 1e4 * (steps + 1) * rules,
  largestKept: 50_000,
};

/** For each of many small programs. Many of them never halt, and those that do are quick. */
export const BRIEF: Effort = {
  ...THOROUGH,
  program: 2e4,
  interpretedProgram: 2e5,
  interpreter: () => 2e7,
  residual: () => 2e7,
};
