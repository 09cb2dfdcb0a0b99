/** Results in words, so that every front end says the same. */
import { type Behaviour, counted, type Equation, type Experiment, grouped } from "../../kit/mod.ts";

/** The sides of the paper's equations (1) and (2). */
export const EQUATIONS = [
  ["spec(int, p⁻¹)", "spec(int⁻¹, p)"],
  ["spec(int, p)", "spec(int⁻¹, p⁻¹)"],
] as const;

/** How the two residuals of an equation compare. */
export type Verdict = "equivalent" | "trivial" | "different";

/** Whether a finding is good news, bad news, or neither. */
export type Tone = "yes" | "no" | "open";

export const TONES: Readonly<Record<Verdict | Behaviour["status"], Tone>> = {
  equivalent: "yes",
  trivial: "open",
  different: "no",
  agrees: "yes",
  unchecked: "open",
  wrong: "no",
};

export const WHY_TRIVIAL =
  "no run can reach the exit, so both residuals always fail, and show nothing about the projections";

export function verdictOf({ equivalent, trivial }: Equation): Verdict {
  return trivial ? "trivial" : equivalent ? "equivalent" : "different";
}

/** The worse of the two equations' behaviours. */
export function behaviourOf({ behaviour, alternative }: Experiment): Behaviour["status"] {
  const statuses = [behaviour.status, alternative.behaviour.status];
  return (["wrong", "unchecked"] as const).find((status) => statuses.includes(status)) ?? "agrees";
}

/** Whether an equation holds, not trivially, and nothing contradicted the simulator. */
export function equationHolds(equation: Equation): boolean {
  return verdictOf(equation) === "equivalent" && equation.behaviour.status !== "wrong";
}

export function holds(experiment: Experiment): boolean {
  return equationHolds(experiment) && equationHolds(experiment.alternative);
}

/** One figure if both residuals share it, and otherwise the two. */
export function oneOrTwo(futamura: number, inversion: number): string {
  return [...new Set([futamura, inversion])].map(grouped).join(" and ");
}

/** The status, and what it rests on. `undoing` is set for equation (1). */
export function describeBehaviour(
  { status, mismatch, samples, halting, uninterpreted, skipped }: Behaviour,
  undoing: boolean,
): string {
  if (status === "wrong") return `wrong: ${mismatch}`;
  const rest = skipped > 0 ? `; ${counted(skipped, "sample")} ran too long to check` : "";
  if (status === "unchecked") {
    const seen = halting > 0
      ? "a residual did not finish where p does"
      : skipped > 0
      ? "no sample was followed until it halts"
      : "no sample was seen to halt";
    return `unchecked: ${seen}${rest}`;
  }
  const failing = samples > halting ? `, ${samples - halting} of them failing` : "";
  const doing = undoing ? "undo p" : "compute p";
  const who = uninterpreted === samples ? "residuals" : "residuals, interpreter";
  const late = uninterpreted > 0 ? `; the interpreter had no time for ${uninterpreted}` : "";
  const on = counted(samples, "sample");
  return `agrees: ${who} and simulator ${doing} on ${on}${failing}${late}${rest}`;
}
