/** Results in words, so that every front end says the same. */
import {
  type Behaviour,
  counted,
  type Finding,
  grouped,
  type Status,
  worst,
} from "../../kit/mod.ts";
import type { Result } from "./experiments.ts";

/** The sides of the paper's equations (1) and (2). */
export const EQUATIONS = [
  ["spec(int, p⁻¹)", "spec(int⁻¹, p)"],
  ["spec(int, p)", "spec(int⁻¹, p⁻¹)"],
] as const;

/** Whether a finding is good news, bad news, or neither. */
export type Tone = "yes" | "no" | "open";

export const TONES: Readonly<Record<Finding | Status, Tone>> = {
  equivalent: "yes",
  trivial: "open",
  different: "no",
  agrees: "yes",
  unchecked: "open",
  wrong: "no",
  failed: "no",
};

export const WHY_TRIVIAL =
  "no run can reach the exit, so both residuals always fail, and show nothing about the projections";

export const MAY_FAIL = "if the programs of this language may fail, set L.partial=true";

/** The exit status for the worst of some findings. */
export function exitStatus(findings: readonly Finding[]): number {
  const finding = findings.reduce((a, b) => worst(a, b));
  return finding === "equivalent" ? 0 : finding === "unchecked" ? 3 : 1;
}

/** One figure if both residuals share it, and otherwise the two. */
export function oneOrTwo(futamura: number, inversion: number): string {
  return [...new Set([futamura, inversion])].map(grouped).join(" and ");
}

function whyUnchecked({ halting, skipped }: Behaviour, { textsOnly }: Result): string {
  if (textsOnly) return "no sample was run";
  if (halting > 0) return "not every run was followed to its end";
  return skipped > 0 ? "no sample was followed until it halts" : "no sample was seen to halt";
}

/** The status of equation (1) or, at the `index` 1, of (2), and what it rests on. */
export function describeBehaviour(result: Result, index: number): string {
  const { behaviour } = [result, result.alternative][index];
  const { status, mismatch, samples, halting, uninterpreted, skipped } = behaviour;
  if (mismatch) return `${status}: ${mismatch}`;
  const rest = skipped > 0 ? `; ${counted(skipped, "sample")} ran too long to check` : "";
  if (status === "unchecked") return `unchecked: ${whyUnchecked(behaviour, result)}${rest}`;
  const others = [
    ...uninterpreted < samples ? ["interpreter"] : [],
    ...result.secondOpinion ? [result.secondOpinion] : [],
  ];
  const who = ["residuals", ...others].join(", ").replace(/, (?=\w+$)/, " and ");
  const doing = index === 0 ? "undo p" : "compute p";
  const failing = samples > halting ? `, ${samples - halting} of them failing` : "";
  const late = uninterpreted > 0 ? `; the interpreter had no time for ${uninterpreted}` : "";
  return `agrees: ${who} ${doing} on ${counted(samples, "sample")}${failing}${late}${rest}`;
}
