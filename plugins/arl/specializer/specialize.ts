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
import { buildResidual } from "./residual.ts";
import { survey } from "./survey.ts";

/** After so many restarts, a survey looks for all other growing variables at once. */
const MOST_RESTARTS = 5;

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
    let current = first, forced = dynamic;
    const force = (findings: readonly Growing[]): void => {
      for (const { variables, most, at } of findings) {
        const took = `took over ${grouped(most)} new values at this dynamic test`;
        for (const name of variables) {
          notes.push({ message: `${name} ${took}, so it is made dynamic`, at });
        }
      }
      forced = [...forced, ...findings.flatMap(({ variables }) => variables)].sort();
      current = retries.getOrInsertComputed(`${forced}`, () => forcing(forced));
    };
    for (let restarts = 1;; restarts++) {
      try {
        return buildResidual(current, store, limits, notes);
      } catch (error) {
        if (!(error instanceof Growing)) throw error;
        force([error]);
        if (restarts >= MOST_RESTARTS) force(survey(current, store, limits));
      }
    }
  };
}
