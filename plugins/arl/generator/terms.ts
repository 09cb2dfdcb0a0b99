/** Random expressions and patterns, as text. Most are well typed, so that many runs halt. */
import type { Below } from "../../kit/mod.ts";

const NUMBERS = "0 1 2 3 1 2 5 9007199254740991 9007199254740992 18446744073709551615 4294967296"
  .split(" ");
const VALUES = ["nil", "a", "nil", "b", "true", "0", "1", "(a . nil)", "(a b)", "((1 . a) . 2)"];
/** n and m hold numbers, l and k lists, and t and u are temporaries. */
const VARIABLES = ["n", "m", "x", "y", "l", "k", "t", "u"];

export class Terms {
  constructor(readonly below: Below) {}

  one<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  /** So many different variables. */
  variables(count: number): string[] {
    const pool = [...VARIABLES];
    return Array.from({ length: count }, () => pool.splice(this.below(pool.length), 1)[0]);
  }

  /** An expression of numbers that does not use the variable `not`. */
  numeric(not?: string, depth = 0): string {
    if (depth > 1 || this.below(3) < 2) {
      return this.one([`'${this.one(NUMBERS)}`, ...["n", "m"].filter((name) => name !== not)]);
    }
    const inner = (): string => this.numeric(not, depth + 1);
    return `(${inner()} ${this.one([..."+-*/"])} ${inner()})`;
  }

  /** Any expression that does not use the variable `not`. */
  expression(not?: string, depth = 0): string {
    const value = (): string => `'${this.one(VALUES)}`;
    const leaf = (): string =>
      this.below(3) === 0 ? value() : this.one(VARIABLES.filter((name) => name !== not));
    if (depth > 2 || this.below(10) < 4) return leaf();
    const inner = (): string => this.expression(not, depth + 1);
    return this.one([
      () => `(${leaf()} = ${value()})`,
      () => `(${inner()} ${this.one(["&&", "||", "&&", "||", "=", ".", "^"])} ${inner()})`,
      () => `(${inner()} ${this.one(["&&", "||"])} ${inner()})`,
      () => `(${this.numeric(not)} ${this.one([..."<>="])} ${this.numeric(not)})`,
      () => `!${inner()}`,
      () => this.below(3) === 0 ? `${this.one(["hd", "tl"])} ${inner()}` : this.numeric(not),
    ])();
  }

  /** A pattern that holds these variables. */
  pattern(names: readonly string[]): string {
    if (names.length === 0) return `'${this.one(["nil", "a", "1"])}`;
    if (names.length === 1 && this.below(8) < 7) return names[0];
    const cut = names.length === 1 ? this.below(2) : 1 + this.below(names.length - 1);
    return `(${this.pattern(names.slice(0, cut))} . ${this.pattern(names.slice(cut))})`;
  }
}
