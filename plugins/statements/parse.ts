import { locate, type Place, type Scanner, VolteError } from "../kit/mod.ts";
import type { Body, Condition, Parts, Procedure, Statement } from "./tree.ts";

/** The words of the shared statements. */
export const STATEMENT_WORDS: readonly string[] =
  "call delocal do else fi from if local loop procedure then uncall until".split(" ");

const ENDINGS = ["delocal", "else", "fi", "loop", "procedure", "until"];

/** How a language reads its own parts. Each method starts at the scanner's next token. */
export interface Grammar<P extends Parts> {
  /** Further words that end a row of statements, such as `end`. */
  readonly endings?: readonly string[];
  /** Whether procedures and calls are written without parentheses. */
  readonly bare?: boolean;
  /** The word that comes next, or "", without moving. */
  word(): string;
  /** A name that is no keyword. `what` is for the error. */
  name(what: string): string;
  /** One of the language's own statements, or an error. */
  step(): Statement<P>;
  /** A test or an argument. */
  expression(): P["expression"];
  /** What follows `local` or `delocal`, whose place is `at`. */
  declaration(at: Place): P["declaration"];
  /** One parameter. */
  parameter(): P["parameter"];
}

/** The word that opened a statement, and its place. */
export interface Opening {
  /** Such as `if`. */
  readonly word: string;
  /** Where it stands. */
  readonly at: Place;
}

/** Reads procedures and statements from a language's own scanner. */
export class StatementParser<P extends Parts> {
  readonly #scanner: Scanner;
  readonly #grammar: Grammar<P>;
  readonly #endings: ReadonlySet<string>;
  #depth = 0;
  /** Each statement of this procedure that has been closed, with the place of its closing word. */
  #closed: [Opening, Place][] = [];

  /** The grammar must read from the same scanner. */
  constructor(scanner: Scanner, grammar: Grammar<P>) {
    this.#scanner = scanner;
    this.#grammar = grammar;
    this.#endings = new Set([...ENDINGS, ...grammar.endings ?? []]);
  }

  /** Whether a row of statements ends here. */
  get atEnding(): boolean {
    return this.#scanner.done || this.#endings.has(this.#grammar.word());
  }

  /** Moves past `word` if it comes next. */
  keyword(word: string): boolean {
    const found = this.#grammar.word() === word;
    if (found) this.#scanner.advance(word.length);
    return found;
  }

  /** A procedure, up to the next one or the end of the text. */
  procedure(): Procedure<P> {
    const scanner = this.#scanner, at = scanner.place();
    this.#depth = 0;
    this.#closed = [];
    if (!this.keyword("procedure")) scanner.expected('"procedure"');
    const name = this.#grammar.name("the procedure's name");
    const parameters = this.#list(() => this.#grammar.parameter());
    const body = this.body(), word = this.#grammar.word();
    if (!scanner.done && word !== "procedure") {
      scanner.fail(`this ${word} belongs to no statement`, "Remove it, or add what it continues.");
    }
    return { name, parameters, body, at };
  }

  /** Statements, up to a word that ends them. */
  body(): Body<P> {
    const body: Statement<P>[] = [];
    this.#scanner.nest(this.#depth++);
    while (!this.atEnding) body.push(this.#statement());
    this.#depth--;
    return body;
  }

  /** Moves past the `word` that closes a statement, and gives its place. */
  close(opening: Opening, word: string): Place {
    const at = this.#scanner.place();
    if (this.keyword(word)) {
      this.#closed.push([opening, at]);
      return at;
    }
    // An inner statement may have taken this one's closing word. Its indentation gives it away.
    const [open, found] =
      this.#closed.find(([inner, end]) =>
        inner.word === opening.word && inner.at.offset > opening.at.offset &&
        indentation(end) < indentation(inner.at)
      ) ?? [opening, at];
    const where = found === at && this.#scanner.done
      ? "at the end"
      : `before line ${locate(found).line}`;
    this.#scanner.fail(`this ${open.word} has no ${word}`, `Add one ${where}.`, open.at.offset);
  }

  #statement(): Statement<P> {
    const at = this.#scanner.place(), word = this.#grammar.word(), opening = { word, at };
    if (this.keyword("if")) {
      const entry = this.#condition(at), yes = this.#part("then", true), no = this.#part("else");
      return { kind: "if", entry, yes, no, exit: this.#condition(this.close(opening, "fi")) };
    }
    if (this.keyword("from")) {
      const entry = this.#condition(at), forth = this.#part("do", true), back = this.#part("loop");
      const exit = this.#condition(this.close(opening, "until"));
      return { kind: "from", entry, forth, back, exit };
    }
    if (this.keyword("local")) return this.#local(opening);
    if (this.keyword("call") || this.keyword("uncall")) {
      const name = this.#grammar.name("a procedure's name");
      const args = this.#list(() => this.#grammar.expression());
      return { kind: "call", backward: word === "uncall", name, args, at };
    }
    return this.#grammar.step();
  }

  #condition(at: Place): Condition<P> {
    const { offset, source, done } = this.#scanner;
    const isBare = done || source.text.slice(at.offset, offset).includes("\n");
    try {
      return { test: this.#grammar.expression(), at };
    } catch (error) {
      // People who come from other languages end with `fi` alone.
      if (!isBare || !(error instanceof VolteError) || error.kind !== "input") throw error;
      const hint = "Both ends of an if or a from have a test, so that it can run backward.";
      throw new VolteError({ message: "a test must follow this word", at, hint });
    }
  }

  /** The statements after `word`, if that comes next. The `first` part follows a test. */
  #part(word: string, first = false): Body<P> {
    if (this.keyword(word)) return this.body();
    if (first && !this.atEnding) this.#scanner.expected(`an operator or "${word}"`);
    return [];
  }

  /** `local a, b … delocal a, b` is one local inside the other. */
  #local(opening: Opening): Statement<P> {
    const scanner = this.#scanner;
    const entries = [this.#grammar.declaration(opening.at)];
    while (scanner.accept(",")) {
      scanner.nest(++this.#depth);
      entries.push(this.#grammar.declaration(scanner.place()));
    }
    const body = this.body();
    this.#depth -= entries.length - 1;
    const exits = [this.#grammar.declaration(this.close(opening, "delocal"))];
    while (exits.length < entries.length) {
      scanner.expect(",", `Its local has ${entries.length} variables.`);
      exits.push(this.#grammar.declaration(scanner.place()));
    }
    return entries.reduceRight<Body<P>>(
      (body, entry, i) => [{ kind: "local", entry, body, exit: exits[i] }],
      body,
    )[0];
  }

  #list<T>(item: () => T): T[] {
    const scanner = this.#scanner, items: T[] = [];
    if (this.#grammar.bare) return items;
    scanner.expect("(", "A procedure's name is followed by parentheses, even if they are empty.");
    if (scanner.accept(")")) return items;
    do items.push(item()); while (scanner.accept(","));
    if (!scanner.accept(")")) scanner.expected('"," or ")"');
    return items;
  }
}

function indentation(at: Place): number {
  return locate(at).text.search(/\S/);
}
