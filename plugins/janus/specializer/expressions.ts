/**
 * Evaluates expressions, and fills what is known into the others. What fails counts as unknown, so
 * it stays in the residual and fails there, at the same moment.
 */
import {
  type Access,
  type Constant,
  type Declaration,
  type Expression,
  extentOf,
  type Initializer,
  type Integer,
  type IntegerType,
  LITERAL,
  literal,
  type Numbers,
  OPERATORS,
  type Reference,
  type Term,
} from "../mod.ts";
import type { Frame, Job } from "./job.ts";
import { type Content, knownCell, type Part, product, type Stack } from "./memory.ts";
import { compute } from "./source.ts";

/** A larger array is unknown from its start. */
const MOST_CELLS = 2 ** 20;

/** As much of a declared value as is known. */
export interface Declared {
  readonly sizes: readonly (number | undefined)[];
  readonly values?: readonly Content[];
}

/** The expressions of one frame. */
export class Evaluator {
  /** With `casts`, no table of constants is in scope. */
  constructor(readonly job: Job, readonly frame: Frame, readonly casts = false) {}

  #term(e: Expression, context: Numbers): Term {
    return this.job.source.term(e, context, this.frame.scope);
  }

  /** The value of an expression in a place that wants the type `context`, if it is known. */
  value(e: Expression, context: Numbers): Constant | undefined {
    return this.#value(this.#term(e, context));
  }

  #value(term: Term): Constant | undefined {
    switch (term.kind) {
      case "constant":
        return term.value;
      case "cell":
        return knownCell(this.#locate(term))?.value as Integer | undefined;
      case "apply": {
        const operands = term.operands.map((operand) => this.#value(operand)!);
        return operands.includes(undefined!) ? undefined : compute(term.operation, operands);
      }
      case "&&":
      case "||": {
        const left = this.#value(term.operands[0]);
        return left === (term.kind === "&&") ? this.#value(term.operands[1]) : left;
      }
    }
    const part = this.frame.parts.get(term.variable.name)!;
    if (term.variable.type !== "stack") return part.variable.sizes[part.indices.length];
    const stack = knownCell(part)?.value as Stack | undefined;
    if (stack === undefined) return undefined;
    return term.kind === "top" ? stack?.top : term.kind === "empty" ? !stack : stack?.size ?? 0;
  }

  locate(access: Access): Part {
    return this.#locate(this.job.source.reference(access, this.frame.scope));
  }

  #locate({ variable: { name }, indices: terms }: Reference): Part {
    const outer = this.frame.parts.get(name)!, { variable } = outer;
    if (terms.length === 0) return outer;
    const indices = [...outer.indices];
    for (const term of terms) {
      const index = this.#value(term), size = variable.sizes[indices.length] ?? Infinity;
      indices.push(typeof index === "number" && index >= 0 && index < size ? index : undefined);
    }
    return { variable, indices };
  }

  /** The truth of a test, if it is known. */
  truth(e: Expression): boolean | undefined {
    const value = this.value(e, this.#testContext);
    return value === undefined ? undefined : Boolean(value);
  }

  /** A test as the residual asks it. */
  test(e: Expression): Expression {
    return this.fill(e, this.#testContext);
  }

  get #testContext(): Numbers {
    return this.job.source.classic ? this.job.source.int : LITERAL;
  }

  /** A variable or a part of it as the residual names it. All that it may stand for is lifted. */
  access(access: Access): Access {
    const { job, frame } = this, reference = job.source.reference(access, frame.scope);
    const own = reference.indices.map(({ source }) => this.#index(source));
    job.liftAll(this.#locate(reference));
    const outer = job.writer.access(frame.parts.get(access.name)!, access.at);
    return { ...outer, indices: [...outer.indices, ...own] };
  }

  #index(e: Expression): Expression {
    const { source } = this.job, value = this.value(e, source.int);
    return value === undefined ? this.fill(e, source.int) : source.index(value as Integer);
  }

  /** An expression of the same type and value. If it is `loose`, an untyped literal will do. */
  fill(e: Expression, context: Numbers, loose = false): Expression {
    const { job } = this, term = this.#term(e, context), value = this.#value(term);
    if (typeof value === "boolean") return { kind: "boolean", value, at: e.at };
    if (value !== undefined) {
      const type = term.type as Numbers, operand = literal(value, e.at);
      if (type === context || (context === LITERAL && (loose || !(type.bits || type.prime)))) {
        return operand;
      }
      const name = type.name as IntegerType;
      return this.casts ? { kind: "cast", type: name, operand } : job.writer.constant(value, name);
    }
    switch (e.kind) {
      case "variable":
        return this.access(e);
      case "cast":
        return { ...e, operand: this.fill(e.operand, job.source.typing.numbers(e.type)) };
      case "unary":
        return { ...e, operand: this.fill(e.operand, context) };
      case "binary":
        return this.#binary(e, context);
      case "size":
      case "top":
      case "empty": {
        const part = this.frame.parts.get(e.name)!;
        job.liftAll(part);
        return { ...e, name: part.variable.name };
      }
      default:
        return e;
    }
  }

  #binary(e: Expression & { kind: "binary" }, context: Numbers): Expression {
    const { operator, left, right } = e;
    const kind = this.job.source.classic ? "arithmetic" : OPERATORS.get(operator)!.kind;
    if (kind === "shift") {
      return { ...e, left: this.fill(left, context), right: this.fill(right, LITERAL, true) };
    }
    const [a, b] = [left, right].map((side) => this.value(side, context));
    if (kind === "logic" && a === (operator === "&&")) return this.fill(right, context);
    if (kind === "logic" && b === (operator === "&&")) return this.fill(left, context);
    // A literal takes the type of the unknown value that it meets. A power would be unbounded first.
    const meets = (a === undefined || b === undefined) && operator !== "**" &&
      this.#term(left, context).type === this.#term(right, context).type;
    return { ...e, left: this.fill(left, context, meets), right: this.fill(right, context, meets) };
  }

  /** What a declaration gives its variable, or nothing if an array is too small. */
  declared(declaration: Declaration): Declared | undefined {
    const { type, value } = declaration, { source } = this.job;
    if (type === "stack") return { sizes: [], values: [null] };
    const extent = extentOf(declaration), numbers = source.typing.numbers(type);
    const sizes = declaration.sizes.map((e, i) => {
      const size = e ? this.value(e, source.int) : extent[i];
      return size === undefined ? undefined : Number(size);
    });
    if (sizes.some((size, i) => size! < Math.max(extent[i], 1))) return undefined;
    const count = product(sizes as number[]);
    if (!(count <= MOST_CELLS)) return { sizes: sizes.map((n) => n! < 2 ** 53 ? n : undefined) };
    this.job.charge(count >> 2);
    const values = new Array<Integer | undefined>(count).fill(0);
    const put = (part: Initializer, offset: number, depth: number): void => {
      if (part.kind !== "cells") values[offset] = this.value(part, numbers) as Integer | undefined;
      else part.items.forEach((item, i) => put(item, offset * sizes[depth]! + i, depth + 1));
    };
    if (value) put(value, 0, 0);
    return { sizes, values: values.includes(undefined) ? undefined : values as Integer[] };
  }

  /** A declaration as the residual has it, under this name. */
  declaration({ type, sizes, value, at }: Declaration, name: string): Declaration {
    if (type === "stack") return { type, name, sizes, at };
    const numbers = this.job.source.typing.numbers(type);
    const fill = (part: Initializer): Initializer =>
      part.kind === "cells" ? { ...part, items: part.items.map(fill) } : this.fill(part, numbers);
    const filled = sizes.map((size) => size && this.#index(size));
    return { type, name, sizes: filled, value: value && fill(value), at };
  }
}
