import { isPair, printValue, type Value } from "../../kit/mod.ts";
import {
  idOf,
  isBackwards,
  isUnknown,
  isUnknownName,
  isUnknownRule,
  sortOfName,
  type Unknown,
  viewOf,
} from "./unknown.ts";
import { ALIKE, type World } from "./world.ts";

/**
 * Writes worlds so that two have the same text only if they differ in no more than the numbering of
 * their unknowns. `?1` is a name, `@2` a rule, `*3` a stretch, and `~3` that stretch backwards.
 * `?1a` is an atom and `?1n` a number. Outside its store's own view, `@2'` is inverted, and `@2=` is
 * its own inverse.
 */
export class WorldPrinter {
  readonly #scalars = new Map<Value, string>();
  /** The ids in the order of their first use. */
  #ids: number[] = [];
  #view = 0;

  /** `labels` has, for each view, what to write before each value. Nil is left out. */
  constructor(readonly labels: readonly (readonly string[])[]) {}

  /** The text of each store, and then that of the inequalities. */
  print({ stores, unequal }: World): string[] {
    this.#ids = [];
    const texts = stores.map((values, view) => {
      let text = "";
      this.#view = view;
      for (let i = 0; i < values.length; i++) {
        if (values[i] !== null) text += ` ${this.labels[view][i]}${this.#value(values[i])}`;
      }
      return text;
    });
    const facts = unequal.map((pair) => {
      const a = this.#value(pair[0]), b = this.#value(pair[1]);
      return a < b ? ` ${a}!=${b}` : ` ${b}!=${a}`;
    });
    return [...texts, [...new Set(facts)].sort().join("")];
  }

  #unknown(value: Unknown): string {
    const number = this.#ids.indexOf(idOf(value)) + 1 || this.#ids.push(idOf(value));
    if (isUnknownName(value)) return `?${number}${sortOfName(value)?.[0] ?? ""}`;
    const view = viewOf(value), mark = view === this.#view ? "" : view === ALIKE ? "=" : "'";
    return `${isUnknownRule(value) ? "@" : isBackwards(value) ? "~" : "*"}${number}${mark}`;
  }

  #value(value: Value): string {
    if (isUnknown(value)) return this.#unknown(value);
    if (!isPair(value)) return this.#scalars.getOrInsertComputed(value, printValue);
    let text = `(${this.#value(value.hd)}`, rest = value.tl;
    for (; isPair(rest); rest = rest.tl) text += ` ${this.#value(rest.hd)}`;
    return rest === null ? `${text})` : `${text} . ${this.#value(rest)})`;
  }
}
