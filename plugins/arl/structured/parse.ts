import { type Limits, type Place, type Source, VolteError } from "../../kit/mod.ts";
import { STATEMENT_WORDS, StatementParser } from "../../statements/mod.ts";
import { inTextOrder, KEYWORDS, NIL, pair, PartParser, type Pattern } from "../mod.ts";
import { check } from "./check.ts";
import type { Binding, Case, Match, Parts, Procedure, Side, Structured } from "./tree.ts";

const ENDINGS = ["case", "end", "yield"];
const RESERVED = new Set([...KEYWORDS, ...STATEMENT_WORDS, ...ENDINGS, "match"]);

/** Reads a well-formed program, or throws with its syntax errors or else with every fault. */
export function parse(source: Source, limits: Limits): Structured {
  const program = new Parser(source, limits).program(), faults = check(program);
  if (faults.length > 0) throw new VolteError(inTextOrder(faults));
  return program;
}

class Parser extends PartParser {
  protected override readonly keywords = RESERVED;
  protected override readonly prefixes = /^(hd|tl|if|fi|from|until|case|yield)(?=')/;
  readonly #statements: StatementParser<Parts> = new StatementParser<Parts>(this, {
    endings: ENDINGS,
    word: () => this.word,
    name: (what) => this.name(what),
    step: () => this.#step(),
    expression: () => this.expression(),
    declaration: (at) => this.#binding(at),
    parameter: () => this.variable("a parameter's name"),
  });
  #steps = 0;

  program(): Structured {
    const declaration = this.declaration(), procedures: Procedure[] = [];
    if (this.word !== "procedure") {
      this.expected('"procedure"', "The statements of a program stand in procedure main().");
    }
    while (!this.done) procedures.push(this.#statements.procedure());
    return { ...declaration, procedures, commented: true };
  }

  protected override name(what: string): string {
    const name = super.name(what);
    this.declared.add(name);
    return name;
  }

  protected override hintAfter(name: string, next: string): string | undefined {
    if (name === "while" || name === "for") return "A loop is from TEST do … until TEST.";
    if (next === "(") return `To run a procedure, write call ${name}(…).`;
    if (next === "=") return `No value may be overwritten. If ${name} is nil, ^= sets it.`;
    if (next === ":") return "Structured ARL has no labels. A program of blocks ends in .rl.";
  }

  /** A list is short for pairs. */
  protected override parenthesized(depth: number): Pattern {
    const items: Pattern[] = [];
    let tail: Pattern = NIL;
    while (!this.accept(")")) {
      if (items.length > 0 && this.accept(".")) {
        tail = this.pattern(depth + items.length - 1);
        this.expect(")");
        break;
      }
      this.nest(depth + items.length);
      items.push(this.pattern(depth + items.length, 'a pattern or ")"'));
    }
    return items.reduceRight<Pattern>((rest, item) => pair(item, rest), tail);
  }

  #step(): Parts["step"] {
    if ((++this.#steps & 0xfff) === 0) this.watch.check(this.place());
    return this.word === "match" ? this.#match() : this.step("a statement");
  }

  #binding(at: Place): Binding {
    const variable = this.variable("a variable");
    this.expect("=", "A local variable has no type, and a value at both ends: local x = 'nil.");
    return { variable, value: this.expression(), at };
  }

  #match(): Match {
    const at = this.place(), cases: Case[] = [];
    this.keyword("match");
    const subject = this.variable("a variable");
    for (let entry; (entry = this.#side("case"));) {
      cases.push({ entry, body: this.#statements.body(), exit: this.#side("yield") ?? entry });
    }
    if (cases.length === 0) this.expected('"case"', "A match takes one variable apart.");
    if (!this.#statements.atEnding) {
      this.expected('"case" or "end"', "A yield comes last in its case.");
    }
    this.#statements.close({ word: "match", at }, "end");
    return { kind: "match", subject, cases, at };
  }

  #side(word: string): Side | undefined {
    const at = this.place();
    return this.keyword(word) ? { pattern: this.pattern(0), at } : undefined;
  }
}
