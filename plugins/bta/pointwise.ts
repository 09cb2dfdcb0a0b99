import type { Division } from "../../core/mod.ts";
import {
  ends,
  entryOf,
  halves,
  type Program,
  reversePostorder,
  type Step,
  variablesOf,
} from "../arl/mod.ts";
import { Causes } from "./causes.ts";

type Names = ReadonlySet<string>;

/** One division for each program point. A variable that a replacement clears is static again. */
export function pointwise(
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): Division {
  const { blocks } = program;
  const causes = new Causes(program, given, dynamic);
  const forced: Names = new Set(dynamic);

  /** The dynamic variables after a step: the same set as `before`, if they are the same. */
  const after = (step: Step, before: Names): Names => {
    const cleared = new Set(
      step.kind === "replace" ? variablesOf(step.right).filter((name) => !forced.has(name)) : [],
    );
    const reached: string[] = [];
    const flow = (sources: string[], targets: string[]): void => {
      const source = sources.find((name) => before.has(name)) ??
        targets.find((name) => before.has(name) && !cleared.has(name));
      if (source === undefined) return;
      for (const name of targets) causes.add(name, source, step), reached.push(name);
    };
    if (step.kind === "update") flow(variablesOf(step.value), [step.target.name]);
    if (step.kind === "replace") {
      for (const [left, right] of halves(step.left, step.right)) {
        flow(variablesOf(right), variablesOf(left));
      }
    }
    for (const name of reached) cleared.delete(name);
    const same = reached.every((name) => before.has(name)) && cleared.isDisjointFrom(before);
    return same ? before : before.difference(cleared).union(new Set(reached));
  };

  // points[b][i] is the division before step i of block b.
  const points: Names[][] = blocks.map(() => [forced]);
  const entry = entryOf(program);
  points[entry] = [new Set(causes.variables())];
  const order = reversePostorder(program);
  const stale = blocks.map(() => true);
  for (let again = true; again;) {
    again = false;
    for (const b of order) {
      if (!stale[b]) continue;
      stale[b] = false;
      let division = points[b][0];
      points[b] = [division, ...blocks[b].steps.map((step) => division = after(step, division))];
      for (const next of ends(blocks[b].jump)) {
        const [known] = points[next];
        if (known === division || division.isSubsetOf(known)) continue;
        points[next][0] = known.isSubsetOf(division) ? division : known.union(division);
        again = stale[next] = true;
      }
    }
  }
  return {
    dynamicAt: (block, step) => points[block][step] ?? forced,
    why: (name) => causes.why(name),
  };
}
