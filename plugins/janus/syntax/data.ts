/** The values of variables, plainly and as text. Compiled modules hold these functions' text. */
import type { Integer } from "./tree.ts";

/** An integer, an array of data, or the items of a stack from the top down. */
export type Data = Integer | readonly Data[];

/** A value as Jana prints it, cut off after about `width` characters. */
export function printData(data: Data, isStack = false, width = Infinity): string {
  if (typeof data !== "object") {
    // Finding the digits of a huge number takes seconds.
    const isHuge = width < Infinity && BigInt.asIntN(4096, BigInt(data)) !== BigInt(data);
    const digits = isHuge ? "a huge number" : `${data}`;
    return digits.length > width ? `${digits.slice(0, width)}…` : digits;
  }
  if (isStack && data.length === 0) return "nil";
  const items = data.slice(0, width).map((item) => printData(item, false, width)).join(", ");
  const shown = items.length > width ? `${items.slice(0, width)}…` : items;
  return isStack ? `<${shown}]` : `{${shown}}`;
}

/** The size of an array in each dimension. */
export function sizesOf(data: Data): number[] {
  return typeof data === "object" ? [data.length, ...sizesOf(data[0])] : [];
}

/** A variable with its value: `n = 5`, `a[2] = {1, 2}` or `s = <2, 1]`. */
export function printVariable(name: string, data: Data, isStack = false, width = Infinity): string {
  const sizes = isStack ? "" : sizesOf(data).map((size) => `[${size}]`).join("");
  return `${name}${sizes} = ${printData(data, isStack, width)}`;
}
