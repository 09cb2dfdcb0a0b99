/** What `prove` prints. */
import { showFault } from "../../shared/faults.ts";
import type { ProofResult } from "../../shared/prove.ts";
import { type Clause, settingsClause, statement } from "../../shared/prove_text.ts";
import { shellWord } from "../../shared/shell.ts";
import { EQUATIONS } from "../../shared/verdict.ts";
import { differenceLines, differenceObject, faultObject } from "../difference.ts";
import type { Session } from "../session.ts";

/** Each verdict's exit status and colour. Of several results, the first in this order decides. */
export const VERDICTS = {
  rejected: [1, "red"],
  refuted: [1, "red"],
  wrong: [1, "red"],
  trivial: [1, "yellow"],
  unknown: [3, "yellow"],
  unchecked: [3, "yellow"],
  proved: [0, "green"],
} as const;

/** Why a proof is no success. */
const CAVEATS = {
  trivial: "only because both always fail",
  wrong: "the interpreter is wrong for the program p below",
  unchecked: "only texts were compared",
};

function clauseLines([title, pieces]: Clause): string[] {
  const lines = [`  ${title.padEnd(7)}`];
  for (const piece of pieces) {
    if (lines.at(-1)!.length + piece.length >= 96) lines.push(" ".repeat(9));
    lines.push(`${lines.pop()} ${piece}`);
  }
  return lines;
}

/** The command that sweeps under the same configuration. */
function sweepCommand(result: ProofResult, { flags }: Session): string | undefined {
  if (!("sweep" in result && result.sweep)) return undefined;
  const { states, symbols } = result.sweep;
  return [
    ...["volte", "sweep", "--random", "100000"],
    ...symbols ? ["--states", `${states}`, "--symbols", `${symbols}`] : ["--length", `${states}`],
    ...flags.config ? ["--config", flags.config] : [],
    ...(flags.set ?? []).flatMap((setting) => ["--set", setting]),
  ].map(shellWord).join(" ");
}

export function proofText(result: ProofResult, session: Session): string {
  const { paint } = session.output;
  const head = paint(VERDICTS[result.verdict][1], result.verdict);
  if ("cases" in result) {
    const { verdict, mismatch, counterexample, nouns } = result;
    const caveat = verdict === "proved"
      ? ""
      : `: the texts agree for all ${nouns.program}s, but ${CAVEATS[verdict]}`;
    const evidence = mismatch ? ["", mismatch, "", counterexample] : [""];
    return [head + caveat, ...statement(result).flatMap(clauseLines), ...evidence].join(
      "\n",
    );
  }
  const settings = clauseLines(settingsClause(result));
  if (result.verdict === "refuted") {
    const lines = differenceLines(EQUATIONS[0], result.difference, paint);
    const lead = `${head}: ${EQUATIONS[0].join(" ≇ ")} for the program p below`;
    return [lead, ...settings, "", ...lines, "", result.counterexample].join("\n");
  }
  const lead = result.verdict === "unknown"
    ? "no proof was found, and no counterexample among small programs"
    : "these cases are no proof";
  const command = sweepCommand(result, session);
  return [
    `${head}: ${lead}`,
    ...settings,
    "",
    ...result.faults.map((fault) => showFault(fault, "why")),
    ...command ? ["", "To try many programs instead, run", `  ${command}`] : [],
    "",
  ].join("\n");
}

export function proofObject(result: ProofResult, session: Session): object {
  if ("cases" in result) return { ...result, cases: result.cases.length };
  if (result.verdict === "refuted") {
    return { ...result, difference: differenceObject(result.difference) };
  }
  return {
    ...result,
    faults: result.faults.map(faultObject),
    sweep: sweepCommand(result, session),
  };
}
