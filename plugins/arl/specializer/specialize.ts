import {
  type Analysis,
  checkStore,
  defaultLimits,
  type Division,
  type Fault,
  type GeneratingExtension,
  grouped,
} from "../../kit/mod.ts";
import type { Program } from "../mod.ts";
import { type Compiler, compilerFor } from "./compiler.ts";
import { Growing } from "./growth.ts";
import { checkDeclared } from "./plan.ts";
import { residualOf } from "./residual.ts";

/** Refuses names that the program does not have, and divides it. */
export function divide(
  analysis: Analysis<Program>,
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): Division {
  checkStore(new Map(given.map((name) => [name, null])), program.inputs, []);
  for (const name of dynamic) checkDeclared(program, name);
  return analysis.divide(program, given, dynamic);
}

/** The generating extension of a program. `mostNewValues` bounds the new values at one dynamic `if`. */
export function generate(
  analysis: Analysis<Program>,
  mostNewValues: number,
  program: Program,
  given: readonly string[],
  dynamic: readonly string[],
): GeneratingExtension<Program> {
  const forcing = (forced: readonly string[]): Compiler =>
    compilerFor(program, divide(analysis, program, given, forced), given, mostNewValues);
  const first = forcing(dynamic);
  const retries = new Map<string, Compiler>();
  return (store, limits = defaultLimits) => {
    if (store.size !== given.length || !given.every((name) => store.has(name))) {
      checkStore(store, given);
    }
    const notes: Fault[] = [];
    for (let current = first, forced = dynamic;;) {
      try {
        return residualOf(current, store, limits, notes);
      } catch (error) {
        if (!(error instanceof Growing)) throw error;
        for (const name of error.variables) {
          const message = `${name} took over ${
            grouped(mostNewValues)
          } new values at this dynamic test, so it is made dynamic`;
          notes.push({ message, at: error.at });
        }
        forced = [...forced, ...error.variables].sort();
        current = retries.get(`${forced}`) ?? forcing(forced);
        retries.set(`${forced}`, current);
      }
    }
  };
}
