/** Reads a division: what is done now, what is left to the residual, and what must be lifted. */
import { type Division, type Names, type Place, VolteError } from "../../kit/mod.ts";
import {
  declared,
  ends,
  entryOf,
  halves,
  mentions,
  pair,
  partsOf,
  type Pattern,
  type Program,
  replacement,
  reversePostorder,
  type Step,
  variablesOf,
} from "../mod.ts";

/** How one step is specialized. */
export interface Plan {
  /** The static variables that become dynamic first, with their values. */
  readonly lifts: readonly string[];
  /** The variables that are dynamic in `later`. */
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

/** Those of `names` that become dynamic from one division to the next. None may turn static. */
export function lifted(
  names: readonly string[],
  before: Names,
  after: Names,
  at?: Place,
): string[] {
  if (before === after) return [];
  const lost = names.find((name) => before.has(name) && !after.has(name));
  if (lost !== undefined) throw incongruent(lost, at);
  // Sorted, so that the order of declarations does not show in the residual.
  return names.filter((name) => after.has(name) && !before.has(name)).sort();
}

export function planStep(program: Program, division: Division, block: number, index: number): Plan {
  const step = program.blocks[block].steps[index];
  const before = division.dynamicAt(block, index), after = division.dynamicAt(block, index + 1);
  if (step.kind !== "replace") {
    const part = step.kind === "assert" ? step.test : step.kind === "update" && step.target;
    const later = part && mentions(part, after) ? step : undefined;
    if (step.kind === "update" && !later && mentions(step.value, after)) {
      throw incongruent(step.target.name, step.at);
    }
    const lifts = step.kind === "update" ? lifted([step.target.name], before, after, step.at) : [];
    return { lifts, dynamic: after, now: later ? undefined : step, later, receivers: [] };
  }
  const cleared = new Set(variablesOf(step.right));
  lifted(variablesOf(step.left).filter((name) => !cleared.has(name)), before, after, step.at);
  const now: [Pattern, Pattern][] = [], later: [Pattern, Pattern][] = [];
  const lifts: string[] = [], receivers: string[] = [];
  for (const [left, right] of halves(step.left, step.right)) {
    const isDynamic = mentions(right, before) || mentions(left, after);
    (isDynamic ? later : now).push([left, right]);
    if (!isDynamic) continue;
    lifts.push(...variablesOf(right).filter((name) => !before.has(name)));
    for (const name of variablesOf(left)) {
      if (!after.has(name)) throw incongruent(name, step.at);
      if (!before.has(name) && !cleared.has(name)) receivers.push(name);
    }
  }
  const joined = (parts: [Pattern, Pattern][]): Step | undefined => {
    if (parts.length === 0 || now.length === 0 || later.length === 0) {
      return parts.length > 0 ? step : undefined;
    }
    const side = (i: number): Pattern =>
      parts.map((part) => part[i]).reduceRight((tl, hd) => pair(hd, tl));
    return replacement(side(0), side(1), step.at);
  };
  return { lifts, dynamic: { has: () => true }, now: joined(now), later: joined(later), receivers };
}

/** The variables that are static at some point, and those that are dynamic at some point. */
export function occurrences(
  program: Program,
  division: Division,
): { statics: Names; dynamics: Names } {
  const statics = new Set<string>(), dynamics = new Set<string>(), all = declared(program);
  const note = (names: readonly string[], dynamic: Names): void => {
    for (const name of names) (dynamic.has(name) ? dynamics : statics).add(name);
  };
  note(all, division.dynamicAt(entryOf(program), 0));
  reversePostorder(program).forEach((b) => {
    const { steps, jump } = program.blocks[b];
    steps.forEach((step, i) => {
      const after = division.dynamicAt(b, i + 1);
      if (after !== division.dynamicAt(b, i)) note(variablesOf(...partsOf(step)), after);
      // A variable that one replacement lifts and clears is dynamic in no division.
      if (step.kind === "replace") {
        for (const name of planStep(program, division, b, i).lifts) dynamics.add(name);
      }
    });
    for (const to of ends(jump)) {
      if (division.dynamicAt(to, 0) !== division.dynamicAt(b, steps.length)) {
        note(all, division.dynamicAt(to, 0));
      }
    }
  });
  return { statics, dynamics };
}
