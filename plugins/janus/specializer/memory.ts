/** What is known of each variable and each cell, with a trail by which changes are taken back. */
import type { Data, Declaration, Integer } from "../mod.ts";

/** A known stack. */
export type Stack = { readonly top: Integer; readonly rest: Stack; readonly size: number } | null;
export type Content = Integer | Stack;

/** A number or a stack. Once it is unknown, it stays so. */
export interface Cell {
  /** Missing if it is unknown. */
  value?: Content;
  /** What the residual's variable holds for as long as the value is known. */
  readonly base: Content;
  readonly owner: Variable;
  readonly offset: number;
}

/** Storage, under the name that it has in the residual. */
export interface Variable {
  readonly name: string;
  readonly declared: Declaration;
  /** Those that are known. */
  readonly sizes: readonly (number | undefined)[];
  /** Empty if nothing was ever known. */
  readonly cells: Cell[];
  /** Nothing changes it, so it stays known even where the residual reads it. */
  readonly constant: boolean;
  /** Older variables have lower numbers. */
  readonly birth: number;
  /** Whether the residual mentions it. */
  used: boolean;
  /** Whether its scope has ended. */
  ended: boolean;
}

/** A variable, a row or a cell. An index is missing if it is unknown, or outside its array. */
export interface Part {
  readonly variable: Variable;
  readonly indices: readonly (number | undefined)[];
}

/** The whole value of a part, cell by cell. */
export interface Known {
  readonly sizes: readonly number[];
  readonly values: readonly Content[];
}

export function pushed(top: Integer, rest: Stack): Stack {
  return { top, rest, size: (rest?.size ?? 0) + 1 };
}

/** From the top down. */
export function itemsOf(stack: Stack): Integer[] {
  const items = [];
  for (; stack; stack = stack.rest) items.push(stack.top);
  return items;
}

export function same(a?: Content, b?: Content): boolean {
  while (a !== b) {
    if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.top !== b.top) return false;
    [a, b] = [a.rest, b.rest];
  }
  return true;
}

export function product(sizes: readonly number[]): number {
  return sizes.reduce((a, b) => a * b, 1);
}

export function whole(variable: Variable): Part {
  return { variable, indices: [] };
}

export function isExact({ indices }: Part): boolean {
  return !indices.includes(undefined);
}

/** All cells that a part may stand for. */
export function cellsOf({ variable: { cells, sizes }, indices }: Part): Cell[] {
  if (indices.length === 0 || cells.length === 0) return cells;
  let first = 0, count = cells.length;
  for (let i = 0; indices[i] !== undefined; i++) first += indices[i]! * (count /= sizes[i]!);
  return cells.slice(first, first + count);
}

/** The one cell of a part that is no array, if its value is known. */
export function knownCell(part: Part): Cell | undefined {
  const cell = isExact(part) ? cellsOf(part)[0] : undefined;
  return cell?.value === undefined ? undefined : cell;
}

export function knownOf(part: Part): Known | undefined {
  const values = isExact(part) ? cellsOf(part).map(({ value }) => value) : [];
  if (values.length === 0 || values.includes(undefined)) return undefined;
  return { sizes: part.variable.sizes.slice(part.indices.length), values } as Known;
}

export function dataOf({ sizes, values }: Known): Data {
  let level = values.map((value): Data => typeof value === "object" ? itemsOf(value) : value);
  for (const size of sizes.toReversed()) {
    const items = level;
    level = Array.from(
      { length: items.length / size },
      (_, i) => items.slice(i * size, (i + 1) * size),
    );
  }
  return level[0];
}

/** An order that depends neither on names nor on when a change was found. */
export function inOrder(cells: Iterable<Cell>): Cell[] {
  return [...cells].sort((a, b) => a.owner.birth - b.owner.birth || a.offset - b.offset);
}

export class Memory {
  readonly #cells: Cell[] = [];
  readonly #before: (Content | undefined)[] = [];
  #births = 0;

  /** A variable with these values. In the residual, it starts with them too unless it is `blank`. */
  create(
    name: string,
    declared: Declaration,
    { sizes, values = [] }: { sizes: Variable["sizes"]; values?: Known["values"] },
    { constant = false, blank = false } = {},
  ): Variable {
    const isStack = declared.type === "stack", cells: Cell[] = [];
    const owner = {
      name,
      declared,
      sizes,
      cells,
      constant: constant && !isStack,
      birth: this.#births++,
      used: values.length === 0,
      ended: false,
    };
    values.forEach((value, offset) =>
      cells.push({ value, base: isStack ? null : blank ? 0 : value, owner, offset })
    );
    return owner;
  }

  set(cell: Cell, value: Content | undefined): void {
    this.#cells.push(cell);
    this.#before.push(cell.value);
    cell.value = value;
  }

  /** The present, for `undo` and `changes`. */
  get mark(): number {
    return this.#cells.length;
  }

  undo(mark: number): void {
    while (this.#cells.length > mark) this.#cells.pop()!.value = this.#before.pop();
  }

  /** The cells that differ from what they were at `mark`, with their present values. */
  changes(mark: number): Map<Cell, Content | undefined> {
    const changed = new Map<Cell, Content | undefined>();
    for (let i = this.#cells.length - 1; i >= mark; i--) {
      if (!this.#cells[i].owner.ended) changed.set(this.#cells[i], this.#before[i]);
    }
    for (const [cell, before] of changed) {
      if (same(before, cell.value)) changed.delete(cell);
      else changed.set(cell, cell.value);
    }
    return changed;
  }
}
