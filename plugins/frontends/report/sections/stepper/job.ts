/** One run of the stepper, and the command that makes the same run. */
import { defaultLimits, type Limits, type Store } from "../../../../kit/mod.ts";
import type { Result } from "../../../shared/experiments.ts";
import { extensionOf, type Subject } from "../../../shared/programs.ts";
import { shellWord } from "../../../shared/shell.ts";
import { MOST_STEPS, tapeFlags, textsOf } from "./runs.ts";
import type { Direction } from "../../state.ts";
import { command, operands, type View } from "../../view.ts";

/** The longest input that is spelled out in a command. */
const LONGEST_INPUT = 2000;

/** A program with its input, and the line that runs it with some more flags. */
export interface StepperJob {
  readonly subject: Subject;
  readonly input: Store;
  readonly backward: boolean;
  line(...flags: string[]): string;
}

export function jobOf(
  direction: Direction,
  input: Store,
  p: Subject,
  result: Result,
  view: View,
): StepperJob {
  const { flags, samples = [], registry } = view, { original, programs } = result;
  const named = [...operands([result.program], view), ...flags];
  const backward = direction === "undo" || direction === "backward";
  const subject = direction === "given"
    ? original!
    : { ...p, program: backward ? programs.inverse : programs.program };
  const line = (...more: string[]): string => {
    const texts = textsOf(subject, input), file = `p.${extensionOf(p.languageName, registry)}`;
    const embedding = original ? ["--embed", ...samples] : [];
    const [made, program] = result.lowered || original && direction !== "given"
      ? [`${command("convert", ...named, ...embedding, "-o", file)} && `, [file]]
      : ["", named];
    const run = (...words: string[]): string =>
      command("run", ...program, ...words, ...backward ? ["--backward"] : [], ...more);
    if (texts.join("").length > LONGEST_INPUT) return made + run("INPUT-STORE");
    if (subject.language.tapes) return made + run(...tapeFlags(subject, input));
    return `${made}printf %s ${shellWord(texts[0])} | ${run("-")}`;
  };
  return { subject, input, backward, line };
}

/** The flag that allows much more than the page did, unless the command does so anyway. */
export function raised(limit: Exclude<keyof Limits, "progress">, limits: Limits): string[] {
  const more = 4 * (limit === "steps" ? Math.min(limits.steps, MOST_STEPS) : limits[limit]);
  return more > defaultLimits[limit] ? [`--max-${limit}`, `${more}`] : [];
}
