/** Finds the local variables that need no check, since they cannot end with a wrong value. */
import {
  type Expression,
  Matcher,
  mentions,
  type Step,
  type Variable,
  variablesOf,
} from "../mod.ts";
import type { Binding, Body, Statement } from "./tree.ts";

function isNeverNil(e: Expression): boolean {
  return e.kind === "constant"
    ? e.value !== null
    : e.kind === "binary" && "+-*/.".includes(e.operator);
}

/** Remembers when each variable was last written, as the steps of a lowering go by. */
export class Writes {
  #time = 0;
  /** When steps last went by unseen. */
  #unseen = 0;
  readonly #written = new Map<string, number>();
  /** The same for steps that may leave nil. */
  readonly #cleared = new Map<string, number>();

  now(): number {
    return ++this.#time;
  }

  note(step: Step): void {
    const isArithmetic = step.kind === "update" && step.operator !== "^";
    const parts = step.kind === "replace"
      ? [step.left, step.right]
      : step.kind === "update"
      ? [step.target]
      : [];
    for (const name of variablesOf(...parts)) {
      this.#written.set(name, this.#time);
      if (!isArithmetic) this.#cleared.set(name, this.#time);
    }
  }

  /** Any variable may have been written. */
  forget(): void {
    this.#unseen = this.#time;
  }

  /** Whether `^=` alone either clears the variable or fails, after the steps since a time. */
  ensures([entry, exit]: readonly Binding[], since: number): boolean {
    const untouched = (times: Map<string, number>, ...parts: Expression[]): boolean =>
      this.#unseen < since && variablesOf(...parts).every((name) => (times.get(name) ?? 0) < since);
    return isNeverNil(entry.value) && isNeverNil(exit.value) &&
        untouched(this.#cleared, entry.variable) ||
      new Matcher(true).expressions(entry.value, exit.value) &&
        untouched(this.#written, entry.variable, entry.value);
  }
}

/** What statements do to a variable: make it nil, leave it nil if it was, or neither. */
const CLEARS = 0, KEEPS = 1, FILLS = 2;

function effectOf(s: Statement, names: ReadonlySet<string>, backward: boolean): number {
  const effect = (body: Body): number => effectOfAll(body, names, backward);
  switch (s.kind) {
    case "replace": {
      const [to, from] = backward ? [s.right, s.left] : [s.left, s.right];
      return mentions(to, names) ? FILLS : mentions(from, names) ? CLEARS : KEEPS;
    }
    case "update":
      return mentions(s.target, names) ? FILLS : KEEPS;
    case "call":
      return s.args.some((arg) => arg.kind === "variable" && names.has(arg.name)) ? FILLS : KEEPS;
    case "if":
      return Math.max(effect(s.yes), effect(s.no));
    case "from": {
      const last = effect(s.forth);
      return last === KEEPS ? Math.max(last, effect(s.back)) : last;
    }
    case "local":
      return effect(s.body);
    case "match":
      return FILLS;
    default:
      return KEEPS;
  }
}

function effectOfAll(body: Body, names: ReadonlySet<string>, backward: boolean): number {
  for (const statement of backward ? body : body.toReversed()) {
    const effect = effectOf(statement, names, backward);
    if (effect !== KEEPS) return effect;
  }
  return KEEPS;
}

/** Whether a variable that is nil before these statements, or their inverse, is nil after them. */
export function staysNil({ name }: Variable, body: Body, backward: boolean): boolean {
  return effectOfAll(body, new Set([name]), backward) !== FILLS;
}
