import type { Division, Names } from "../../kit/mod.ts";
import {
  declared,
  ends,
  entryOf,
  halves,
  type Program,
  reversePostorder,
  type Step,
  untilSettled,
  variablesOf,
} from "../mod.ts";
import { Causes } from "./causes.ts";

/** A set of variables as bits, since there is one for each program point. */
class Bits implements Names {
  constructor(readonly mask: bigint, readonly bits: ReadonlyMap<string, bigint>) {}

  has(name: string): boolean {
    return BigInt.asUintN(1, this.mask >> this.bits.get(name)!) === 1n;
  }

  /** This very set, if the mask is its own. */
  with(mask: bigint): Bits {
    return mask === this.mask ? this : new Bits(mask, this.bits);
  }
}

/** One division for each program point. A variable that a replacement clears is static again. */
export function pointwise(
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): Division {
  const { blocks } = program;
  const causes = new Causes(program, given, dynamic);
  const bits = new Map(declared(program).map((name, i) => [name, BigInt(i)]));
  const maskOf = (names: Iterable<string>): bigint =>
    Iterator.from(names).reduce((mask, name) => mask | 1n << bits.get(name)!, 0n);
  const forced = new Bits(maskOf(dynamic), bits);

  const after = (step: Step, before: Bits): Bits => {
    if (step.kind === "skip" || step.kind === "assert") return before;
    const kept = step.kind === "update"
      ? before
      : before.with(before.mask & ~maskOf(variablesOf(step.right)) | forced.mask);
    let { mask } = kept;
    for (
      const [left, right] of step.kind === "update"
        ? [[step.target, step.value]]
        : halves(step.left, step.right)
    ) {
      const targets = variablesOf(left);
      const source = variablesOf(right).find((name) => before.has(name)) ??
        targets.find((name) => kept.has(name));
      if (source === undefined) continue;
      // Static variables on the right are lifted for this step.
      for (const name of step.kind === "replace" ? variablesOf(left, right) : targets) {
        causes.add(name, source, step);
      }
      mask |= maskOf(targets);
    }
    return before.with(mask);
  };

  // points[b][i] is the division before step i of block b.
  const points = new Array<Bits[]>(blocks.length);
  points[entryOf(program)] = [forced.with(maskOf(causes.variables()))];
  untilSettled(reversePostorder(program), (b, changed) => {
    let division = points[b][0];
    points[b] = [division, ...blocks[b].steps.map((step) => division = after(step, division))];
    for (const next of ends(blocks[b].jump)) {
      const known: Bits | undefined = points[next]?.[0], mask = division.mask | (known?.mask ?? 0n);
      if (mask === known?.mask) continue;
      points[next] = [division.with(mask)];
      changed(next);
    }
  });
  return {
    // An exit that the entry does not reach is asked about too.
    dynamicAt: (block, step) => points[block]?.[step] ?? forced,
    why: (name) => causes.why(name),
  };
}
