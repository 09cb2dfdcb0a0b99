import { isPair } from "../../kit/mod.ts";
import {
  type Constant,
  type Expression,
  halves,
  OPERATORS,
  type Pattern,
  type Step,
  truthValue,
  type Variable,
  variablesOf,
} from "../syntax/mod.ts";
import type { Assembler } from "./assembler.ts";

/** Returns code that stops the run, for this reason. */
export type Fail = (reason: string) => string;

/** Returns code that makes a pair. */
export type Cons = (hd: string, tl: string) => string;

/**
 * Writes the code that evaluates expressions and performs steps. Whatever can fail is written as
 * statements first, so the code that a method returns is pure and cannot fail.
 */
export class StepWriter {
  /** The `&&` or `||` whose right operand is being written, if any. */
  #logic?: string;

  constructor(
    readonly js: Assembler,
    readonly variable: (name: string) => string,
    readonly fail: Fail,
    readonly cons?: Cons,
  ) {}

  /** A local or a literal that holds the value. */
  value(e: Expression): string {
    if (e.kind === "constant") return this.js.constant(e.value);
    if (e.kind === "variable") return this.variable(e.name);
    const t = this.js.temporary();
    this.js.line(this.#operation(e, t));
    // Operands' locals are used again, or a wide expression would need more than a stack frame holds.
    this.js.release(t);
    return t;
  }

  /** A statement that leaves the result in the local `t`. */
  #operation(e: Exclude<Expression, Constant | Variable>, t: string): string {
    const meaning = OPERATORS[e.operator];
    if ("holds" in meaning) return `${t}=${truthValue(this.truth(e))};`;
    const a = this.value(e.kind === "unary" ? e.operand : e.left);
    const b = e.kind === "unary" ? "" : this.#right(e.operator, () => this.value(e.right));
    if (e.operator === "." && this.cons) return `${t}=${this.cons(a, b)};`;
    if ("value" in meaning) return `${t}=${meaning.value(a, b)};`;
    const why = this.#logic ? `, and both operands of ${this.#logic} are always evaluated` : "";
    const failure = this.fail(`${e.operator} needs ${meaning.needs}${why}`);
    return `if(!(${meaning.succeeds(a, b, t)}))${failure}`;
  }

  /** Writes a right operand. A failure in that of `&&` or `||` says that the left one is no guard. */
  #right(operator: string, write: () => string): string {
    const outer = this.#logic;
    if (operator === "&&" || operator === "||") this.#logic = operator;
    const code = write();
    this.#logic = outer;
    return code;
  }

  /** A JavaScript condition that holds if the expression is true. Logic then needs no values. */
  truth(e: Expression): string {
    if (e.kind === "unary" && e.operator === "!") return `!${this.truth(e.operand)}`;
    if (e.kind === "binary" && (e.operator === "&&" || e.operator === "||")) {
      const left = this.truth(e.left);
      return `(${left}${e.operator}${this.#right(e.operator, () => this.truth(e.right))})`;
    }
    if (e.kind === "binary" && e.operator === "=") {
      return this.#equal(this.value(e.left), e.right, e.left);
    }
    return `(${this.value(e)}!==null)`;
  }

  step(step: Step): void {
    if (step.kind === "assert") {
      this.js.line(`if(!${this.truth(step.test)})${this.fail("the assertion is false")}`);
    } else if (step.kind === "update") {
      const result = this.value({
        kind: "binary",
        operator: step.operator,
        left: step.target,
        right: step.value,
      });
      this.js.line(`${this.variable(step.target.name)}=${result};`);
    } else if (step.kind === "replace") this.replace(halves(step.left, step.right));
  }

  /** Replaces all these halves at once. Nothing changes before every check has passed. */
  replace(parts: readonly (readonly [left: Pattern, right: Pattern])[]): void {
    const assignments = new Map(
      variablesOf(...parts.map(([, right]) => right)).map((name) => [name, "null"]),
    );
    const match = (pattern: Pattern, value: string): void => {
      if (pattern.kind === "variable") {
        if (!assignments.has(pattern.name)) this.vacant(pattern.name);
        assignments.set(pattern.name, value[0] === "v" ? this.keep(value) : value);
      } else if (pattern.kind === "constant") {
        this.js.line(
          `if(!${this.#equal(value, pattern)})${
            this.fail("the value does not match the constant")
          }`,
        );
      } else {
        const failure = this.fail("the pattern needs a pair");
        this.js.line(`if(typeof ${value}!=="object"||${value}===null)${failure}`);
        match(pattern.left, this.keep(`(${value}).hd`));
        match(pattern.right, this.keep(`(${value}).tl`));
      }
    };
    for (const [left, right] of parts) match(left, this.value(right));
    this.js.line(
      [...assignments].map(([name, value]) => `${this.variable(name)}=${value};`).join(""),
    );
  }

  /** Checks that a variable may receive a value. */
  vacant(name: string): void {
    this.js.line(
      `if(${this.variable(name)}!==null)${this.fail(`${name} must be nil to receive a value`)}`,
    );
  }

  /** A local that holds the value of `code`. */
  keep(code: string): string {
    const t = this.js.temporary();
    this.js.line(`${t}=${code};`);
    return t;
  }

  #equal(a: string, right: Expression, left?: Expression): string {
    const b = this.value(right);
    const scalar = (e?: Expression): boolean => e?.kind === "constant" && !isPair(e.value);
    if (scalar(left) || scalar(right)) return `(${a}===${b})`;
    return OPERATORS["="].holds(a, b);
  }
}
