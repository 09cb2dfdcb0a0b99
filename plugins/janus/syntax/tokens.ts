import { narrow, Scanner } from "../../kit/mod.ts";
import type { Integer } from "./tree.ts";

const NUMBER = /0[xX][\da-fA-F]+|0[oO][0-7]+|0b[01]+|\d+/y;
const STRING = /"[^"\\\n\r]*(?:\\.[^"\\\n\r]*)*"/y;
const ESCAPE = /\\(x[\da-fA-F]+|o[0-7]+|\d+|.)/g;
const ESCAPES = new Map(Object.entries({
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "&": "",
  '"': '"',
  "'": "'",
  "\\": "\\",
}));

/** The tokens of Janus, for programs and for stores. */
export class Tokens extends Scanner {
  /** Comments are as in C. */
  override advance(length: number): void {
    super.advance(length);
    const { end } = this;
    while (this.text.startsWith("/*", this.offset)) {
      const close = this.text.indexOf("*/", this.offset + 2);
      if (close < 0) this.fail("this comment is never closed", 'Add the missing "*/".');
      super.advance(close + 2 - this.offset);
    }
    this.end = end;
  }

  /** The text that a sticky pattern matches here, or "", without moving. */
  peek(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text)?.[0] ?? "";
  }

  /** A number with its sign, if one comes next. */
  integer(): Integer | undefined {
    const start = this.offset, negative = this.accept("-");
    if (!negative) this.accept("+");
    const digits = this.peek(NUMBER);
    if (!digits) return void (this.offset = start);
    if (/^(\.\d|_)/.test(this.text.substr(this.offset + digits.length, 2))) {
      this.fail("this is no integer", "Write its digits without a point or a separator.");
    }
    this.advance(digits.length);
    const value = digits.length < 14 ? Number(digits) : narrow(BigInt(digits));
    return negative && value !== 0 ? -value : value;
  }

  /** A text in double quotes, with Haskell's escapes. */
  string(): string {
    const quoted = this.peek(STRING);
    if (!quoted) this.expected("a text in double quotes", "It must end on its line.");
    const text = quoted.slice(1, -1).replace(ESCAPE, (escape, body: string, offset: number) => {
      const code = Number(`0${body}`);
      return ESCAPES.get(body) ??
        (/\w/.test(body) && code <= 0x10ffff
          ? String.fromCodePoint(code)
          : this.fail(`there is no escape ${escape}`, undefined, this.offset + 1 + offset));
    });
    this.advance(quoted.length);
    return text;
  }
}

/** A text as `Tokens.string` reads it. */
export function quote(text: string): string {
  const escape = (char: string): string => {
    const letter = [...ESCAPES].find(([, meaning]) => meaning === char)?.[0];
    return `\\${letter ?? `${char.charCodeAt(0)}\\&`}`;
  };
  return `"${text.replace(/["\\\p{Cc}\u2028\u2029]/gu, escape)}"`;
}
