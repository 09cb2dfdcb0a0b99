import { Scanner } from "../../kit/mod.ts";
import { foreignAt } from "./foreign.ts";
import {
  assertion,
  binary,
  type BinaryOperator,
  constant,
  type Declaration,
  type Expression,
  KEYWORDS,
  pair,
  type Pattern,
  PRECEDENCE,
  replacement,
  type Step,
  unary,
  update,
  type Variable,
  variable,
} from "./tree.ts";

/** Reads what plain and structured ARL share: declarations, steps, patterns and expressions. */
export class PartParser extends Scanner {
  protected readonly keywords: ReadonlySet<string> = KEYWORDS;
  /** The keywords that a constant may follow at once. */
  protected readonly prefixes: RegExp = /^(hd|tl|if|fi)(?=')/;
  /** Variables, whose names may look like that. */
  protected readonly declared: Set<string> = new Set();
  /** The height of the expression that was read last. */
  #height = 0;
  #wordOffset = -1;
  #lastWord = "";

  /** The word that comes next, or "". */
  protected get word(): string {
    if (this.#wordOffset !== this.offset) {
      this.#wordOffset = this.offset;
      const word = this.peekWord();
      // A prime belongs to a name, unless that would make a stray name of `hd'(a . b)`.
      const glued = word.includes("'") && !this.declared.has(word) && this.prefixes.exec(word);
      this.#lastWord = glued ? glued[0] : word;
    }
    return this.#lastWord;
  }

  protected keyword(word: string): boolean {
    const found = this.word === word;
    if (found) this.advance(word.length);
    return found;
  }

  protected name(what: string): string {
    const word = this.peekWord();
    if (!word || this.keywords.has(word)) this.expected(what, word && `${word} is a keyword.`);
    this.advance(word.length);
    return word;
  }

  protected declaration(): Declaration {
    const at = this.place(), inputs = this.#names();
    this.expect("->", "A program starts with (inputs) -> (outputs).");
    const outputs = this.#names();
    return { inputs, outputs, temporaries: this.keyword("with") ? this.#names() : [], at };
  }

  protected step(what = "a step or a jump"): Step {
    const at = this.place();
    if (this.keyword("skip")) return { kind: "skip", at, origin: undefined };
    if (this.keyword("assert")) {
      this.expect("(");
      const test = this.expression();
      this.expect(")");
      return assertion(test, at);
    }
    const left = this.pattern(0, what);
    if (this.accept("<-")) return replacement(left, this.pattern(0), at);
    this.#refuseForeign();
    if (left.kind !== "variable") this.expected('"<-"');
    const operator = this.text[this.offset];
    if ((operator === "+" || operator === "-" || operator === "^") && this.accept(`${operator}=`)) {
      return update(left, operator, this.expression(), at);
    }
    this.expected('"+=", "-=", "^=" or "<-"', this.hintAfter(left.name, operator));
  }

  /** What may be meant where a name that starts a step is followed by this stray character. */
  protected hintAfter(_name: string, next: string): string | undefined {
    return next === ":" ? "The block before this label lacks its goto, if or exit." : undefined;
  }

  protected pattern(depth: number, what = "a pattern"): Pattern {
    if (this.atConstant) return constant(this.constant());
    if (!this.accept("(")) return this.variable(what);
    this.nest(depth + 1);
    return this.parenthesized(depth + 1);
  }

  /** The rest of a pattern, after its opening parenthesis. */
  protected parenthesized(depth: number): Pattern {
    const left = this.pattern(depth);
    this.expect(".", "A pair pattern is (pattern . pattern).");
    const right = this.pattern(depth);
    this.expect(")");
    return pair(left, right);
  }

  protected expression(): Expression {
    return this.#expression(1, 0);
  }

  protected variable(what: string): Variable {
    const at = this.place();
    if (this.word === "" || this.word === "nil") {
      const bare = /^(\d+|nil)/.exec(this.text.slice(this.offset, this.offset + 30));
      this.expected(what, bare ? `Constants start with a quote: write '${bare[0]}.` : undefined);
    }
    return variable(this.name(what), at);
  }

  /** Operators that bind at least as tightly as `level`, inside `depth` others. */
  #expression(level: number, depth: number): Expression {
    let left = this.#term(depth);
    for (;;) {
      const char = this.text[this.offset];
      const operator = (char === "&" || char === "|" ? char + char : char) as BinaryOperator;
      if (char === "%" || "=>".includes(this.text[this.offset + 1])) this.#refuseForeign();
      if (!(PRECEDENCE[operator] >= level)) return left;
      this.expect(operator);
      const height = this.#height;
      left = binary(operator, left, this.#expression(PRECEDENCE[operator] + 1, depth));
      this.nest(this.#height = Math.max(height, this.#height) + 1);
    }
  }

  #term(depth: number): Expression {
    this.#height = 0;
    if (this.atConstant) return constant(this.constant());
    if (this.accept("(")) {
      this.nest(depth + 1);
      const inner = this.#expression(1, depth + 1);
      if (!this.accept(")")) this.expected('an operator or ")"');
      return inner;
    }
    const operator = this.accept("!")
      ? "!"
      : this.keyword("hd")
      ? "hd"
      : this.keyword("tl") && "tl";
    if (!operator) return this.variable("an expression");
    // An operator and its operand's parentheses are one level, as the printer writes them.
    const inside = this.text[this.offset] === "(" ? depth : depth + 1;
    this.nest(inside);
    const operand = this.#term(inside);
    this.nest(++this.#height);
    return unary(operator, operand);
  }

  #names(): string[] {
    this.expect("(", "A program starts with (inputs) -> (outputs).");
    const names: string[] = [];
    while (!this.accept(")")) names.push(this.name('a name or ")"'));
    for (const name of names) this.declared.add(name);
    return names;
  }

  #refuseForeign(): void {
    const found = foreignAt(this.text, this.offset);
    if (found) this.fail(`ARL has no ${found[0]}`, found[1]);
  }
}
