/** What bounds the work that the optimizer takes on. */
import type { Limits } from "../../kit/mod.ts";
import type { Program } from "../mod.ts";

/** How deep the optimizer may nest what it builds. A printed program must read back. */
export function maxDepth({ nesting }: Limits): number {
  return Math.min(nesting, 1000);
}

export function stepsIn({ blocks }: Program): number {
  return blocks.reduce((sum, { steps }) => sum + steps.length, 0);
}

/**
 * The number of values that a pass may follow across jumps, all jumps together. A pass that would
 * need more is left out, since its time would grow with the square of the program.
 */
export function allowance(program: Program): number {
  return 2e6 + 32 * (stepsIn(program) + program.blocks.length);
}
