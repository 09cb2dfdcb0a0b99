/** What the writers of statements and of calls share while they write one function. */
import type { Place } from "../../kit/mod.ts";
import type { Declaration, Procedure, Sharing, Typing } from "../syntax/mod.ts";
import type { Code } from "./code.ts";
import { ExpressionWriter } from "./expressions.ts";
import type { Routine, Routines } from "./groups.ts";
import type { Binding, Line, Tables } from "./tables.ts";

/** What holds for the whole program. */
export class Plan {
  readonly sharing: Sharing;
  /** How many variables carry results from a function to its caller. */
  results = 0;

  constructor(
    readonly typing: Typing,
    readonly routines: Routines,
    readonly tables: Tables,
    readonly tracing: boolean,
  ) {
    this.sharing = typing.survey.sharing();
  }

  overlap(a: Declaration, b: Declaration): boolean {
    return a === b || (this.sharing.get(a)?.has(b) ?? false);
  }

  /** A parameter is copied in and out, unless a change under one name must show under another. */
  isBoxed(declared: Declaration): boolean {
    const { written } = this.typing.survey, others = [...this.sharing.get(declared)?.keys() ?? []];
    return declared.sizes.length === 0 &&
      others.some((other) => written.has(declared) || written.has(other));
  }

  /** The slots of a procedure's parameters that are copied out. */
  outputs({ parameters }: Procedure): number[] {
    const slots: number[] = [];
    let slot = 0;
    for (const own of parameters) {
      const width = widthOf(own.sizes.length, this.isBoxed(own));
      if (width === 1 && this.typing.survey.written.has(own)) slots.push(slot);
      slot += width;
    }
    this.results = Math.max(this.results, slots.length);
    return slots;
  }
}

function widthOf(rank: number, boxed: boolean): number {
  return rank > 0 || boxed ? 2 + rank : 1;
}

/** The variables that can be seen, and their slots. */
export class Variables {
  readonly scope = new Map<string, Declaration>();
  readonly #bindings = new Map<Declaration, Binding>();
  last?: Binding;

  /** Those of an inlined procedure lie above its caller's, from `base` on. */
  constructor(readonly plan: Plan, readonly base = 0) {}

  /** The first free slot. */
  get top(): number {
    return this.last ? this.last.slot + widthOf(this.last.rank, this.last.boxed) : this.base;
  }

  of = (declared: Declaration): Binding => this.#bindings.get(declared)!;

  /** `known` is given for a variable that is made here, and has those sizes that are constant. */
  bind(declared: Declaration, known?: readonly (number | null)[]): Binding {
    const slot = this.top, { plan } = this;
    this.last = {
      declared,
      type: plan.typing.typeOf(declared),
      slot,
      rank: declared.sizes.length,
      boxed: !known && plan.isBoxed(declared),
      isStack: declared.type === "stack",
      offset: known ? "0" : `v${slot + 1}`,
      sizes: declared.sizes.map((_, i) => `${known?.[i] ?? `v${slot + 2 + i}`}`),
      outer: this.last,
    };
    plan.tables.names.add(declared.name);
    this.scope.set(declared.name, declared);
    this.#bindings.set(declared, this.last);
    return this.last;
  }

  unbind(): void {
    this.scope.delete(this.last!.declared.name);
    this.last = this.last!.outer;
  }
}

/** The state of writing one routine. */
export class Context {
  readonly expressions: ExpressionWriter;
  readonly typing: Typing;
  readonly scope: ReadonlyMap<string, Declaration>;
  /** The site of the line that is being written. */
  site = 0;

  constructor(
    readonly plan: Plan,
    readonly js: Code,
    readonly routine: Routine,
    readonly variables: Variables,
    /** The site of the call, if the routine is inlined. */
    readonly via?: number,
  ) {
    this.expressions = new ExpressionWriter(js, plan.tables, variables.of);
    this.typing = plan.typing;
    this.scope = variables.scope;
  }

  get classic(): boolean {
    return this.typing.program.dialect === "classic";
  }

  /** Starts a line that takes `steps`. */
  begin(line: Line, steps = 1): void {
    const { js, routine: { procedure, backward }, plan: { tables } } = this;
    js.release();
    js.pending += steps;
    this.expressions.reads = [];
    const before = this.variables.last;
    this.site = tables.sites.push({ ...line, procedure, backward, before, via: this.via }) - 1;
    js.line(`c=${this.site};`);
    tables.pending.push(js.pending);
  }

  /** Takes the pending steps from the fuel. The rest of the line is a site of its own. */
  settle(looking: boolean): void {
    const { js, plan: { tables } } = this;
    this.site = tables.sites.push(tables.sites[this.site]) - 1;
    tables.pending.push(0);
    js.line(`c=${this.site};`);
    js.flush(looking);
  }

  /** Tells a tracer that the line is done. A test gives its result. */
  end(result?: string): void {
    const { variables, plan } = this;
    if (!plan.tracing) return;
    plan.tables.sites[this.site].after = variables.last;
    this.js.line(`trace(c,f,${this.slots(variables.top)},${result ?? ""});`);
  }

  /** Code for the list of the first slots. */
  slots(count: number): string {
    return this.classic ? "globals()" : `[${Array.from({ length: count }, (_, i) => `v${i}`)}]`;
  }

  failIf(test: string, message: string, at: Place | undefined, ...values: string[]): void {
    this.js.line(`if(${test})${this.plan.tables.fail(message, at, ...values)}`);
  }
}
