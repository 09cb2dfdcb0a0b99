/** int or int⁻¹, divided as the specializer divides it. */
import {
  type Analysis,
  type Division,
  equal,
  grouped,
  type Place,
  type Store,
  type Value,
} from "../../kit/mod.ts";
import {
  declared,
  entryOf,
  failing,
  type Program,
  reversePostorder,
  uniqueLabels,
  variablesOf,
} from "../mod.ts";
import { constantsOf, divide, planStep } from "../specializer/mod.ts";
import { isTooLarge, MOST_PAIRS, type Premises, Walker } from "../symbolic/mod.ts";
import { Unsupported } from "./unsupported.ts";
import { GrowthCheck } from "./growth.ts";

/** A program's constants, which must be small enough to be taken apart. */
export function smallConstants(program: Program): Value[] {
  const large = program.blocks.find((block) =>
    constantsOf({ ...program, blocks: [block] }).some(isTooLarge)
  );
  if (!large) return constantsOf(program);
  const message = `this block has a constant of over ${grouped(MOST_PAIRS)} pairs`;
  throw new Unsupported(`${message}, which is too large for a proof`, large.at);
}

export class Side {
  readonly walker: Walker;
  readonly labels: readonly string[];
  /** A program with the inputs and outputs that all its residuals have. */
  readonly declaration: Program;
  readonly division: Division;
  readonly #growth: GrowthCheck;

  constructor(
    readonly name: "int" | "int⁻¹",
    readonly program: Program,
    analysis: Analysis<Program>,
    given: readonly string[],
    premises: Premises,
  ) {
    const division = this.division = divide(analysis, program, given, []), all = declared(program);
    const dynamic = division.dynamicAt(entryOf(program), 0);
    for (const block of reversePostorder(program)) {
      const { steps, at } = program.blocks[block];
      for (let i = 0; i <= steps.length; i++) {
        const here = division.dynamicAt(block, i);
        const name = here === dynamic ? undefined : all.find((x) => here.has(x) !== dynamic.has(x));
        if (name === undefined) continue;
        throw new Unsupported(
          `${name} is static in some places and dynamic in others, but the proof needs a uniform division`,
          steps[i - 1]?.at ?? at,
          "R-spec.bta=uniform gives one.",
        );
      }
    }
    this.walker = new Walker(program, dynamic, (block, index) => {
      const plan = planStep(program, division, block, index);
      if (plan.lifts.length === 0) return plan;
      const { at } = program.blocks[block].steps[index];
      throw new Unsupported(
        `the static ${
          plan.lifts[0]
        } moves into a dynamic variable here, which the proof does not cover`,
        at,
      );
    }, premises);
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

  /** An output that does not hold what it held at the entry. If none, the residual has one exit. */
  changed(values: readonly Value[], input: Store): string | undefined {
    const { names } = this.walker, first = this.store(input);
    return names.find((x, i) => this.program.outputs.includes(x) && !equal(values[i], first[i]));
  }

  /** The place of the first step that gives a variable a value. */
  placeOf(name: string): Place | undefined {
    const { blocks } = this.program;
    return reversePostorder(this.program).flatMap((block) => blocks[block].steps).find((step) =>
      step.kind === "update"
        ? step.target.name === name
        : step.kind === "replace" && variablesOf(step.left).includes(name)
    )?.at;
  }

  /** A variable whose value the specializer's growth rule might count as new. */
  growing(values: readonly Value[], input: Store): string | undefined {
    return this.walker.names[this.#growth.firstNew(values, input)];
  }
}
