/** Puts steps and tests into a flowchart, with labels and places that tell what they stand for. */
import type { Place } from "../../kit/mod.ts";
import {
  type Expression,
  invertStep,
  pair,
  partsOf,
  replacement,
  type Step,
  type Variable,
  variable,
  variablesOf,
} from "../mod.ts";
import { add, connect, Flowchart, fork, opposite, type Port } from "./flowchart.ts";
import { Writes } from "./locals.ts";
import { PLUMBING, type Role, type Scope } from "./roles.ts";
import { Site } from "./site.ts";

function siteAt(
  at: Place | undefined,
  scope: Scope,
  role: Role,
  parts: Expression[],
): Site | undefined {
  return at && new Site(at, scope, scope.frame.backward, role, parts);
}

export class Layout {
  readonly chart = new Flowchart();
  readonly writes = new Writes();
  /** The variables of all steps and tests. */
  readonly used = new Set<string>();
  readonly #helpers = new Map<string, Variable>();

  constructor(readonly fresh: (wish: string) => string) {}

  /** One end of a new block, whose label ends in `word`. */
  open(end: Port["end"], scope: Scope, word: string, at?: Place): Port {
    const { procedure, backward } = scope.frame;
    const label = `${backward ? "un_" : ""}${procedure.name}${word && `_${word}`}`;
    return this.chart.open(end, label, siteAt(at, scope, PLUMBING, []));
  }

  /** Goes on in a new block, so that steps can still be added to the old one. */
  extend(port: Port, scope: Scope, word: string, at?: Place): Port {
    const next = this.open(port.end, scope, word, at);
    connect(port, opposite(next));
    return next;
  }

  /** Goes on with the inverse of the steps that `begin` adds. */
  mirror(port: Port, scope: Scope, at: Place | undefined, begin: (port: Port) => void): Port {
    const next = this.extend(port, scope, "", at);
    begin(opposite(next));
    return next;
  }

  step(port: Port, scope: Scope, step: Step, role: Role = PLUMBING): void {
    const parts = partsOf(step), own = port.end === "jump" ? step : invertStep(step);
    this.writes.note(step);
    for (const name of variablesOf(...parts)) this.used.add(name);
    add(port, { ...own, at: siteAt(step.at, scope, role, parts) });
  }

  /** Returns the true and the false arm, whose labels end in these words. */
  fork(
    port: Port,
    scope: Scope,
    { test, at }: { test: Expression; at?: Place },
    role: Role,
    words: readonly string[],
  ): Port[] {
    const arms = words.map((word) => this.open(port.end, scope, word, at));
    for (const name of variablesOf(test)) this.used.add(name);
    fork(port, test, siteAt(at, scope, role, [test]), arms.map(opposite));
    return arms;
  }

  /** The variable that serves another for some purpose, such as its stack. */
  helper(name: string, purpose: string): Variable {
    const make = (): Variable => variable(this.fresh(`${name}_${purpose}`));
    return this.#helpers.getOrInsertComputed(`${name} ${purpose}`, make);
  }

  /** The step that saves what an outer call of the same procedure keeps in a variable. */
  saving(own: Variable, at?: Place): Step {
    const stack = this.helper(own.name, "stack");
    return replacement(stack, pair(own, stack), at);
  }
}
