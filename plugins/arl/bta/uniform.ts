import type { Division } from "../../kit/mod.ts";
import { type Program, type Step, variablesOf } from "../mod.ts";
import { partsOf } from "../syntax/mod.ts";
import { Causes } from "./causes.ts";

/** The paper's analysis: a variable has one binding time in the whole program. */
export function uniform(
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): Division {
  const uses = new Map<string, Step[]>();
  for (const { steps } of program.blocks) {
    for (const step of steps) {
      if (step.kind === "assert") continue;
      for (const name of variablesOf(...partsOf(step))) uses.getOrInsert(name, []).push(step);
    }
  }
  const causes = new Causes(program, given, dynamic);
  const done = new Set<Step>();
  for (const source of causes.variables()) {
    for (const step of uses.get(source) ?? []) {
      if (done.has(step)) continue;
      done.add(step);
      const reached = step.kind === "update" ? [step.target] : partsOf(step);
      for (const name of variablesOf(...reached)) causes.add(name, source, step);
    }
  }
  const division = new Set(causes.variables());
  return { dynamicAt: () => division, why: (name) => causes.why(name) };
}
