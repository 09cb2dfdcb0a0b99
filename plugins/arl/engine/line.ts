import { type Link, printLink, printStep, type Program, type Step } from "../syntax/mod.ts";

/** A come-from, a step or a jump. */
export interface BlockLine {
  readonly block: number;
  /** `COME_FROM`, the index of a step, or for the jump the number of steps. */
  readonly index: number;
}

export const COME_FROM = -1;

/** What stands on a line; nothing for the entry and the exit. */
export function codeAt({ blocks }: Program, { block, index }: BlockLine): Step | Link | null {
  const { from, steps, jump } = blocks[block];
  return index === COME_FROM ? from : steps[index] ?? jump;
}

export function printLine(
  { blocks }: Program,
  { block, index }: BlockLine,
  labels: string[],
): string {
  const { from, steps, jump } = blocks[block];
  if (index === COME_FROM) return printLink(from, "from", labels);
  return index < steps.length ? printStep(steps[index]) : printLink(jump, "jump", labels);
}
