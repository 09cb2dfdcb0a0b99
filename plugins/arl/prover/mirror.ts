import { declared, Matcher, variable } from "../mod.ts";
import type { Halt, ResidualEvent } from "../symbolic/mod.ts";
import type { Side } from "./side.ts";

/** Compares what the two sides leave, under one renaming of variables for all programs. */
export class Mirror {
  readonly #matcher = new Matcher();
  /** For each block of int, those of int⁻¹ that have left the same text. */
  readonly #blocks: Set<number>[] = [];

  /** Unless it `renames`, each variable matches only the one of its own name. */
  constructor(readonly sides: readonly Side[], renames: boolean) {
    const { program, walker } = sides[0];
    for (const name of renames ? [] : declared(program)) {
      if (walker.dynamic.has(name)) this.#matcher.expressions(variable(name), variable(name));
    }
  }

  /** Whether the sides, at these points, leave the same text or both fail. */
  matches(points: readonly number[], a: ResidualEvent | Halt, b: ResidualEvent | Halt): boolean {
    const matcher = this.#matcher;
    if (a.kind === "exit" || a.kind === "failure") return a.kind === b.kind;
    const same = a.kind === "step" && b.kind === "step" && matcher.steps(a.step, b.step) ||
      a.kind === "if" && b.kind === "if" && matcher.expressions(a.test, b.test) ||
      a.kind === "fi" && b.kind === "fi" && a.arm === b.arm && matcher.expressions(a.test, b.test);
    const [left, right] = this.sides.map(({ walker }, i) => walker.points[points[i]].block);
    if (same) (this.#blocks[left] ??= new Set()).add(right);
    return same;
  }

  /** Whether the renaming keeps the residuals' inputs and outputs. */
  keepsDeclarations(): boolean {
    return this.#matcher.declarations(this.sides[0].declaration, this.sides[1].declaration);
  }

  /** The labels of the blocks that have left the same text, in the order of int. */
  labels(): [string, string][] {
    const [left, right] = this.sides;
    return this.#blocks.flatMap((others, block) =>
      [...others].map((other): [string, string] => [left.labels[block], right.labels[other]])
    );
  }
}
