/** Which procedure calls which. */
import type { Resolved } from "./resolve.ts";

type Procedures = ReadonlyMap<string, Resolved>;

/**
 * Groups the procedures that these reach, so that those of a group can all call each other. A group
 * comes after all that it calls. This is Tarjan's method, without recursion.
 */
export function groupsFrom(roots: Iterable<Resolved>, procedures: Procedures): Resolved[][] {
  const groups: Resolved[][] = [], open: Resolved[] = [];
  /** The lowest index in `open` that a procedure is known to reach. */
  const lowest = new Map<Resolved, number>();
  const path: { procedure: Resolved; index: number; next: number }[] = [];
  const enter = (procedure: Resolved): void => {
    lowest.set(procedure, open.length);
    path.push({ procedure, index: open.push(procedure) - 1, next: 0 });
  };
  for (const root of roots) {
    if (!lowest.has(root)) enter(root);
    for (let top; (top = path.at(-1));) {
      const { procedure, index } = top, call = procedure.calls[top.next];
      const callee = call && procedures.get(call.name);
      if (callee && !lowest.has(callee)) enter(callee);
      else if (call) {
        if (callee) lowest.set(procedure, Math.min(lowest.get(procedure)!, lowest.get(callee)!));
        top.next++;
      } else {
        path.pop();
        if (lowest.get(procedure) !== index) continue;
        groups.push(open.splice(index));
        for (const member of groups.at(-1)!) lowest.set(member, Infinity);
      }
    }
  }
  return groups;
}

export function isRecursive([first, second]: readonly Resolved[]): boolean {
  return second !== undefined || first.calls.some(({ name }) => name === first.name);
}

/** A lowering may be this large, and so many times the size of its source besides. */
const FREE = 10_000, GROWTH = 10;
/** A procedure of this size is no larger than the steps that would call it. */
const SMALL = 20;

/**
 * The procedures whose statements stand in place of each call. These are all that are not
 * recursive, unless the program would blow up. Then they are the small ones, and those with one call.
 */
export function inlined(groups: readonly Resolved[][]): ReadonlySet<string> {
  const all = groups.flat(), uses = Map.groupBy(all.flatMap((p) => p.calls), ({ name }) => name);
  const choose = (most: number): [chosen: Set<string>, total: number] => {
    const sizes = new Map<string, number>();
    let total = 0;
    for (const group of groups) {
      for (const { name, calls, size: own } of group) {
        const size = calls.reduce((sum, call) => sum + (sizes.get(call.name) ?? 0), own);
        const isInlined = !isRecursive(group) &&
          (size <= most || (uses.get(name)?.length ?? 0) < 2);
        if (isInlined) sizes.set(name, size);
        if (!isInlined || name === "main") total += size;
      }
    }
    return [new Set(sizes.keys()), total];
  };
  const [chosen, total] = choose(Infinity);
  const room = all.reduce((sum, { size }) => sum + GROWTH * size, FREE);
  return total <= room ? chosen : choose(SMALL)[0];
}
