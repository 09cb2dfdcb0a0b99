/** One interpreter as the specializer sees it, and the conditions under which a walk tells all. */
import { type Analysis, equal, list, type Store, type Value } from "../../kit/mod.ts";
import {
  declared,
  entryOf,
  failing,
  isNumber,
  type Program,
  reversePostorder,
  uniqueLabels,
} from "../mod.ts";
import { constantsOf, divide, planStep } from "../specializer/mod.ts";
import {
  idOf,
  isName,
  isStretch,
  isUnknown,
  leavesOf,
  MOST_PAIRS,
  pairsIn,
  unknownStretch,
  Walker,
} from "../symbolic/mod.ts";
import { Beyond } from "./beyond.ts";

/** A program's constants, which must be small enough to be taken apart. */
export function smallConstants(program: Program): Value[] {
  const constants = constantsOf(program);
  if (constants.every((value) => pairsIn(value) <= MOST_PAIRS)) return constants;
  throw new Beyond("the interpreter has a constant that is too large", program.at);
}

/** A stretch is as large backwards as it is forwards. */
function unturned(leaf: Value): Value {
  return isStretch(leaf) ? unknownStretch(idOf(leaf), 0, false) : leaf;
}

export class Side {
  readonly walker: Walker;
  readonly labels: readonly string[];
  /** A program with the inputs and outputs that all its residuals have. */
  readonly declaration: Program;
  /** The leaves of its constants, and how many pairs they have. */
  readonly #known: ReadonlySet<Value>;
  readonly #pairs: number;

  constructor(
    readonly program: Program,
    analysis: Analysis<Program>,
    given: readonly string[],
    reserved: readonly Value[],
  ) {
    const division = divide(analysis, program, given, []), all = declared(program);
    const dynamic = division.dynamicAt(entryOf(program), 0);
    for (const block of reversePostorder(program)) {
      const { steps, at } = program.blocks[block];
      for (let i = 0; i <= steps.length; i++) {
        const here = division.dynamicAt(block, i);
        const name = here === dynamic ? undefined : all.find((x) => here.has(x) !== dynamic.has(x));
        if (name === undefined) continue;
        throw new Beyond(
          `the analysis makes ${name} static in some places only, and the proof is for uniform divisions`,
          steps[i - 1]?.at ?? at,
        );
      }
    }
    this.walker = new Walker(program, dynamic, (block, index) => {
      const plan = planStep(program, division, block, index);
      if (plan.lifts.length === 0) return plan;
      const { at } = program.blocks[block].steps[index];
      throw new Beyond(`the static ${plan.lifts[0]} moves into a dynamic variable`, at);
    }, reserved);
    this.labels = uniqueLabels(program);
    this.declaration = failing(
      program.inputs.filter((name) => !given.includes(name)),
      program.outputs.filter((name) => dynamic.has(name)),
    );
    const constants = smallConstants(program);
    this.#known = new Set(constants.flatMap((value) => leavesOf(value)));
    this.#pairs = constants.reduce<number>((sum, value) => sum + pairsIn(value), 0);
  }

  /** The static store at the entry. */
  store(input: Store): Value[] {
    return this.walker.names.map((name) => input.get(name) ?? null);
  }

  /** A variable that does not hold what it held at the entry. Without one, there is just one exit. */
  changed(values: readonly Value[], input: Store): string | undefined {
    const { names } = this.walker, first = this.store(input);
    return names.find((x, i) => this.program.outputs.includes(x) && !equal(values[i], first[i]));
  }

  /**
   * A variable whose value the growth rule might count as new. It cannot if the value has no
   * number, no unknown rule and no more pairs than the input and the constants have.
   */
  growing(values: readonly Value[], input: Store): string | undefined {
    const whole = list([...input.values()]), own = leavesOf(whole).map(unturned);
    const mostPairs = pairsIn(whole, Infinity) - input.size + this.#pairs;
    const count = (leaves: Value[], leaf: Value): number => leaves.filter((x) => x === leaf).length;
    const isNew = (leaf: Value, _: number, leaves: Value[]): boolean =>
      isUnknown(leaf)
        ? !isName(leaf) && count(leaves, leaf) > count(own, leaf)
        : isNumber(leaf) && !this.#known.has(leaf) && !own.includes(leaf);
    return this.walker.names.find((_, i) =>
      pairsIn(values[i]) > mostPairs || leavesOf(values[i]).map(unturned).some(isNew)
    );
  }
}
