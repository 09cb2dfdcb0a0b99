/**
 * Where in its output a one-tape machine takes its last step, for every input without blanks. The
 * search follows the head's distances from the two ends of the word, and forgets the symbols.
 */
import { type Limits, Watch } from "../../kit/mod.ts";
import type { Step } from "./machine.ts";

/** So many cells inward from the first or the last symbol; outward, if negative. */
export interface Position {
  readonly end: "first" | "last";
  readonly inward: number;
}

/** All distances from this one on are treated as one, which keeps the search finite. */
const FAR = 6;

/** The distances from the first and from the last symbol. On a blank tape there are none. */
export type Distances = readonly [first: number, last: number] | null;

/** The distances once the cell is written, or nothing if the word would fall into two. */
function written(at: Distances, wasBlank: boolean, isBlank: boolean): Distances | undefined {
  if (wasBlank === isBlank) return at;
  if (!at) return [0, 0];
  const [first, last] = at;
  if (wasBlank) return first === -1 ? [0, last] : last === -1 ? [first, 0] : undefined;
  if (first === 0) return last === 0 ? null : [-1, last];
  return last === 0 ? [first, -1] : undefined;
}

function moved(at: Distances, move: number): Distances[] {
  if (!at) return [null];
  const shifted = (distance: number, by: number): number[] =>
    distance === FAR && by < 0 ? [FAR - 1, FAR] : [Math.min(FAR, distance + by)];
  return shifted(at[0], move).flatMap((first) =>
    shifted(at[1], -move).map((last) => [first, last] as const)
  );
}

/** Where the cell may lie that a step into `final` writes, or the step after which that is not known. */
export function lastCells(
  steps: readonly Step[],
  start: string,
  final: string,
  blank: string,
  limits: Limits,
): [Step, Distances][] | Step {
  const exits = Map.groupBy(steps, ({ from }) => from), cells: [Step, Distances][] = [];
  const found = new Map<string, [string, Distances]>(), watch = new Watch(limits);
  const reach = (state: string, at: Distances): unknown =>
    found.getOrInsert(`${at} ${state}`, [state, at]);
  reach(start, null);
  for (let last = 0; last <= FAR; last++) reach(start, [0, last]);
  for (const [state, before] of found.values()) {
    watch.check();
    const onBlank = !before || Math.min(...before) < 0;
    for (const step of exits.get(state) ?? []) {
      if ((step.read[0] === blank) !== onBlank) continue;
      const at = written(before, onBlank, step.write[0] === blank);
      if (at === undefined || (at && Math.min(...at) < -FAR)) return step;
      if (step.to === final) cells.push([step, at]);
      else for (const next of moved(at, step.move[0])) reach(step.to, next);
    }
  }
  return cells;
}

/** The position that all these cells have, or a step whose cell lies elsewhere. */
export function commonPosition(cells: readonly [Step, Distances][]): Position | Step {
  let positions: Position[] | undefined;
  for (const [step, at] of cells) {
    if (!at) continue;
    positions = (positions ?? [{ end: "first", inward: at[0] }, { end: "last", inward: at[1] }])
      .filter(({ end, inward }) => inward < FAR && inward === at[end === "first" ? 0 : 1]);
    if (positions.length === 0) return step;
  }
  return positions?.[0] ?? { end: "first", inward: 0 };
}
