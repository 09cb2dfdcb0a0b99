/** Reads programs. The text tells the dialect. */
import {
  type Fault,
  type Limits,
  type Place,
  type Source,
  VolteError,
  Watch,
} from "../../kit/mod.ts";
import { StatementParser } from "../../statements/mod.ts";
import { check } from "./check.ts";
import { ExpressionParser } from "./expressions.ts";
import { INTEGER_TYPES } from "./numbers.ts";
import { Tokens } from "./tokens.ts";
import {
  type Access,
  type Declaration,
  type Dialect,
  literal,
  type Parts,
  type Procedure,
  type Program,
  type Settings,
  type Statement,
  variable,
} from "./tree.ts";

const DECLARING = [...INTEGER_TYPES, "stack", "bool", "ancilla", "constant"];
/** What shows that a word such as `end`, which is not reserved, is a variable here. */
const UPDATED = /\w+\s*(?:\[|[-+^]=|<=>)/y;
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/#\s*[a-z]+/y, "Volte does not run PyJanus's preprocessor"],
  [/struct\s+\w+\s*\{/y, "Volte does not run PyJanus's structs"],
  [/void\s+\w+\s*\(/y, "Volte does not read PyJanus's syntax with braces"],
];

function dialectOf(tokens: Tokens): Dialect {
  if (tokens.peekWord() !== "procedure") return "classic";
  const start = tokens.offset;
  tokens.advance("procedure".length);
  tokens.advance(tokens.peekWord().length);
  const current = tokens.accept("(");
  tokens.offset = start;
  return current ? "current" : "classic";
}

class Parser {
  readonly #tokens: Tokens;
  readonly #parts: ExpressionParser;
  readonly #statements: StatementParser<Parts>;
  readonly #classic: boolean;
  readonly #variables: Declaration[] = [];
  readonly #globals = new Set<string>();
  readonly #notes: Fault[] = [];
  readonly #watch: Watch;
  #steps = 0;

  constructor(source: Source, limits: Limits) {
    const tokens = this.#tokens = new Tokens(source, limits);
    const parts = this.#parts = new ExpressionParser(tokens, dialectOf(tokens));
    this.#classic = parts.dialect === "classic";
    this.#watch = new Watch(limits);
    this.#statements = new StatementParser<Parts>(tokens, {
      bare: this.#classic,
      endings: ["end"],
      word: () => this.#word(),
      name: (what) =>
        !this.#classic && tokens.peekWord() === "external"
          ? tokens.fail("Volte does not run external calls")
          : parts.name(what),
      step: () => this.#step(),
      expression: () => parts.expression(),
      declaration: () => parts.declaration(),
      parameter: () => parts.parameter(),
    });
  }

  program(settings: Settings): Program {
    const tokens = this.#tokens, at = tokens.place(), procedures: Procedure[] = [];
    while (this.#classic && !tokens.done && this.#word() !== "procedure") this.#global();
    do procedures.push(this.#main() ?? this.#statements.procedure()); while (!tokens.done);
    const { dialect } = this.#parts;
    return { ...settings, dialect, variables: this.#variables, procedures, notes: this.#notes, at };
  }

  #word(): string {
    const word = this.#tokens.peekWord();
    if (word === "end") return this.#classic || this.#tokens.peek(UPDATED) ? "" : word;
    return this.#classic && (word === "local" || word === "delocal") ? "" : word;
  }

  #refuseForeign(): void {
    const found = FOREIGN.find(([pattern]) => this.#tokens.peek(pattern));
    if (found) this.#tokens.fail(found[1]);
  }

  #global(): void {
    this.#refuseForeign();
    if (this.#word() === "int") {
      const hint = "Declare it in main(), or write the classic dialect, which has no types.";
      this.#tokens.fail("a variable with a type cannot be global", hint);
    }
    const { name, indices, at } = this.#parts.access('a global variable or "procedure"');
    if (indices.length > 1 || indices.some(({ kind }) => kind !== "number")) {
      this.#tokens.fail("a global array has one size, which is a number", undefined, at!.offset);
    }
    if (this.#globals.has(name)) {
      this.#notes.push({ message: `${name} is declared again, and only the first one counts`, at });
    } else this.#variables.push({ type: "int", name, sizes: indices, at });
    this.#globals.add(name);
  }

  /** `main` of the current dialect starts with its variables. */
  #main(): Procedure | undefined {
    const tokens = this.#tokens, at = tokens.place(), statements = this.#statements;
    if (this.#classic || !statements.keyword("procedure") || !statements.keyword("main")) {
      return void (tokens.offset = at.offset);
    }
    tokens.expect("(");
    tokens.expect(")", "main has no parameters: its variables are declared below it.");
    while (DECLARING.includes(this.#word())) this.#variables.push(this.#parts.declaration());
    return { name: "main", parameters: [], body: statements.body(), at };
  }

  #step(): Statement {
    const tokens = this.#tokens, at = tokens.place(), word = this.#word();
    if (++this.#steps % 4096 === 0) this.#watch.check(at);
    const own = this.#classic ? this.#classicStep(word, at) : this.#currentStep(word, at);
    if (own) return own;
    if (!tokens.peek(UPDATED)) this.#refuseForeign();
    const target = this.#parts.access("a statement");
    if (tokens.accept("<=>")) {
      return { kind: "swap", left: target, right: this.#parts.access(), at };
    }
    const operator = (["+", "-", "^"] as const).find((symbol) => tokens.accept(`${symbol}=`)) ??
      tokens.expected("+=, -=, ^= or <=>", "No other update could be undone.");
    return { kind: "update", operator, target, value: this.#parts.expression(), at };
  }

  #classicStep(word: string, at: Place): Statement | undefined {
    const isSkip = word === "skip" && !this.#tokens.peek(UPDATED);
    if (!isSkip && word !== "read" && word !== "write" && word !== "error") return undefined;
    this.#tokens.advance(word.length);
    if (word === "skip") return { kind: word, at };
    return word === "error"
      ? { kind: word, text: this.#parts.name("the error's name"), at }
      : { kind: word, target: this.#parts.access(), at };
  }

  #currentStep(kind: string, at: Place): Statement | undefined {
    const tokens = this.#tokens, parts = this.#parts;
    const inside = <T>(read: () => T): T => {
      tokens.advance(kind.length);
      tokens.expect("(");
      const result = read();
      tokens.expect(")");
      return result;
    };
    switch (kind) {
      case "skip":
        tokens.advance(kind.length);
        return { kind, at };
      case "assert":
        tokens.advance(kind.length);
        return { kind, test: parts.expression(), at };
      case "error":
      case "print":
        return { kind, text: inside(() => tokens.string()), at };
      case "show":
        return { kind, variables: inside(() => this.#names([this.#name()])), at };
      case "printf": {
        const [text, variables] = inside(() => [tokens.string(), this.#names([])] as const);
        // Programs that are also compiled to C++ write the end of a line with two backslashes.
        return { kind, text: text.replaceAll("\\n", "\n"), variables, at };
      }
      case "push":
      case "pop":
        return inside(() => {
          const item = parts.expression();
          tokens.expect(",");
          return { kind, item, stack: this.#name(), at };
        });
      case "iterate":
        return this.#iterate(at);
      case "ancilla":
      case "constant": {
        const entry = parts.declaration();
        return { kind: "local", entry, body: this.#statements.body(), exit: entry };
      }
    }
    if (!DECLARING.includes(kind)) return undefined;
    const hint = "Elsewhere, write local … delocal.";
    tokens.fail("variables are declared only at the start of main", hint);
  }

  #name(): Access {
    const at = this.#tokens.place();
    return variable(this.#parts.name("a variable"), at);
  }

  #names(names: Access[]): Access[] {
    while (this.#tokens.accept(",")) names.push(this.#name());
    return names;
  }

  #iterate(at: Place): Statement {
    const tokens = this.#tokens, parts = this.#parts, statements = this.#statements;
    statements.keyword("iterate");
    const counter = parts.parameter();
    tokens.expect("=");
    const start = parts.expression();
    const step = statements.keyword("by") ? parts.expression() : literal(1, at);
    if (!statements.keyword("to")) tokens.expected('"to"');
    const end = parts.expression(), body = statements.body();
    statements.close({ word: "iterate", at }, "end");
    return { kind: "iterate", counter, start, step, end, body, at };
  }
}

/** A well-formed program, or an error with every fault that checking finds. */
export function parse(
  source: Source,
  limits: Limits,
  settings: Settings = { entry: "main" },
): Program {
  const program = new Parser(source, limits).program(settings), faults = check(program);
  if (faults.length > 0) throw new VolteError(faults);
  return program;
}
