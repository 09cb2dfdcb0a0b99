import {
  ATOM,
  type Limits,
  type Pair,
  type Place,
  type Source,
  type Value,
  VolteError,
} from "../../core/mod.ts";
import { limitError } from "./faults.ts";
import { list, narrow } from "./values.ts";
import { Watch } from "./watch.ts";

const NAME = /\p{L}[\p{L}\p{M}\p{N}_'’]*/uy;
/** A word of ASCII, or clearly none. Compiling a pattern for all letters would slow each start. */
const PLAIN = /[A-Za-z][\w']*(?![\w'#$!\x80-\uffff])|(?![A-Za-z#$!\x80-\uffff])/y;
const INTEGER = /-?\d+/y;
const QUOTED = /"[^"\\\n\r]*(?:\\.[^"\\\n\r]*)*"/y;
const LAYOUT = /\s+|\/\/[^\n\r]*/y;
const OPEN = 40, CLOSE = 41, DOT = 46, SLASH = 47, QUOTE = 34;
const PAIR_BYTES = 40;

/** An open list: where its items start, and how many `(` it owes after dots. */
interface OpenList {
  readonly offset: number;
  readonly first: number;
  parentheses: number;
  dotted: boolean;
}

/** Reads the tokens that stores and programs share. It always rests on the next token. */
export class Scanner {
  offset = 0;
  /** Where the last token ended. */
  end = 0;
  /** If set, receives the offset of each list. */
  lists?: Map<Pair, number>;
  /** Whether numbers may be negative, and of any size. */
  signed = false;
  protected readonly text: string;
  protected readonly watch: Watch;
  readonly #curly: boolean;
  readonly #atoms = new Map<string, string>();

  constructor(readonly source: Source, readonly limits: Limits) {
    this.text = source.text;
    this.watch = new Watch(limits);
    this.#curly = source.text.includes("’");
    this.advance(0);
  }

  get done(): boolean {
    return this.offset >= this.text.length;
  }

  place(offset: number = this.offset): Place {
    return { source: this.source, offset };
  }

  /** Moves past `length` characters and the layout after them. */
  advance(length: number): void {
    const text = this.text;
    let at = this.end = this.offset + length;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === 32 || code === 10) at++;
      else if (code > 32 && code < 128 && code !== SLASH) break;
      else {
        LAYOUT.lastIndex = at;
        if (!LAYOUT.test(text)) break;
        at = LAYOUT.lastIndex;
      }
    }
    this.offset = at;
  }

  fail(message: string, hint?: string, offset: number = this.offset): never {
    throw new VolteError({ message, hint, at: this.place(offset) });
  }

  expected(what: string, hint?: string): never {
    if (this.done) this.fail(`expected ${what}, but the text ends`, hint, this.end);
    const found = /^(?:[\p{L}\p{N}_]+|.)/su.exec(this.text.slice(this.offset, this.offset + 30))!;
    this.fail(`expected ${what}, but found ${JSON.stringify(found[0])}`, hint);
  }

  /** Refuses a depth past the limit. */
  nest(depth: number): void {
    const { nesting } = this.limits;
    if (depth > nesting) throw limitError("the nesting passes", "nesting", nesting, this.place());
  }

  accept(token: string): boolean {
    const found = this.text.startsWith(token, this.offset);
    if (found) this.advance(token.length);
    return found;
  }

  expect(token: string, hint?: string): void {
    if (!this.accept(token)) this.expected(`"${token}"`, hint);
  }

  /** The word that comes next, or "", without moving. */
  peekWord(pattern: RegExp = NAME): string {
    pattern.lastIndex = PLAIN.lastIndex = this.offset;
    if ((pattern === NAME || pattern === ATOM) && PLAIN.test(this.text)) {
      return this.text.slice(this.offset, PLAIN.lastIndex);
    }
    if (!pattern.test(this.text)) return "";
    const word = this.text.slice(this.offset, pattern.lastIndex);
    return this.#curly ? word.replaceAll("’", "'") : word;
  }

  get atConstant(): boolean {
    const char = this.text[this.offset];
    return char === "'" || char === "’" || char === "‘";
  }

  /** A quote and a value. Lists are read without recursion, however they are written. */
  constant(): Value {
    if (!this.atConstant) {
      this.expected("a constant", "Constants start with a quote: '1, 'a, '(a b).");
    }
    this.advance(1);
    if (this.#code() !== OPEN) return this.#scalar();
    const items: Value[] = [];
    const open: OpenList[] = [];
    for (let tokens = 1;; tokens++) {
      if ((tokens & 0xffff) === 0) this.watch.check(this.place());
      const code = this.#code();
      let top = open[open.length - 1];
      let value: Value;
      if (code === OPEN) {
        if (top?.dotted) {
          top.parentheses++;
          top.dotted = false;
        } else {
          open.push({ offset: this.offset, first: items.length, parentheses: 1, dotted: false });
          this.nest(open.length);
        }
        this.advance(1);
        if (this.#code() === DOT) this.expected("a value");
        continue;
      }
      if (code === DOT && !top.dotted) {
        top.dotted = true;
        this.advance(1);
        continue;
      }
      if (this.done) this.fail("this list is never closed", 'Add the missing ")".', top.offset);
      const closing = code === CLOSE && !top.dotted;
      value = closing ? null : this.#scalar();
      if (!closing && this.end === this.offset && this.#code() >= 65) {
        this.expected("a space", "Put an atom such as 1a in double quotes.");
      }
      if (closing || top.dotted) {
        for (; top.parentheses > 0; top.parentheses--) {
          if (this.#code() !== CLOSE) this.expected('")"');
          this.advance(1);
        }
        const length = items.length - top.first;
        if (length > 0xffff) this.watch.check(this.place(top.offset), length * PAIR_BYTES);
        value = list(top.first === 0 ? items : items.splice(top.first), value);
        if (top.first === 0) items.length = 0;
        if (typeof value === "object" && value) this.lists?.set(value, top.offset);
        open.pop();
        top = open[open.length - 1];
        if (!top) return value;
      }
      items.push(value);
    }
  }

  #code(offset: number = this.offset): number {
    return offset < this.text.length ? this.text.charCodeAt(offset) : -1;
  }

  #scalar(): Value {
    const integer = this.signed && this.peekWord(INTEGER);
    if (integer) {
      this.advance(integer.length);
      return narrow(BigInt(integer));
    }
    let end = this.offset;
    let number = 0;
    for (let code; (code = this.#code(end) - 48) >= 0 && code <= 9; end++) {
      number = number * 10 + code;
    }
    if (end > this.offset) return this.#number(number, end);
    if (this.#code() === QUOTE) return this.#quoted();
    const word = this.peekWord(ATOM);
    if (!word) {
      this.expected(
        "a value",
        "Numbers have no sign, and an atom with other characters goes in double quotes.",
      );
    }
    this.advance(word.length);
    if (word === "nil") return null;
    let atom = this.#atoms.get(word);
    if (atom === undefined && this.#atoms.size < 1e4) {
      // V8 compares property keys by address, and runs compare atoms all the time.
      this.#atoms.set(word, atom = Object.keys({ [word]: 0 })[0]);
    }
    return atom ?? word;
  }

  #number(approximate: number, end: number): number | bigint {
    let value: number | bigint = approximate;
    if (approximate > Number.MAX_SAFE_INTEGER) {
      value = approximate > 2e19 ? Infinity : narrow(BigInt(this.text.slice(this.offset, end)));
      if (value >= 2 ** 64) this.fail("this number is too large", "Numbers end at 2^64 - 1.");
    }
    this.advance(end - this.offset);
    return value;
  }

  #quoted(): string {
    QUOTED.lastIndex = this.offset;
    const quoted = QUOTED.exec(this.text)?.[0] ?? "";
    try {
      const atom: string = JSON.parse(quoted);
      this.advance(quoted.length);
      return atom;
    } catch {
      this.fail("this quoted atom is malformed", "Close it on its line, and escape as JSON does.");
    }
  }
}
