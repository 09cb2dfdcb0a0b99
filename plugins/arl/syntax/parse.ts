import { type Fault, type Limits, Scanner, type Source, VolteError } from "../../kit/mod.ts";
import { check } from "./check.ts";
import { foreignAt } from "./foreign.ts";
import {
  assertion,
  binary,
  type BinaryOperator,
  type Block,
  block,
  constant,
  type Expression,
  KEYWORDS,
  type Link,
  link,
  pair,
  type Pattern,
  PRECEDENCE,
  type Program,
  replacement,
  type Step,
  unary,
  update,
  variable,
} from "./tree.ts";

/** Reads a well-formed program, or throws with its syntax errors or else with every fault. */
export function parse(source: Source, limits: Limits): Program {
  const parser = new Parser(source, limits);
  const program = parser.program();
  const faults = [...parser.faults, ...check(program, true)];
  if (faults.length === 0) return program;
  throw new VolteError(faults.sort((a, b) => (a.at?.offset ?? 0) - (b.at?.offset ?? 0)));
}

const MOST_ERRORS = 20;

/**
 * Where reading can go on after an error: at a block, or at a line that starts a step or an `if`.
 * It is made only then, since a pattern for all letters would slow each start.
 */
function resumptions(): RegExp {
  return /\/\/.*|"(?:[^"\\\n]|\\.)*"|(?<![\p{L}\p{N}_'’])(\p{L}[\p{L}\p{N}_'’]{0,200}\s*:\s*(?:entry|from|fi)\b)|^[ \t]*(if\b|assert\b|[^\n\r:/]{1,200}(?:<-|<=>|[-+^:]=))/gmu;
}

class Parser extends Scanner {
  readonly faults: Fault[] = [];
  readonly #declared = new Set<string>();
  /** Each label that a link names, with its offset. Links hold indices into these at first. */
  readonly #references: [label: string, offset: number][] = [];
  /** The height of the expression that was read last. */
  #height = 0;
  /** Where the current step or link starts, or just inside the label before it. */
  #lineStart = 0;
  #wordOffset = -1;
  #lastWord = "";

  program(): Program {
    const at = this.place();
    const inputs = this.#names();
    this.expect("->", "A program starts with (inputs) -> (outputs).");
    const outputs = this.#names();
    const temporaries = this.#keyword("with") ? this.#names() : [];
    const blocks: Block[] = [];
    try {
      while (blocks.length === 0 || !this.done) {
        if ((blocks.push(this.#block()) & 0xfff) === 0) this.watch.check(this.place());
      }
    } catch (error) {
      throw this.#withLaterErrors(error);
    }
    return { inputs, outputs, temporaries, blocks: this.#resolve(blocks), at };
  }

  /** A syntax error, and those that are found by reading on after it. */
  #withLaterErrors(error: unknown): unknown {
    const faults: Fault[] = [], resuming = resumptions();
    while (error instanceof VolteError && error.kind === "input") {
      faults.push(...error.faults);
      let found: RegExpExecArray | null;
      resuming.lastIndex = this.#lineStart;
      while (
        (found = resuming.exec(this.text)) && !found[1] && !(found[2] && found.index > this.offset)
      );
      if (!found || faults.length >= MOST_ERRORS) break;
      try {
        this.advance(found.index - this.offset);
        if (found[2]) this.#body();
        while (!this.done) this.#block();
        break;
      } catch (later) {
        error = later;
      }
    }
    return faults.length > 0 ? new VolteError(faults) : error;
  }

  #refuseForeign(): void {
    const found = foreignAt(this.text, this.offset);
    if (found) this.fail(`ARL has no ${found[0]}`, found[1]);
  }

  #resolve(blocks: Block[]): Block[] {
    const indices = new Map<string, number>();
    blocks.forEach(({ label, at }, i) => {
      if (indices.getOrInsert(label, i) === i) return;
      this.faults.push({ message: `the label ${label} is used twice`, at, hint: "Rename one." });
    });
    const targets = this.#references.map(([label, offset]) => {
      const index = indices.get(label);
      if (index === undefined) {
        this.faults.push({ message: `there is no block ${label}`, at: this.place(offset) });
      }
      return index ?? -1;
    });
    const resolve = (l: Link | null): Link | null =>
      l && link(l.test, targets[l.yes], targets[l.no], l.at);
    return blocks.map((b) => block(b.label, resolve(b.from), b.steps, resolve(b.jump), b.at));
  }

  get #word(): string {
    if (this.#wordOffset !== this.offset) {
      this.#wordOffset = this.offset;
      const word = this.peekWord();
      // A prime belongs to a name, unless that would make a stray name of `hd'(a . b)`.
      const glued = word[2] === "'" && /^(hd|tl|if|fi)'/.test(word) && this.#inBody &&
        !this.#declared.has(word);
      this.#lastWord = glued ? word.slice(0, 2) : word;
    }
    return this.#lastWord;
  }

  #inBody = false;

  #keyword(word: string): boolean {
    const found = this.#word === word;
    if (found) this.advance(word.length);
    return found;
  }

  #name(what: string, hint?: string): string {
    const word = this.peekWord();
    if (!word || KEYWORDS.has(word)) this.expected(what, hint ?? (word && `${word} is a keyword.`));
    this.advance(word.length);
    return word;
  }

  #names(): string[] {
    this.expect("(", "A program starts with (inputs) -> (outputs).");
    const names: string[] = [];
    while (!this.accept(")")) names.push(this.#name('a name or ")"'));
    for (const name of names) this.#declared.add(name);
    return names;
  }

  #block(): Block {
    const at = this.place();
    this.#lineStart = this.offset + 1;
    const label = this.#name("a block's label");
    this.expect(":", "A block starts with its label and a colon, and ends at its jump.");
    this.#inBody = true;
    const from = this.#link("entry", "fi", "from");
    if (from === undefined) this.expected("entry, from or fi");
    const { steps, jump } = this.#body();
    return block(label, from, steps, jump, at);
  }

  #body(): Pick<Block, "steps" | "jump"> {
    for (const steps: Step[] = [];;) {
      this.#lineStart = this.offset;
      const jump = this.#link("exit", "if", "goto");
      if (jump !== undefined) return { steps, jump };
      if ((steps.push(this.#step()) & 0xfff) === 0) this.watch.check(this.place());
    }
  }

  #link(end: string, conditional: string, plain: string): Link | null | undefined {
    const offset = this.offset;
    if (this.#keyword(end)) return null;
    const test = this.#keyword(conditional) ? this.#expression(1, 0) : null;
    if (!this.#keyword(plain)) return test ? this.expected(`an operator or "${plain}"`) : undefined;
    const yes = this.#reference();
    if (test && !this.#keyword("else")) this.expected('"else"');
    return link(test, yes, test ? this.#reference() : yes, this.place(offset));
  }

  #reference(): number {
    const offset = this.offset;
    return this.#references.push([this.#name("a label"), offset]) - 1;
  }

  #step(): Step {
    const at = this.place();
    if (this.#keyword("skip")) return { kind: "skip", at, origin: undefined };
    if (this.#keyword("assert")) {
      this.expect("(");
      const test = this.#expression(1, 0);
      this.expect(")");
      return assertion(test, at);
    }
    const left = this.#pattern(0, "a step or a jump");
    if (this.accept("<-")) return replacement(left, this.#pattern(0), at);
    this.#refuseForeign();
    if (left.kind !== "variable") this.expected('"<-"');
    const operator = this.text[this.offset];
    if ((operator === "+" || operator === "-" || operator === "^") && this.accept(`${operator}=`)) {
      return update(left, operator, this.#expression(1, 0), at);
    }
    const hint = operator === ":"
      ? "The block before this label lacks its goto, if or exit."
      : undefined;
    this.expected('"+=", "-=", "^=" or "<-"', hint);
  }

  #pattern(depth: number, what = "a pattern"): Pattern {
    if (this.atConstant) return constant(this.constant());
    if (!this.accept("(")) return this.#variable(what);
    this.nest(depth + 1);
    const left = this.#pattern(depth + 1);
    this.expect(".", "A pair pattern is (pattern . pattern).");
    const right = this.#pattern(depth + 1);
    this.expect(")");
    return pair(left, right);
  }

  #variable(what: string): Pattern {
    const at = this.place();
    if (this.#word === "" || this.#word === "nil") {
      const bare = /^(\d+|nil)/.exec(this.text.slice(this.offset, this.offset + 30));
      this.expected(what, bare ? `Constants start with a quote: write '${bare[0]}.` : undefined);
    }
    return variable(this.#name(what), at);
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
      : this.#keyword("hd")
      ? "hd"
      : this.#keyword("tl") && "tl";
    if (!operator) return this.#variable("an expression");
    // An operator and its operand's parentheses are one level, as the printer writes them.
    const inside = this.text[this.offset] === "(" ? depth : depth + 1;
    this.nest(inside);
    const operand = this.#term(inside);
    this.nest(++this.#height);
    return unary(operator, operand);
  }
}
