/** Reads a division: what is done now, what is left to the residual, and what must be lifted. */
import { type Division, type Place, VolteError } from "../../core/mod.ts";
import {
  declared,
  halves,
  mentions,
  pair,
  type Pattern,
  type Program,
  replacement,
  type Step,
  variablesOf,
} from "../arl/mod.ts";

export type Names = ReadonlySet<string>;

/** How one step is specialized. */
export interface Plan {
  /** The static variables that become dynamic first, with their values. */
  readonly lifts: readonly string[];
  /** The dynamic variables once that is done. */
  readonly dynamic: Names;
  /** The part that is done now. */
  readonly now?: Step;
  /** The part that goes into the residual. */
  readonly later?: Step;
  /** Static variables that receive a dynamic value, and so must be nil now. */
  readonly receivers: readonly string[];
}

export function checkDeclared(program: Program, name: string): void {
  const names = declared(program);
  if (names.includes(name)) return;
  throw new VolteError({
    message: `there is no variable ${name}`,
    hint: `Choose from ${names.join(", ")}.`,
  });
}

function incongruent(name: string, at?: Place): VolteError {
  return new VolteError({
    message: `the analysis calls ${name} static where it holds a dynamic value`,
    at,
  });
}

/** The variables that become dynamic from one division to the next. Only `cleared` ones may turn static. */
export function lifted(
  before: Names,
  after: Names,
  at?: Place,
  cleared: Names = new Set(),
): string[] {
  if (before === after) return [];
  for (const name of before) {
    if (!after.has(name) && !cleared.has(name)) throw incongruent(name, at);
  }
  return [...after.difference(before)].sort();
}

export function planStep(program: Program, division: Division, block: number, index: number): Plan {
  const step = program.blocks[block].steps[index];
  const before = division.dynamicAt(block, index), after = division.dynamicAt(block, index + 1);
  if (step.kind !== "replace") {
    const lifts = lifted(before, after, step.at);
    const part = step.kind === "assert" ? step.test : step.kind === "update" && step.target;
    const later = part && mentions(part, after);
    if (step.kind === "update" && !later && mentions(step.value, after)) {
      throw incongruent(step.target.name, step.at);
    }
    return { lifts, dynamic: after, receivers: [], [later ? "later" : "now"]: step };
  }
  const cleared = new Set(variablesOf(step.right));
  const targets = new Set(variablesOf(step.left));
  const lifts = lifted(before, after, step.at, cleared).filter((name) =>
    !cleared.has(name) && !targets.has(name)
  );
  const { now, later } = Object.groupBy(
    halves(step.left, step.right),
    ([left, right]) => mentions(right, before) || mentions(left, after) ? "later" : "now",
  );
  const joined = (parts?: [Pattern, Pattern][]): Step | undefined => {
    if (!parts) return undefined;
    if (!now || !later) return step;
    const side = (i: number): Pattern =>
      parts.map((part) => part[i]).reduceRight((tl, hd) => pair(hd, tl));
    return replacement(side(0), side(1), step.at);
  };
  const receivers: string[] = [];
  for (const [left, right] of later ?? []) {
    lifts.push(...variablesOf(right).filter((name) => !before.has(name)));
    for (const name of variablesOf(left)) {
      if (!after.has(name)) throw incongruent(name, step.at);
      if (!before.has(name) && !cleared.has(name)) receivers.push(name);
    }
  }
  const dynamic = lifts.length > 0 ? before.union(new Set(lifts)) : before;
  return { lifts: lifts.sort(), dynamic, now: joined(now), later: joined(later), receivers };
}
