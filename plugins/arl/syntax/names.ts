import { KEYWORDS } from "./tree.ts";

/** Whether a text can be a variable or a label. */
export function isName(text: string): boolean {
  return /^\p{L}[\p{L}\p{M}\p{N}_']*$/u.test(text) && !KEYWORDS.has(text);
}

/** Returns a maker of names such as `x_1` and `x_2`, which differ from each other and from `taken`. */
export function freshNames(taken: Iterable<string>): (stem: string) => string {
  const used = new Set(taken), counts = new Map<string, number>();
  return (stem) => {
    let count = counts.get(stem) ?? 0;
    while (used.has(`${stem}_${++count}`));
    counts.set(stem, count);
    return `${stem}_${count}`;
  };
}
