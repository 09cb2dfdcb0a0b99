import type { Division, Names, Place } from "../../kit/mod.ts";
import {
  type Expression,
  Generator,
  type Link,
  mentions,
  type Program,
  residualExpression,
  type Staging,
  type Step,
} from "../mod.ts";
import type { BranchSite, Builder, BuilderSite, LiftSite } from "./builder.ts";
import { lifted, planStep } from "./plan.ts";

type Maker = keyof Builder["make"];

/** With more static variables than this, steps go without an origin: each would cost a copy of them all. */
const MOST_TRACED = 100;

/**
 * Generates a program's generating extension: static code runs natively, and dynamic code calls
 * the `Builder` (`m`) to append to the residual.
 */
export class Extension extends Generator {
  /** The id of the next lift; those below belong to blocks. */
  #nextSite: number;

  constructor(program: Program, readonly division: Division, statics: readonly string[]) {
    super(program, statics, (hd, tl) => `m.interner.pair(${hd},${tl})`);
    this.#nextSite = program.blocks.length;
  }

  /** What a search must know of the division. */
  staging(): Staging {
    const { program, division } = this;
    return {
      dynamicAt: (block) => division.dynamicAt(block, 0),
      plan(block, index) {
        const plan = planStep(program, division, block, index);
        // A step that changes the division counts as residual, so that no jump passes over it.
        const changes = plan.lifts.length > 0 || plan.receivers.length > 0;
        return changes || (plan.now && plan.later) ? { later: { kind: "skip" } } : plan;
      },
    };
  }

  protected override step(block: number, index: number): void {
    const { lifts, dynamic, now, later, receivers } = planStep(
      this.program,
      this.division,
      block,
      index,
    );
    this.#lift(lifts, block, this.program.blocks[block].steps[index].at);
    for (const name of receivers) this.writer.vacant(name);
    if (now) this.writer.step(now);
    if (now?.kind === "update" || now?.kind === "replace") this.js.line(`${this.#store}=null;`);
    if (later) this.#emit(later, dynamic);
  }

  protected override branch(block: number, jump: Link): void {
    const dynamic = this.#atJump(block);
    if (!mentions(jump.test!, dynamic)) return super.branch(block, jump);
    const resume = this.point(block, () => this.edge(block, jump.no));
    const site: BranchSite = {
      ...this.#site(block, jump.at),
      yes: this.#site(jump.yes),
      no: this.#site(jump.no),
      resume,
    };
    const test = this.#test(jump.test!, dynamic);
    const call = `m.branch(${this.js.constant(site)},${test},${this.#store})`;
    this.js.line(`if(${test}.kind!=="constant"){${this.#snapshot}${call}}`);
    this.fork(
      `${test}.kind==="constant"&&${test}.value===null`,
      () => this.goto(resume),
      () => this.edge(block, jump.yes),
    );
  }

  protected override join(block: number, from: Link, arm: boolean): void {
    const dynamic = this.division.dynamicAt(block, 0);
    if (!mentions(from.test!, dynamic)) return super.join(block, from, arm);
    const test = this.#test(from.test!, dynamic);
    const site = this.js.constant(this.#site(block, from.at));
    const isNew = `m.join(${site},${test},${arm},${this.#store})`;
    const wrong = this.stop(this.wrongArm(block, from, arm));
    this.js.line(`if(${test}.kind!=="constant"){${this.#snapshot}if(!${isNew})${this.stop()}}`);
    this.js.line(`else if(${test}.value${arm ? "===" : "!=="}null)${wrong}`);
  }

  protected override idleTest(block: number, index: number, link: Link): void {
    const dynamic = this.division.dynamicAt(block, index);
    if (!mentions(link.test!, dynamic)) return super.idleTest(block, index, link);
    const test = this.#test(link.test!, dynamic);
    const step = this.#call(
      "assertion",
      this.#call("evaluable", test),
      this.js.constant(link.at),
      this.#store,
    );
    this.js.line(`if(${this.#call("mayFail", test)}){${this.#snapshot}m.emit(${step})}`);
  }

  protected override cross(from: number, to: number): void {
    const { at } = this.program.blocks[to];
    this.#lift(lifted(this.names, this.#atJump(from), this.division.dynamicAt(to, 0), at), to, at);
  }

  protected override exit(block: number): void {
    const dynamic = this.#atJump(block), outputs = new Set(this.program.outputs);
    for (const name of this.names) {
      if (dynamic.has(name) || outputs.has(name)) continue;
      const dirty = this.stop(`${name} is not nil at the exit`);
      this.js.line(`if(${this.writer.variable(name)}!==null)${dirty}`);
    }
    this.js.line(this.js.shared("m.exit()") + this.stop());
  }

  /** The local that holds the interned static store, or nil once a static variable has changed. */
  get #store(): string {
    return this.js.slot(this.names.length);
  }

  get #snapshot(): string {
    return `if(${this.#store}===null){${this.js.shared("m.snapshot()")}}`;
  }

  #atJump(block: number): Names {
    return this.division.dynamicAt(block, this.program.blocks[block].steps.length);
  }

  #site(block: number, at?: Place): BuilderSite {
    const { label, at: own } = this.program.blocks[block];
    return { id: block, label, at: at ?? own };
  }

  #call(maker: Maker, ...args: string[]): string {
    return `m.make.${maker}(${args})`;
  }

  #lift(names: readonly string[], block: number, at?: Place): void {
    if (names.length === 0) return;
    const slots = names.map((name) => this.slotOf.get(name)!);
    const site: LiftSite = { ...this.#site(block, at), id: this.#nextSite++, names, slots };
    const fresh = this.js.temporary();
    this.js.line(
      `${this.js.shared(`${fresh}=m.lift(${this.js.constant(site)})`)}if(!${fresh})${this.stop()}`,
    );
  }

  #emit(step: Step, dynamic: Names): void {
    const { js } = this;
    const [before, origin] = this.names.length <= MOST_TRACED
      ? [this.#snapshot, this.#store]
      : ["", "undefined"];
    const emit = (make: Maker, ...args: string[]): string =>
      `${before}m.emit(${this.#call(make, ...args, js.constant(step.at), origin)});`;
    if (step.kind === "replace") {
      js.line(emit("replacement", js.constant(step.left), js.constant(step.right)));
    }
    if (step.kind === "update") {
      const value = this.#residual(step.value, dynamic, false);
      js.line(emit("update", js.constant(step.target), js.constant(step.operator), value));
    }
    if (step.kind === "assert") {
      const test = this.#test(step.test, dynamic);
      js.line(`if(${test}.kind!=="constant"){${emit("assertion", test)}}`);
      js.line(`else if(${test}.value===null)${this.stop("the assertion is false")}`);
    }
  }

  /** A local that holds the residual of a test. */
  #test(test: Expression, dynamic: Names): string {
    return this.writer.keep(this.#residual(test, dynamic, true));
  }

  /** Evaluates the static parts, and returns code that builds the residual expression. */
  #residual(e: Expression, dynamic: Names, onlyTruth: boolean): string {
    const { js, writer } = this;
    return residualExpression<string>(e, dynamic, onlyTruth, {
      finished: (e) => js.constant(e),
      value: (e) => this.#call("constant", writer.value(e)),
      choice: (test, yes, no) => `(${writer.truth(test)}?${yes()}:${no()})`,
      unary: (operator, operand) => this.#call("foldUnary", js.constant(operator), operand),
      binary: (operator, left, right) =>
        this.#call("foldBinary", js.constant(operator), left, right),
      logic: (operator, left, right) => this.#call("foldLogic", js.constant(operator), left, right),
    });
  }
}
