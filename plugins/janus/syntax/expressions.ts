/** Reads names, expressions and declarations. */
import { STATEMENT_WORDS } from "../../statements/mod.ts";
import { INTEGER_TYPES } from "./numbers.ts";
import { OPERATORS } from "./operators.ts";
import type { Tokens } from "./tokens.ts";
import {
  type Access,
  binary,
  type Declaration,
  type Dialect,
  type Expression,
  type Initializer,
  type IntegerType,
  literal,
} from "./tree.ts";

/** The words that cannot be names, in each dialect. */
export const KEYWORDS: Readonly<Record<Dialect, ReadonlySet<string>>> = {
  current: new Set([
    ...STATEMENT_WORDS,
    ...INTEGER_TYPES,
    ..."ancilla assert bool by constant empty error external false iterate nil pop".split(" "),
    ..."print printf push show size skip stack to top true".split(" "),
  ]),
  classic: new Set([
    ...STATEMENT_WORDS.filter((word) => !word.endsWith("local")),
    ...["error", "read", "write"],
  ]),
};

const OPERATOR = /\*[*/]|<<|>>|[<>!=]=|&&|\|\||[-+*/%<>=&|^]/y;

export class ExpressionParser {
  /** How deep the parser is, and how tall the last expression was. */
  #depth = 0;
  #height = 0;

  constructor(readonly tokens: Tokens, readonly dialect: Dialect) {}

  name(what: string): string {
    const { tokens } = this, word = tokens.peekWord();
    if (!word) tokens.expected(what);
    if (KEYWORDS[this.dialect].has(word)) tokens.expected(what, `${word} is a keyword.`);
    tokens.advance(word.length);
    return word;
  }

  access(what = "a variable"): Access {
    const { tokens } = this,
      at = tokens.place(),
      name = this.name(what),
      indices: Expression[] = [];
    let height = 0;
    while (tokens.accept("[")) {
      indices.push(this.expression());
      height = Math.max(height, this.#height);
      tokens.expect("]");
    }
    if (tokens.peek(/\./y)) tokens.fail("Volte does not run PyJanus's structs");
    this.#height = height + 1;
    return { kind: "variable", name, indices, at };
  }

  /** An expression whose operators bind more tightly than `above`. */
  expression(above = 0): Expression {
    const { tokens, dialect } = this;
    let left = this.#operand(), compared = false;
    for (;;) {
      const symbol = tokens.peek(OPERATOR), at = tokens.place(), height = this.#height;
      if (!symbol) return left;
      const operator = OPERATORS.get(symbol), rank = operator?.rank[dialect];
      if (!operator || !rank) {
        const hint = symbol === "==" ? "Compare with a single =." : undefined;
        return tokens.fail(`the ${dialect} dialect has no operator ${symbol}`, hint);
      }
      if (rank <= above) return left;
      if (compared && operator.kind === "comparison" && dialect === "classic") {
        tokens.fail("comparisons do not chain", "Put one in parentheses.");
      }
      compared = operator.kind === "comparison";
      tokens.advance(symbol.length);
      left = binary(symbol, left, this.expression(rank), at);
      tokens.nest(this.#height = Math.max(height, this.#height) + 1);
    }
  }

  #operand(): Expression {
    this.tokens.nest(this.#depth++);
    this.#height = 0;
    const operand = this.#prefixed();
    this.#depth--;
    this.#height++;
    return operand;
  }

  #prefixed(): Expression {
    const tokens: Tokens = this.tokens, at = tokens.place(), classic = this.dialect === "classic";
    const value = tokens.integer();
    if (value !== undefined) {
      if (classic && (value >= 2 ** 32 || value < -(2 ** 31))) {
        tokens.fail("this number does not fit into 32 bits", undefined, at.offset);
      }
      return literal(value, at);
    }
    for (const operator of classic ? ["~", "-"] as const : ["~", "!"] as const) {
      if (tokens.accept(operator)) return { kind: "unary", operator, operand: this.#operand(), at };
    }
    if (tokens.accept("(")) {
      const type = this.#integerType(), inner = type ? undefined : this.expression();
      tokens.expect(")");
      return inner ?? { kind: "cast", type: type!, operand: this.#operand(), at };
    }
    if (tokens.peek(/-/y)) tokens.fail("only a number can have a sign", "Write 0 - x for -x.");
    const word = classic ? "" : tokens.peekWord();
    if (word === "true" || word === "false" || word === "nil") {
      tokens.advance(word.length);
      return word === "nil" ? { kind: word, at } : { kind: "boolean", value: word === "true", at };
    }
    if (word !== "size" && word !== "top" && word !== "empty") return this.access("an expression");
    tokens.advance(word.length);
    tokens.expect("(");
    const name = this.name("a variable");
    tokens.expect(")");
    return { kind: word, name, at };
  }

  #integerType(): IntegerType | undefined {
    const word = this.tokens.peekWord();
    if (this.dialect === "classic" || !INTEGER_TYPES.includes(word)) return undefined;
    this.tokens.advance(word.length);
    return word as IntegerType;
  }

  #accept<Word extends string>(...words: Word[]): Word | undefined {
    const word = words.find((word) => word === this.tokens.peekWord());
    if (word) this.tokens.advance(word.length);
    return word;
  }

  /** A declaration up to its value. */
  parameter(): Declaration {
    const { tokens } = this, at = tokens.place(), mode = this.#accept("ancilla", "constant");
    const type = this.#integerType() ?? this.#accept("stack") ??
      tokens.expected("a type", `The types are ${INTEGER_TYPES.join(", ")} and stack.`);
    const name = this.name("a variable's name"), sizes: (Expression | undefined)[] = [];
    while (type !== "stack" && tokens.accept("[")) {
      sizes.push(tokens.peek(/]/y) ? undefined : this.expression());
      tokens.expect("]");
    }
    return { mode, type, name, sizes, at };
  }

  declaration(): Declaration {
    const head = this.parameter();
    return this.tokens.accept("=") ? { ...head, value: this.#initializer(0) } : head;
  }

  #initializer(depth: number): Initializer {
    const { tokens } = this, at = tokens.place(), items: Initializer[] = [];
    if (!tokens.accept("{")) return this.expression();
    tokens.nest(depth + 1);
    do items.push(this.#initializer(depth + 1)); while (tokens.accept(","));
    if (!tokens.accept("}")) tokens.expected('"," or "}"');
    return { kind: "cells", items, at };
  }
}
