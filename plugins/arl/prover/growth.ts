/**
 * Shows that the specializer's growth rule never fires. The rule looks at the static values at each
 * dynamic `if`, and needs a _new_ one whatever `R-spec.growth` is. A value is new if it holds a
 * number that is in neither the interpreter's constants nor its static input, or has more pairs
 * than both together. A symbolic value is new for no machine if these three hold:
 *
 * 1. Each number that it shows is shown by the constants or the input. An unknown adds no other
 *    number, for it stands for a part of the input: static code copies unknowns, and makes none.
 * 2. It shows no more pairs than the constants and the input together.
 * 3. It holds each unknown rule and stretch at most as often as the input does. Filling one in adds
 *    the same pairs wherever it stands, and a name adds none, so 2 stays true.
 */
import type { Store, Value } from "../../kit/mod.ts";
import { isNumber } from "../mod.ts";
import { idOf, isUnknown, isUnknownName, leavesOf } from "../symbolic/mod.ts";

export class GrowthCheck {
  readonly #constants: ReadonlySet<Value>;
  readonly #constantPairs: number;

  /** Each constant counts as often as it is written, as it does for the rule. */
  constructor(constants: readonly Value[]) {
    const leaves = constants.flatMap((value) => leavesOf(value));
    this.#constants = new Set(leaves);
    // A tree has one pair less than it has leaves.
    this.#constantPairs = leaves.length - constants.length;
  }

  /** The index of the first value that may be new for some machine, or -1. */
  firstNew(values: readonly Value[], input: Store): number {
    const given: Value[] = [];
    for (const value of input.values()) leavesOf(value, given);
    const mostPairs = given.length - input.size + this.#constantPairs;
    const uses = (leaves: readonly Value[], unknown: Value): number =>
      leaves.filter((leaf) => idOf(leaf) === idOf(unknown)).length;
    const isNew = (leaf: Value, _: number, leaves: readonly Value[]): boolean =>
      isUnknown(leaf)
        ? !isUnknownName(leaf) && uses(leaves, leaf) > uses(given, leaf)
        : isNumber(leaf) && !this.#constants.has(leaf) && !given.includes(leaf);
    return values.findIndex((value) => {
      if (value === null) return false;
      const leaves = leavesOf(value);
      return leaves.length - 1 > mostPairs || leaves.some(isNew);
    });
  }
}
