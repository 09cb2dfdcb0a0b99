import type { Division } from "../../kit/mod.ts";
import { type Program, type Step, variablesOf } from "../mod.ts";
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
      const sources = step.kind === "update"
        ? [step.value]
        : step.kind === "replace"
        ? [step.left, step.right]
        : [];
      for (const name of variablesOf(...sources)) {
        uses.get(name)?.push(step) ?? uses.set(name, [step]);
      }
    }
  }
  const causes = new Causes(program, given, dynamic);
  const done = new Set<Step>();
  for (const source of causes.variables()) {
    for (const step of uses.get(source) ?? []) {
      if (done.has(step)) continue;
      done.add(step);
      const reached = step.kind === "update"
        ? [step.target]
        : step.kind === "replace"
        ? [step.left, step.right]
        : [];
      for (const name of variablesOf(...reached)) causes.add(name, source, step);
    }
  }
  const division = new Set(causes.variables());
  return { dynamicAt: () => division, why: (name) => causes.why(name) };
}
