/** Static expressions and steps on symbolic values. The operators are those of the engine. */
import { grouped, isPair, type Value } from "../../kit/mod.ts";
import {
  BINARY,
  binary,
  type BinaryOperator,
  type Expression,
  mayFail,
  type Pattern,
  type Step,
  TOTAL,
  UNARY,
  type UnaryOperator,
} from "../syntax/mod.ts";
import {
  contains,
  isStretch,
  isTooLarge,
  isUnknown,
  isUnknownName,
  isUnknownRule,
  MOST_PAIRS,
  sortOfName,
  type Unknown,
} from "./unknown.ts";

/** What must be known to go on. */
export type OpenQuestion =
  /** Whether an unknown name equals another, or an atom or a number. */
  | { readonly kind: "names"; readonly unknown: Unknown; readonly other: Value }
  /** Whether a stretch has more than one rule. It is `compared` if a test of two lists asks. */
  | { readonly kind: "stretch"; readonly unknown: Unknown; readonly compared?: boolean }
  /** Of which kind a rule is. */
  | { readonly kind: "rule"; readonly unknown: Unknown };

/** Why static code cannot go on: it needs an answer, it fails, or unknowns cannot follow it. */
export type Halt =
  | OpenQuestion
  | { readonly kind: "failure" }
  | { readonly kind: "unsupported"; readonly doing: string };

/** Two names that are known to differ. */
export type Inequality = readonly [Value, Value];

/** What is known of all unknowns. */
export interface Premises {
  /** No unknown name equals one of these. */
  readonly reserved?: readonly Value[];
  /** Whether an unknown rule may be an atom or a number. Otherwise it is a pair. */
  readonly bare?: boolean;
}

/** Once it has a `halt`, its results mean nothing and its store stays as it is. */
export class Evaluator {
  /** The static store. A step replaces the array, and never changes it. */
  values: readonly Value[] = [];
  unequal: readonly Inequality[] = [];
  halt?: Halt;

  constructor(readonly slotOf: ReadonlyMap<string, number>, readonly premises: Premises) {}

  value(e: Expression): Value {
    if (e.kind === "constant") return this.#limited(e.value);
    if (e.kind === "variable") return this.values[this.slotOf.get(e.name)!];
    if (e.kind === "unary") {
      const operand = this.value(e.operand);
      return this.canApply(e.operator, operand) ? this.#result(UNARY[e.operator](operand)) : null;
    }
    const left = this.value(e.left);
    const decided = e.operator === (left === null ? "&&" : "||");
    const right = decided ? this.checkFailure(e.right) : this.value(e.right);
    if (!this.canApply(e.operator, left, right)) return null;
    return this.#result(BINARY[e.operator](left, right));
  }

  /** A value for the residual. Each view writes an unknown rule in its own way, so it is asked for. */
  shown(e: Expression): Value {
    const value = this.value(e);
    if (this.premises.bare && isUnknownRule(value)) this.canApply("hd", value);
    return value;
  }

  /** Evaluates only so far as to see whether it fails, which spares questions. */
  checkFailure(e: Expression): null {
    if (e.kind === "constant" || e.kind === "variable" || !mayFail(e)) return null;
    if (!TOTAL.has(e.operator)) this.value(e);
    else if (e.kind === "unary") this.checkFailure(e.operand);
    else for (const side of [e.left, e.right]) this.checkFailure(side);
    return null;
  }

  /** Whether the operator's result is right whatever the unknowns stand for. If not, it halts. */
  canApply(operator: UnaryOperator | BinaryOperator, a: Value, b: Value = null): boolean {
    if (this.halt) return false;
    switch (operator) {
      case "!":
      case "&&":
      case "||":
      case ".":
        break;
      case "hd":
      case "tl":
        if (isUnknownRule(a)) this.halt = { kind: "rule", unknown: a as Unknown };
        else if (isPair(a) && isStretch(a.hd)) {
          this.halt = { kind: "stretch", unknown: a.hd as Unknown };
        }
        break;
      case "=":
      case "^": {
        const same = this.#compare(a, b);
        if (typeof same !== "boolean") this.halt = same;
        break;
      }
      default: {
        // The others take numbers, and so fail on any pair, whatever it holds.
        const unknown = isUnknown(a) ? a : b;
        if (isUnknown(unknown)) this.halt = this.#arithmeticOn(unknown);
      }
    }
    return !this.halt;
  }

  step(step: Step): void {
    if (step.kind === "skip") return;
    if (step.kind === "assert") return this.require(this.value(step.test) !== null);
    const values = [...this.values];
    if (step.kind === "update") {
      const result = this.value(binary(step.operator, step.target, step.value));
      values[this.slotOf.get(step.target.name)!] = this.#limited(result);
    } else {
      this.#clear(step.right, values);
      this.#match(step.left, this.value(step.right), values);
    }
    if (!this.halt) this.values = values;
  }

  /** Fails unless the condition holds. */
  require(condition: boolean): void {
    if (!condition) this.halt ??= { kind: "failure" };
  }

  #arithmeticOn(unknown: Unknown): Halt {
    const isName = isUnknownName(unknown), sort = isName && sortOfName(unknown);
    if (!isName && this.premises.bare) return { kind: "rule", unknown };
    const operand = sort ? `an unknown ${sort} of the program` : "a state or a symbol";
    return { kind: "unsupported", doing: `does arithmetic on ${operand} here` };
  }

  #clear(pattern: Pattern, values: Value[]): void {
    if (pattern.kind === "variable") values[this.slotOf.get(pattern.name)!] = null;
    if (pattern.kind !== "binary") return;
    this.#clear(pattern.left, values);
    this.#clear(pattern.right, values);
  }

  #match(pattern: Pattern, value: Value, values: Value[]): void {
    if (pattern.kind === "variable") {
      const slot = this.slotOf.get(pattern.name)!;
      this.require(values[slot] === null);
      values[slot] = this.#limited(value);
    } else if (pattern.kind === "constant") {
      const constant = this.value(pattern);
      if (this.canApply("=", value, constant)) this.require(BINARY["="](value, constant) !== null);
    } else if (this.canApply("hd", value)) {
      if (!isPair(value)) return this.require(false);
      this.#match(pattern.left, value.hd, values);
      this.#match(pattern.right, value.tl, values);
    }
  }

  /** True if the two are surely equal, false if they surely differ, and otherwise what to ask. */
  #compare(a: Value, b: Value): boolean | OpenQuestion {
    if (a === b) return true;
    if (isPair(a) && isPair(b)) {
      const stretch = a.hd === b.hd ? undefined : [a.hd, b.hd].find(isStretch);
      if (stretch) {
        const compared = contains(a, isStretch) && contains(b, isStretch);
        return { kind: "stretch", unknown: stretch as Unknown, compared };
      }
      const heads = this.#compare(a.hd, b.hd), tails = heads && this.#compare(a.tl, b.tl);
      return tails === false || heads === true ? tails : heads;
    }
    if (!isUnknown(a)) return isUnknown(b) && this.#compare(b, a);
    const { bare = false, reserved } = this.premises, compound = isPair(b) || isUnknownRule(b);
    if (b === null) return false;
    if (!isUnknownName(a)) return (bare || compound) && { kind: "rule", unknown: a };
    if (compound) return bare && !isPair(b) && this.#compare(b, a);
    const own = sortOfName(a), other = sortOfName(b);
    const differ = own && other && own !== other || reserved?.includes(b) ||
      this.unequal.some(([x, y]) => x === a && y === b || x === b && y === a);
    return !differ && { kind: "names", unknown: a, other: b };
  }

  #result(value: Value | undefined): Value {
    this.require(value !== undefined);
    return value ?? null;
  }

  #limited(value: Value): Value {
    if (!isTooLarge(value)) return value;
    const doing = `makes a static value of over ${grouped(MOST_PAIRS)} pairs here`;
    this.halt ??= { kind: "unsupported", doing };
    return null;
  }
}
