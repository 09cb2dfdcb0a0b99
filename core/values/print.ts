import { VolteError } from "../errors.ts";
import { isPair, type Pair, type Value } from "./value.ts";

/** An atom that needs no double quotes. */
export const ATOM: RegExp = /[\p{L}#$!][\p{L}\p{M}\p{N}_'’#$!]*/uy;
const BARE = new RegExp(`^${ATOM.source}$`, "u");
/** Half of the longest string that V8 can hold. */
const LONGEST = 2 ** 28;

function printScalar(value: Exclude<Value, Pair>): string {
  if (typeof value !== "string") return value === null ? "nil" : String(value);
  const bare = value !== "nil" && BARE.test(value) && !value.includes("’");
  return bare ? value : JSON.stringify(value);
}

/** A quick lower bound on a text's length. Shared halves can make a small value huge as a text. */
function isTooLong(value: Value): boolean {
  for (let open = [value], length = 0; open.length > 0;) {
    for (value = open.pop()!; isPair(value); value = value.hd, length += 2) open.push(value.tl);
    if ((length += typeof value === "string" ? value.length : 0) > LONGEST) return true;
  }
  return false;
}

/** How to print values. */
export interface Notation {
  /** Dotted pairs in place of list notation. */
  readonly dotted?: boolean;
  /** Cut the text off after about this many characters. */
  readonly width?: number;
}

/** A value as text, without the leading quote of a constant. */
export function printValue(value: Value, { dotted, width = Infinity }: Notation = {}): string {
  if (!isPair(value)) return printScalar(value);
  let text = "";
  let parts: string[] = [];
  let length = 0;
  const put = (part: string): void => {
    length += part.length;
    if (parts.push(part) < 8192) return;
    if (length > LONGEST || (text === "" && width > LONGEST && isTooLong(value))) {
      throw new VolteError({ message: "a value is too large to print: over 256 MB" }, "limit");
    }
    text += parts.join("");
    parts = [];
  };
  // For each open list: what remains of it, and how many ")" it owes.
  const rests: Value[] = [];
  const owed: number[] = [];
  for (let item: Value = value; length <= width;) {
    for (; isPair(item); item = item.hd) {
      put("(");
      rests.push(item.tl);
      owed.push(1);
    }
    put(printScalar(item));
    let rest = rests.pop();
    for (; rest !== undefined && !isPair(rest); rest = rests.pop()) {
      if (dotted || rest !== null) put(` . ${printScalar(rest)}`);
      put(")".repeat(owed.pop()!));
    }
    if (rest === undefined) return text + parts.join("");
    put(dotted ? " . (" : " ");
    if (dotted) owed[owed.length - 1]++;
    rests.push(rest.tl);
    item = rest.hd;
  }
  return `${(text + parts.join("")).slice(0, width)}…`;
}
