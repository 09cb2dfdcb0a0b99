import type { Excerpt, Place } from "../kit/mod.ts";
import { type Body, isShared, type Parts, type Procedure, type Shared } from "./tree.ts";

/** One line of a printed program. */
export interface Line {
  /** How many statements and procedures it lies in. */
  readonly depth: number;
  /** Without indentation. */
  readonly text: string;
  /** Where it was written. */
  readonly at?: Place;
}

/** How a language prints its own parts. */
export interface Notation<P extends Parts> {
  /** Whether procedures and calls are written without parentheses. */
  readonly bare?: boolean;
  /** Stands for no statements, where a procedure, a `then` or a `local` must have some. */
  readonly empty?: string;
  /** Adds the lines of one of its own statements. */
  step(step: P["step"], printer: StatementPrinter<P>): void;
  /** A test or an argument. `at` is the place of its line. */
  expression(expression: P["expression"], at?: Place): string;
  /** What follows `local` or `delocal`. */
  declaration(declaration: P["declaration"]): string;
  /** One parameter. */
  parameter(parameter: P["parameter"]): string;
}

/** Gathers the lines of procedures and statements. */
export class StatementPrinter<P extends Parts> {
  /** What has been printed. */
  readonly lines: Line[] = [];
  readonly #notation: Notation<P>;
  #depth = 0;

  /** Starts with no lines. */
  constructor(notation: Notation<P>) {
    this.#notation = notation;
  }

  /** Adds a line at the current depth. */
  line(text: string, at?: Place): void {
    this.lines.push({ depth: this.#depth, text, at });
  }

  /** Adds a procedure, after an empty line unless it comes first. */
  procedure({ name, parameters, body, at }: Procedure<P>): void {
    if (this.lines.length > 0) this.line("");
    const list = this.#list(parameters.map((parameter) => this.#notation.parameter(parameter)));
    this.line(`procedure ${name}${list}`, at);
    this.body(body);
  }

  /** Adds statements, one level further in. */
  body(body: Body<P>): void {
    this.#depth++;
    if (body.length === 0 && this.#notation.empty) this.line(this.#notation.empty);
    for (const statement of body) {
      if (isShared(statement)) this.#shared(statement);
      else this.#notation.step(statement, this);
    }
    this.#depth--;
  }

  #shared(s: Shared<P>): void {
    const notation = this.#notation;
    if (s.kind === "call") {
      const list = this.#list(s.args.map((argument) => notation.expression(argument, s.at)));
      return this.line(`${s.backward ? "uncall" : "call"} ${s.name}${list}`, s.at);
    }
    const [first, last] = inOrder(s.entry.at, s.exit.at);
    if (s.kind === "local") {
      this.line(`local ${notation.declaration(s.entry)}`, first);
      this.body(s.body);
      return this.line(`delocal ${notation.declaration(s.exit)}`, last);
    }
    const [entry, exit] = [s.entry, s.exit].map(({ test, at }) => notation.expression(test, at));
    if (s.kind === "if") {
      this.line(`if ${entry} then`, first);
      this.body(s.yes);
      this.#part("else", s.no);
      return this.line(`fi ${exit}`, last);
    }
    const doing = s.forth.length > 0;
    this.line(`from ${entry} ${doing ? "do" : "loop"}`, first);
    this.body(doing ? s.forth : s.back);
    if (doing) this.#part("loop", s.back);
    this.line(`until ${exit}`, last);
  }

  #part(word: string, body: Body<P>): void {
    if (body.length === 0) return;
    this.line(word);
    this.body(body);
  }

  #list(items: readonly string[]): string {
    return this.#notation.bare ? "" : `(${items.join(", ")})`;
  }
}

/** The places of a statement's first and last line, which its inverse has exchanged. */
export function inOrder(entry?: Place, exit?: Place): (Place | undefined)[] {
  return entry && exit && exit.offset < entry.offset ? [exit, entry] : [entry, exit];
}

/** The lines round one that differs, with the nearest place. It may lie just past the last. */
export function excerptAt(printed: readonly Line[], index: number): Excerpt {
  const lines = [...printed, { depth: 0, text: "(no more lines)" }], first = Math.max(0, index - 3);
  return {
    lines: lines.slice(first, index + 4).map(({ depth, text }) => "  ".repeat(depth) + text),
    line: index - first,
    at: lines.slice(0, index + 1).findLast(({ at }) => at)?.at,
  };
}

/** The text of lines, each indented by `indent` for each level. */
export function joinLines(lines: readonly Line[], indent = "  "): string {
  return lines.map(({ depth, text }) => `${indent.repeat(depth)}${text}\n`).join("");
}
