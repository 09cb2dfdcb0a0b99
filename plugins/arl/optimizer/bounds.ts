/** What bounds the work that the optimizer takes on. */
import type { Limits, Watch } from "../../kit/mod.ts";
import type { Program } from "../mod.ts";

/** How deep the optimizer may nest what it builds. A printed program must read back. */
export function maxDepth({ nesting }: Limits): number {
  return Math.min(nesting, 1000);
}

/** Checks the limits at one block in many, since a check takes longer than a small block does. */
export function checkLimits({ blocks }: Program, block: number, watch: Watch): void {
  if (block % 16 === 0 || blocks[block].steps.length > 16) watch.check(blocks[block].at);
}

export function stepsIn({ blocks }: Program): number {
  return blocks.reduce((sum, { steps }) => sum + steps.length, 0);
}

/**
 * The values that a pass may still follow across jumps. It follows only those that a block uses or
 * that differ at a join, but even these can grow with the square of the program. It then gives up.
 */
export class Budget {
  left: number;

  constructor(program: Program, readonly watch: Watch) {
    this.left = 2e5 + 32 * (stepsIn(program) + program.blocks.length);
  }
}
