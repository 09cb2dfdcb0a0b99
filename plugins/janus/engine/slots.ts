/** Variables as generated code holds them. Compiled modules hold the text of these functions. */
import { type Data, type Integer, sizesOf } from "../syntax/mod.ts";

/**
 * How a variable lies in the slots. A number or a stack takes one. If it is `boxed`, because
 * another name may reach it, it takes a buffer and an index. An array takes those and its sizes.
 */
export interface Layout {
  readonly slot: number;
  readonly rank: number;
  readonly boxed: boolean;
  readonly isStack: boolean;
}

/** A variable that a run may be given. */
export interface Input extends Layout {
  readonly name: string;
  /** What it is, in words. */
  readonly what: string;
  /** Those that are known before the run. */
  readonly sizes: readonly (number | null)[];
  /** The least and the greatest number. */
  readonly range?: readonly string[];
  readonly isWide: boolean;
  readonly buffer: string;
  readonly required: boolean;
}

export type Slots = readonly unknown[];
export type Cells = Integer[];

/** The one form of an integer. */
export function integerOf(n: Integer): Integer {
  return Number.isSafeInteger(Number(n)) ? Number(n) : n;
}

/** The cells of an array as data. */
export function cellsOf(buffer: Cells, offset: number, sizes: readonly number[]): Data {
  if (sizes.length === 0) return integerOf(buffer[offset]);
  const inner = sizes.slice(1), stride = inner.reduce((a, b) => a * b, 1), rows: Data[] = [];
  for (let i = 0; i < sizes[0]; i++) rows.push(cellsOf(buffer, offset + i * stride, inner));
  return rows;
}

/** How many numbers a variable holds. */
export function countOf({ slot, rank, boxed, isStack }: Layout, slots: Slots): number {
  const [buffer, offset, ...sizes] = slots.slice(slot, slot + 2 + rank) as [Cells, ...number[]];
  if (!isStack) return sizes.reduce((a, b) => a * b, 1);
  return (boxed ? buffer[offset] as unknown as Cells : buffer).length;
}

/** A variable's value. */
export function dataOf({ slot, rank, boxed, isStack }: Layout, slots: Slots): Data {
  const [first, offset, ...sizes] = slots.slice(slot, slot + 2 + rank) as [Cells, ...number[]];
  if (rank > 0) return cellsOf(first, offset, sizes);
  const held = boxed ? first[offset] : first;
  if (!isStack) return integerOf(held as Integer);
  return (held as Cells).map(integerOf).reverse();
}

/** The slots of an input, which must fit its declaration. */
export function slotsOf(
  { name, what, rank, isStack, sizes, range, isWide, buffer }: Input,
  data: Data,
  refuse: (message: string, variable: string) => never,
  allocate: (buffer: string, count: number) => Cells,
): Slots {
  const found = isStack ? sizesOf(data).slice(0, 1) : sizesOf(data), items: Cells = [];
  if (found.length !== (isStack ? 1 : rank)) refuse(`${name} must be ${what}`, name);
  if (!isStack && found.some((size, i) => size === 0 || size !== (sizes[i] ?? size))) {
    const wanted = sizes.map((size) => `[${size ?? ""}]`).join("");
    refuse(`${name} is declared as ${name}${wanted}, but is given as [${found.join("][")}]`, name);
  }
  const [least, most] = range?.map(BigInt) ?? [-Infinity, Infinity];
  const gather = (part: Data, depth: number): void => {
    if (depth < found.length) {
      if (!Array.isArray(part) || part.length !== found[depth]) {
        refuse(`the rows of ${name} differ in length`, name);
      }
      for (const item of part as Data[]) gather(item, depth + 1);
      return;
    }
    const n = part as Integer;
    if (typeof n !== "bigint" && !Number.isSafeInteger(n)) {
      refuse(`${name} holds ${n}, which is no exact integer`, name);
    }
    if (n < least || n > most) {
      refuse(`${name} takes numbers from ${least} to ${most}, but is given ${n}`, name);
    }
    items.push(isWide ? BigInt(n) : integerOf(n));
  };
  gather(data, 0);
  if (rank === 0) return [isStack ? items.reverse() : items[0]];
  const cells = allocate(buffer, items.length);
  items.forEach((item, i) => cells[i] = item);
  return [cells, 0, ...found];
}
