/**
 * A symbolic value is an ordinary value in which negative numbers, which ARL lacks, stand for
 * unknowns. None of them is nil. Values that are `equal` are so whatever the unknowns stand for.
 */
import { isPair, type Sort, type Value } from "../../kit/mod.ts";

/** A name, a rule or a stretch. */
export type Unknown = number;

const NAME = 0, RULE = 1, FORWARDS = 2, BACKWARDS = 3;

/** A name has no view, and keeps the index of its sort in that place. */
const SORTS = [undefined, "atom", "number"] as const;

function unknown(id: number, view: number, type: number): Unknown {
  // A shift would overflow in a long search, and turn the unknown into a number.
  return -1 - (16 * id + 4 * view + type);
}

/** Any atom or number, or any of one sort. */
export function unknownName(id: number, sort?: Sort): Unknown {
  return unknown(id, SORTS.indexOf(sort), NAME);
}

/** Any rule. Each `view`, from 0 to 3, writes it in a form of its own. */
export function unknownRule(id: number, view: number): Unknown {
  return unknown(id, view, RULE);
}

/** One or more rules, only ever at a pair's head: `(stretch . rest)` lists them before `rest`. */
export function unknownStretch(id: number, view: number, backwards: boolean): Unknown {
  return unknown(id, view, backwards ? BACKWARDS : FORWARDS);
}

export function isUnknown(value: Value): value is Unknown {
  return typeof value === "number" && value < 0;
}

export function isUnknownName(value: Value): boolean {
  return isUnknown(value) && (~value & 3) === NAME;
}

export function isUnknownRule(value: Value): boolean {
  return isUnknown(value) && (~value & 3) === RULE;
}

export function isStretch(value: Value): boolean {
  return isUnknown(value) && (~value & 3) >= FORWARDS;
}

export function isBackwards(value: Value): boolean {
  return isUnknown(value) && (~value & 3) === BACKWARDS;
}

/** What tells an unknown from all others, whatever its view and direction. Known values have -1. */
export function idOf(value: Value): number {
  return isUnknown(value) ? (-1 - value - (~value & 15)) / 16 : -1;
}

export function viewOf(value: Unknown): number {
  return ~value >> 2 & 3;
}

/** The value itself, unless it is a rule or a stretch of the view `from`. */
export function withView(value: Value, from: number, to: number): Value {
  const moves = isUnknown(value) && !isUnknownName(value) && viewOf(value) === from;
  return moves ? unknown(idOf(value), to, ~value & 3) : value;
}

/** The sort of an atom, a number or an unknown name, if it has one. */
export function sortOfName(name: Value): Sort | undefined {
  if (isUnknown(name)) return SORTS[viewOf(name)];
  return typeof name === "string" ? "atom" : "number";
}

/** The most pairs in a value that static code makes or names. This bounds the recursion over it. */
export const MOST_PAIRS = 1000;

export function isTooLarge(value: Value): boolean {
  return roomAfter(value, MOST_PAIRS) < 0;
}

/** What is left of `room` for pairs. It stops below 0, as shared halves can make a tree huge. */
function roomAfter(value: Value, room: number): number {
  for (; isPair(value) && room >= 0; value = value.tl) room = roomAfter(value.hd, room - 1);
  return room;
}

/** The value with `change` applied to each part, halves first. What stays the same is shared. */
export function rewrite(value: Value, change: (part: Value) => Value): Value {
  if (!isPair(value)) return change(value);
  const hd = rewrite(value.hd, change), tl = rewrite(value.tl, change);
  return change(hd === value.hd && tl === value.tl ? value : { hd, tl });
}

/** Whether the value or one of its parts passes the test. */
export function contains(value: Value, test: (part: Value) => boolean): boolean {
  return test(value) || isPair(value) && (contains(value.hd, test) || contains(value.tl, test));
}

/** What a value holds besides pairs, from left to right. */
export function leavesOf(value: Value, leaves: Value[] = []): Value[] {
  for (; isPair(value); value = value.tl) leavesOf(value.hd, leaves);
  leaves.push(value);
  return leaves;
}

/** A template with `names[i]` in the place of its unknown name i. */
export function instance(template: Value, names: readonly Value[]): Value {
  return rewrite(template, (part) => isUnknownName(part) ? names[idOf(part)] : part);
}
