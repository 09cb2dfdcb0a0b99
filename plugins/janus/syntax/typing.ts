/**
 * Gives expressions their types. A literal, `size` and `~` take the type that their place wants: that
 * of the updated variable, say. In a test they are unbounded until they meet a typed value.
 */
import { counted, type Fault, type Place, VolteError } from "../../kit/mod.ts";
import { arithmetic } from "./arithmetic.ts";
import { LITERAL, type Numbers, numbersIn, WORD } from "./numbers.ts";
import {
  type Constant,
  conversion,
  evaluate,
  NOT,
  type Operation,
  operation,
  OPERATORS,
  type Type,
} from "./operators.ts";
import { printExpression } from "./print.ts";
import { type Survey, surveyOf } from "./survey.ts";
import type { Scope } from "./traverse.ts";
import {
  type Access,
  binary,
  type Declaration,
  type Expression,
  type IntegerType,
  literal,
  type Program,
} from "./tree.ts";

/** A variable or a part of one. With fewer `indices` than dimensions, it is an array. */
export interface Reference {
  /** The variable. */
  readonly variable: Declaration;
  /** Each is a `LITERAL`. */
  readonly indices: readonly Term[];
  /** As it was written. */
  readonly source: Access;
}

/**
 * An expression with its type, its variables looked up, each conversion spelled out, and constants
 * folded. `&&` and `||` look at their second operand only if they must.
 */
export type Term =
  & { readonly type: Type; readonly source: Expression }
  & (
    | { readonly kind: "constant"; readonly value: Constant }
    | { readonly kind: "cell" } & Reference
    | { readonly kind: "size" | "top" | "empty"; readonly variable: Declaration }
    | { readonly kind: "apply"; readonly operation: Operation; readonly operands: readonly Term[] }
    | { readonly kind: "&&" | "||"; readonly operands: readonly Term[] }
  );

/** Throws the fault of a program that is not well formed. */
export function refuse(message: string, at?: Place, hint?: string): never {
  throw new VolteError({ message, at, hint });
}

/** What a variable or a part of it is, in words: "u8", "a stack", "an array of int". */
export function describe({ type, sizes }: Declaration, indices = 0): string {
  const rank = sizes.length - indices;
  if (rank === 0) return type === "stack" ? "a stack" : type;
  return `an array of ${type}${rank > 1 ? ` with ${rank} dimensions` : ""}`;
}

const nameOf = (type: Type): string => type === "truth" ? "a truth value" : type.name;

/** Huge numbers are not folded, but left to a run and its limits. */
const HUGE = new RangeError("a huge number");
const FOLDING = arithmetic(() => {
  throw HUGE;
});

/** The types of one program. Its methods throw a `VolteError` at what is not well formed. */
export class Typing {
  /** The facts of the whole program. */
  readonly survey: Survey;
  /** What a type's name means. */
  readonly numbers: (type: IntegerType) => Numbers;
  readonly #int: Numbers;
  readonly #operations = new Map<string, Operation>();

  /** `note` hears of what is well formed but may not be meant. */
  constructor(readonly program: Program, readonly note: (fault: Fault) => void = () => {}) {
    this.survey = surveyOf(program);
    this.numbers = numbersIn(program);
    this.#int = this.numbers("int");
  }

  /** The type of a variable, of its cells or of its items. A stack of several types has `LITERAL`. */
  typeOf(declared: Declaration): Numbers {
    if (declared.type !== "stack") return this.numbers(declared.type);
    const [only, ...more] = this.survey.held(declared);
    return more.length > 0 ? LITERAL : this.numbers(only);
  }

  /** A test or an assertion. A classic one holds unless it is 0. */
  test(e: Expression, scope: Scope): Term {
    if (this.#int !== WORD) return this.#truth(e, LITERAL, scope);
    const operands = [this.term(e, WORD, scope), this.term(literal(0), WORD, scope)];
    return this.#apply(this.#operation("!=", LITERAL), operands, e);
  }

  /** An expression that must have this type. Any integer will do as a `LITERAL`. */
  value(e: Expression, type: Numbers, scope: Scope): Term {
    const term = this.#integer(e, type, scope);
    if (term.type === type || type === LITERAL) return this.#convert(term, type);
    const message = `${this.#quote(e)} is ${nameOf(term.type)}, but ${type.name} is needed here`;
    return refuse(message, e.at, `Convert it with (${type.name}).`);
  }

  /** An index or a size. */
  index(e: Expression, scope: Scope): Term {
    return this.#convert(this.#integer(e, this.#int, scope), LITERAL);
  }

  /** The declaration of a name. */
  lookUp(name: string, at: Place | undefined, scope: Scope): Declaration {
    return scope.get(name) ?? refuse(`${name} is not declared`, at);
  }

  /** A variable or a part of one. A classic variable is also an array whose first cell it is. */
  reference(source: Access, scope: Scope): Reference {
    const { name, at } = source, variable = this.lookUp(name, at, scope);
    let indices = source.indices.map((index) => this.index(index, scope));
    const rank = variable.sizes.length, [first] = indices;
    if (this.#int === WORD && indices.length + rank === 1) {
      if (!first) indices = [this.index(literal(0, at), scope)];
      else if (first.kind === "constant" && first.value === 0) indices = [];
    }
    if (indices.length > rank) {
      const takes = rank === 0 ? "no index" : counted(rank, "index").replace("xs", "ces");
      refuse(`${name} is ${describe(variable)}, so it takes ${takes}`, at);
    }
    return { variable, indices, source };
  }

  /** A variable or a cell that holds one integer. */
  cell(source: Access, scope: Scope): Term & Reference {
    const reference = this.reference(source, scope), { variable, indices } = reference;
    if (variable.type === "stack" || indices.length < variable.sizes.length) {
      const what = describe(variable, indices.length);
      refuse(`${this.#quote(source)} is ${what}, but a number is needed here`, source.at);
    }
    return { kind: "cell", type: this.typeOf(variable), ...reference };
  }

  /** The declaration of a stack. */
  stack(name: string, at: Place | undefined, scope: Scope): Declaration {
    const variable = this.lookUp(name, at, scope);
    if (variable.type === "stack") return variable;
    return refuse(`${name} is ${describe(variable)}, but a stack is needed here`, at);
  }

  /** Any expression, in a place that wants the type `context`. */
  term(source: Expression, context: Numbers, scope: Scope): Term {
    switch (source.kind) {
      case "number":
      case "boolean": {
        const { kind, value } = source, type = kind === "number" ? LITERAL : "truth";
        const term: Term = { kind: "constant", type, value, source };
        return kind === "number" ? this.#convert(term, context) : term;
      }
      case "nil":
        return refuse("nil is only the value of a stack", source.at, "Ask with empty(s).");
      case "variable":
        return this.cell(source, scope);
      case "cast": {
        const type = this.numbers(source.type);
        return {
          ...this.#convert(this.#integer(source.operand, type, scope), type),
          source,
        } as Term;
      }
      case "unary":
        return this.#unary(source, context, scope);
      case "binary":
        return this.#binary(source, context, scope);
      default:
        return this.#query(source, context, scope);
    }
  }

  #quote(e: Expression): string {
    const text = printExpression(e, this.program.dialect);
    return text.length > 40 ? `${text.slice(0, 40)}…` : text;
  }

  #integer(e: Expression, context: Numbers, scope: Scope): Term & { type: Numbers } {
    const term = this.term(e, context, scope);
    if (term.type !== "truth") return term as Term & { type: Numbers };
    return refuse(`${this.#quote(e)} is a truth value, but a number is needed here`, e.at);
  }

  #truth(e: Expression, context: Numbers, scope: Scope): Term {
    const term = this.term(e, context, scope);
    if (term.type === "truth") return term;
    const message = `${this.#quote(e)} is a number, but a truth value is needed here`;
    return refuse(message, e.at, "Compare it, as in x != 0.");
  }

  #query(source: Expression & { name: string }, context: Numbers, scope: Scope): Term {
    const { kind, name, at } = source;
    if (kind === "size") {
      const variable = this.lookUp(name, at, scope);
      if (variable.type !== "stack" && variable.sizes.length === 0) {
        refuse(`${name} is ${variable.type}, but size needs an array or a stack`, at);
      }
      return this.#convert({ kind, type: LITERAL, variable, source }, context);
    }
    const variable = this.stack(name, at, scope), type = this.typeOf(variable);
    if (kind === "empty") return { kind, type: "truth", variable, source };
    if (type !== LITERAL) return { kind: "top", type, variable, source };
    const held = this.survey.held(variable).join(" and ");
    return refuse(`top(${name}) has no one type, since ${name} holds ${held}`, at, "Use pop.");
  }

  #unary(source: Expression & { kind: "unary" }, context: Numbers, scope: Scope): Term {
    const { operator, operand, at } = source;
    if (operator === "!") return this.#apply(NOT, [this.#truth(operand, context, scope)], source);
    if (operator === "-") return this.term(binary("-", literal(0, at), operand, at), WORD, scope);
    const ones = this.term(literal(-1, at), context, scope);
    const inner = this.#convert(this.#integer(operand, context, scope), context);
    return this.#apply(this.#operation("-", context), [ones, inner], source);
  }

  #binary(source: Expression & { kind: "binary" }, context: Numbers, scope: Scope): Term {
    const { operator, at } = source, { kind, rank } = OPERATORS.get(operator)!;
    const { dialect } = this.program, classic = dialect === "classic";
    if (!rank[dialect]) refuse(`the ${dialect} dialect has no operator ${operator}`, at);
    if (kind === "logic" && !classic) {
      const operands = [source.left, source.right].map((e) => this.#truth(e, context, scope));
      return { kind: operator as "&&" | "||", type: "truth", operands, source };
    }
    const left = this.#integer(source.left, context, scope);
    if (kind === "shift" && !classic) {
      const count = this.value(source.right, LITERAL, scope);
      return this.#apply(this.#operation(operator, left.type), [left, count], source);
    }
    const right = this.#integer(source.right, context, scope);
    const type = left.type === LITERAL ? right.type : left.type;
    if (right.type !== type && right.type !== LITERAL) {
      const message = `${operator} needs two numbers of one type, not ${type.name} and ` +
        right.type.name;
      refuse(message, at, "Convert one with a cast, such as (int) x.");
    }
    // Where int is modular, a literal in a test is not reduced before it meets an int.
    const modular = type === this.#int && (type.bits || (type.prime && operator !== "/"));
    const on = modular && left.type !== right.type ? LITERAL : type;
    const operands = [left, right].map((term) => this.#convert(term, on));
    const result = this.#apply(this.#operation(operator, on), operands, source);
    return result.type === "truth" ? result : this.#convert(result, type);
  }

  #operation(symbol: string, on: Numbers, into?: Numbers): Operation {
    const key = `${on.name} ${symbol} ${into?.name}`;
    if (!this.#operations.has(key)) {
      this.#operations.set(key, into ? conversion(on, into) : operation(symbol, on));
    }
    return this.#operations.get(key)!;
  }

  #convert(term: Term, type: Numbers): Term {
    if (term.type === type) return term;
    const { source } = term, { bits } = type;
    const result = this.#apply(this.#operation("as", term.type as Numbers, type), [term], source);
    if (source.kind === "number" && result.kind === "constant" && bits && type !== this.#int) {
      if (source.value >= 2 ** bits || source.value < -(2 ** (bits - 1))) {
        const message = `this number does not fit into ${type.name}, and counts as ${result.value}`;
        this.note({ message, at: source.at });
      }
    }
    return result;
  }

  #apply(operation: Operation, operands: readonly Term[], source: Expression): Term {
    const { type, refusal } = operation, last = operands.at(-1)!;
    const known = operands.every(({ kind }) => kind === "constant");
    if (last.kind === "constant" && (known || refusal)) {
      try {
        const values = operands.map((term) => term.kind === "constant" ? term.value : 0);
        const value = evaluate(operation, values, FOLDING);
        if (value === undefined) {
          const cause = refusal!.message.replace("{0}", `${last.value}`);
          this.note({ message: `this fails whenever it is reached: ${cause}`, at: source.at });
        } else if (known) return { kind: "constant", type, value, source };
      } catch (error) {
        if (error !== HUGE) throw error;
      }
    }
    return { kind: "apply", type, operation, operands, source };
  }
}
