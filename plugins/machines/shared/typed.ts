/** Tapes of single characters, as people type them for an ordinary machine or its translation. */
import { type Source, VolteError } from "../../kit/mod.ts";
import { withoutEnd } from "./tape.ts";

/** How a machine's users type its input. */
export interface Typing {
  readonly blank: string;
  /** Whether a `*` puts the head on the next symbol. */
  readonly marksHead: boolean;
}

/** An input. */
export interface Word {
  readonly cells: readonly string[];
  /** The index of the cell on which the head starts. */
  readonly head: number;
}

export const HEAD_MARK = "*";

/** A character in JSON's quotes, or a word. */
const WORD = /("(?:[^"\\\p{Cc}]|\\["\\tnr]|\\u[\da-f]{4})")(?!\S)|\S+/gu;

export function isOneSymbol(text: string): boolean {
  return text.length === 1 || (text.length === 2 && text.codePointAt(0)! > 0xffff);
}

export function printCharacter(symbol: string): string {
  return /^[^\s"\p{C}]$/u.test(symbol) ? symbol : JSON.stringify(symbol);
}

/**
 * Reads "1 0 1" or "101". In the second form a space is a blank, and in both `_` is, unless the
 * machine `knows` it as a symbol. If its simulator has `spaceIsBlank`, a text that fits both is refused.
 */
export function readWord(
  source: Source,
  typing: Typing,
  knows: (symbol: string) => boolean,
  spaceIsBlank: boolean,
): Word {
  const { blank, marksHead } = typing;
  const wordOf = (parts: readonly string[]): Word => {
    const isMark = (part: string): boolean => marksHead && part === HEAD_MARK;
    const cells = parts.filter((part) => !isMark(part))
      .map((part): string => part.length > 2 && part[0] === '"' ? JSON.parse(part) : part)
      .map((symbol) => /^[_\s]$/.test(symbol) && !knows(symbol) ? blank : symbol);
    return { cells, head: Math.max(0, parts.findIndex(isMark)) };
  };
  const words = [...source.text.matchAll(WORD)], joined = wordOf([...source.text]);
  if (words.some(([word, quoted]) => !quoted && !isOneSymbol(word) && !knows(word))) return joined;
  const spaced = wordOf(words.map(([word]) => word));
  // Whoever spells a blank out, or quotes a symbol, parts symbols by spaces.
  const spelled = words.some(([word, quoted]) => quoted || (word === "_" && !knows(word)));
  if (!spaceIsBlank || spelled) return spaced;
  const [one, other] = [spaced, joined].map((word) => spellWord(word, typing, knows));
  if (one === other) return spaced;
  throw new VolteError({
    message: "this tape reads in two ways, since a space is a blank for this machine",
    at: { source, offset: source.text.search(/\s/) },
    hint: `Write ${one} if the spaces only part the symbols, or ${other} if they are blanks.`,
  });
}

/** A text that `readWord` reads back in one way only. */
export function spellWord(
  { cells, head }: Word,
  { blank, marksHead }: Typing,
  knows: (symbol: string) => boolean,
): string {
  const length = Math.max(head, withoutEnd(cells, blank).length);
  const symbols = cells.slice(0, length).map((s) =>
    s === " " && s === blank && !knows("_") ? "_" : s
  );
  const plain = symbols.every((s) => printCharacter(s) === s && !(marksHead && s === HEAD_MARK));
  const parts = plain ? symbols : symbols.map((symbol) => JSON.stringify(symbol));
  if (head > 0) parts.splice(head, 0, HEAD_MARK);
  return parts.join(plain ? "" : " ");
}
