/** Holds long tapes to the memory limit. They take far more room as arrays and lists than as text. */
import { type Limits, MEGABYTE, type Place, Watch } from "../../kit/mod.ts";

/** The bytes that a cell takes in an array, and in a list. */
export const IN_ARRAY = 8, IN_LIST = 40;

/** Stops at the memory limit, unless there is room for this many more bytes. */
export function reserve(bytes: number, limits: Limits, at?: Place): void {
  if (bytes > MEGABYTE) new Watch(limits).check(at, bytes);
}

/** Like `map`, but it stops at the memory limit. */
export function mapWatched<T, U>(items: readonly T[], limits: Limits, make: (item: T) => U): U[] {
  const watch = new Watch(limits);
  return items.map((item, i) => {
    if (i % 64 === 63) watch.check();
    return make(item);
  });
}

/** Like `map` and `join`, but in pieces, so that it never holds a string for every item. */
export function joined<T>(items: readonly T[], print: (item: T) => string, between = " "): string {
  const parts: string[] = [];
  for (let i = 0; i < items.length; i += 8192) {
    parts.push(items.slice(i, i + 8192).map((item) => print(item)).join(between));
  }
  return parts.join(between);
}

/** Like `replaceAll` for single characters, but in pieces, so that it never holds every match. */
export function replaced(
  text: string,
  what: string | RegExp,
  by: (found: string) => string,
): string {
  const parts: string[] = [];
  for (let from = 0, to; from < text.length; from = to) {
    to = from + 65536 + +(text.codePointAt(from + 65535)! > 0xffff);
    // Joining flattens what `replaceAll` leaves as a tree of pieces.
    parts.push([text.slice(from, to).replaceAll(what, by), ""].join(""));
  }
  return parts.join("");
}
