/** The words and marks of machine files. */
import { type Limits, type Place, type Source, VolteError, Watch } from "../../kit/mod.ts";
import { IN_ARRAY } from "./memory.ts";
import { BARE, type Name, nameOf } from "./names.ts";

export interface Token extends Place {
  readonly kind: "word" | "quoted" | "mark";
  readonly text: string;
}

const TOKEN = new RegExp(
  String
    .raw`[^\S\r\n]+|//[^\r\n]*|("[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*")|([/|:])|(${BARE.source})|([^])`,
  "uy",
);
const LINE_END = /[\r\n]/g;

export function reject(at: Place, message: string, hint?: string): never {
  throw new VolteError({ message, hint, at: { source: at.source, offset: at.offset } });
}

function isAlphanumeric(code: number): boolean {
  return (code >= 48 && code <= 57) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122);
}

/** Hands out the tokens of a line one by one, since a line may be a whole long tape. */
export class Tokens {
  readonly #watch: Watch;
  #count = 0;
  #inLine = 0;

  constructor(readonly source: Source, limits: Limits, public offset = 0) {
    this.#watch = new Watch(limits);
  }

  /** The next token, or nothing at the end of the line. */
  next(): Token | undefined {
    const { source } = this, { text } = source;
    if (++this.#count % 8192 === 0) {
      // An array of the line's symbols is copied when it grows.
      const growth = this.#count % 2 ** 18 === 0 ? 1.5 * IN_ARRAY * this.#inLine : 0;
      this.#watch.check({ source, offset: this.offset }, growth);
    }
    this.#inLine++;
    for (;;) {
      while (text[this.offset] === " ") this.offset++;
      const { offset } = this;
      if (offset >= text.length || text[offset] === "\n" || text[offset] === "\r") return undefined;
      let end = offset;
      while (end < text.length && isAlphanumeric(text.charCodeAt(end))) end++;
      if (text[end] === " " || text[end] === "\n") {
        return { source, offset, kind: "word", text: text.slice(offset, this.offset = end) };
      }
      TOKEN.lastIndex = offset;
      const [whole, quoted, mark, word, stray] = TOKEN.exec(text)!;
      if (stray) {
        const hint =
          "Part names by spaces, and put one with such a character in straight double quotes.";
        reject({ source, offset }, `unexpected ${JSON.stringify(stray)}`, hint);
      }
      this.offset += whole.length;
      if (quoted) return { source, offset, kind: "quoted", text: unquote(quoted, source, offset) };
      if (mark ?? word) return { source, offset, kind: mark ? "mark" : "word", text: whole };
    }
  }

  /** What `read` makes of each token that is left in the line. */
  rest<T>(read: (token: Token) => T): T[] {
    const items: T[] = [];
    for (let token; (token = this.next());) items.push(read(token));
    return items;
  }

  /** Moves to the next line, if there is one. */
  nextLine(): boolean {
    LINE_END.lastIndex = this.offset;
    this.#inLine = 0;
    const found = LINE_END.test(this.source.text);
    if (found) this.offset = LINE_END.lastIndex;
    return found;
  }
}

function unquote(quoted: string, source: Source, offset: number): string {
  try {
    return JSON.parse(quoted);
  } catch {
    reject({ source, offset }, "this quoted name is malformed", "Escape as JSON does.");
  }
}

export function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === "mark" && token.text === mark;
}

export function readName(token: Token): Name {
  if (token.kind === "mark") {
    reject(
      token,
      `expected a name, but found "${token.text}"`,
      "Put it in double quotes to use it as one.",
    );
  }
  if (token.kind === "word" && token.text === "nil") {
    reject(token, "nil is neither a state nor a symbol");
  }
  return token.kind === "quoted" ? token.text : nameOf(token.text);
}
