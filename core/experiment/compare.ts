import type { Difference, Excerpt, Language, Run } from "../language.ts";

/** The first textual difference between two programs, or nothing if they are equivalent. */
export function difference<P>(language: Language<P>, left: P, right: P): Difference | undefined {
  if (language.difference) return language.difference(left, right);
  const [a, b] = [left, right].map((program) => language.print(language.canonical(program)));
  if (a === b) return undefined;
  const [these, those] = [a, b].map((text) => `${text}(end)`.split("\n"));
  const at = these.findIndex((text, i) => text !== those[i]);
  const from = Math.max(0, at - 2);
  const excerpt = (all: string[]): Excerpt => ({ lines: all.slice(from, at + 3), line: at - from });
  return [excerpt(these), excerpt(those)];
}

/** A program's size: its blocks, rules or lines. */
export function sizeOf<P>(language: Language<P>, program: P): number {
  return language.size?.(program) ?? language.print(program).trimEnd().split("\n").length;
}

/** The cost of a run: steps + 2 × jumps, since a jump is also a come-from. */
export function costOf(run: Run): number {
  return run.steps + 2 * run.jumps;
}
