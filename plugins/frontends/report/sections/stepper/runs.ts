/** The runs that the stepper shows. */
import {
  type Limits,
  parseStore,
  printStoreOf,
  type Store,
  type TapeMoment,
  type TapeRun,
  VolteError,
} from "../../../../kit/mod.ts";
import type { Subject } from "../../../shared/programs.ts";

/** Steps that one page records, and steps of a run that a page waits for. */
export const STRETCH = 1000, MOST_STEPS = 1e7;

const ENOUGH = new VolteError({ message: "the stretch is recorded" });

/** The input that these fields give; without any, the program's own. */
export function inputOf(
  { language, program }: Subject,
  texts: readonly string[] | undefined,
  limits: Limits,
): Store {
  const tapes = language.tapes;
  if (tapes) {
    const sources = (texts ?? []).map((text, i) => ({ name: `tape ${i + 1}`, text }));
    return tapes.input(program, sources.slice(0, tapeCount({ language, program })), limits);
  }
  if (!texts) return language.samples?.(program, limits)[0] ?? new Map();
  const source = { name: "input", text: texts[0] };
  return language.readInput?.(program, source, limits) ??
    language.stores?.parse(source, limits, program).store ??
    parseStore(source, limits);
}

function tapeCount({ language, program }: Pick<Subject, "language" | "program">): number {
  return language.tapes!.input(program, [{ name: "tape", text: "" }]).size;
}

/** An input as fields that `inputOf` reads back. */
export function textsOf({ language, program }: Subject, input: Store): string[] {
  const tapes = language.tapes;
  return (tapes?.spell ?? tapes?.print)?.(input, program) ??
    [printStoreOf({ language, program }, input).trimEnd().replaceAll("\n", " ")];
}

/** The flags that give an input to a program with tapes. */
export function tapeFlags(subject: Subject, input: Store): string[] {
  return textsOf(subject, input).map((text) => `--tape=${text}`);
}

/** The moments of a run from one step to another. */
export function record(
  { language, program }: Subject,
  input: Store,
  { outcome, steps }: TapeRun,
  [from, to]: readonly [number, number],
  limits: Limits,
): TapeMoment[] {
  const moments: TapeMoment[] = [];
  const trace = (moment: TapeMoment): void => {
    if (moment.steps >= from) moments.push(moment);
    if (moment.steps >= Math.min(to, steps)) throw ENOUGH;
  };
  try {
    // The run came this far within its limit, but it may have jumped over these steps.
    const ample = { ...limits, steps: 2 * limits.steps + STRETCH };
    language.run(program, input, ample, Object.assign(trace, { from }));
  } catch (error) {
    if (error !== ENOUGH) throw error;
    return moments;
  }
  // Some simulators count the step that finds no rule.
  const last = outcome === "halted" && moments.at(-1);
  return last ? [...moments, { ...last, steps, action: "finding no rule" }] : moments;
}
