/** One interpreter as the specializer sees it, and the conditions under which a walk tells all. */
import { type Analysis, equal, type Store, type Value } from "../../kit/mod.ts";
import {
  declared,
  entryOf,
  failing,
  type Program,
  reversePostorder,
  uniqueLabels,
} from "../mod.ts";
import { constantsOf, divide, planStep } from "../specializer/mod.ts";
import { isTooLarge, Walker } from "../symbolic/mod.ts";
import { Beyond } from "./beyond.ts";
import { GrowthCheck } from "./growth.ts";

/** A program's constants, which must be small enough to be taken apart. */
export function smallConstants(program: Program): Value[] {
  const constants = constantsOf(program);
  if (!constants.some(isTooLarge)) return constants;
  throw new Beyond("the interpreter has a constant that is too large", program.at);
}

export class Side {
  readonly walker: Walker;
  readonly labels: readonly string[];
  /** A program with the inputs and outputs that all its residuals have. */
  readonly declaration: Program;
  readonly #growth: GrowthCheck;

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
    this.#growth = new GrowthCheck(smallConstants(program));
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

  /** A variable whose value the specializer's growth rule might count as new. */
  growing(values: readonly Value[], input: Store): string | undefined {
    return this.walker.names[this.#growth.firstNew(values, input)];
  }
}
