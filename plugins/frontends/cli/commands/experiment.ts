import { experiments, type Result } from "../../shared/experiments.ts";
import { defaultPrograms, type Subject } from "../../shared/programs.ts";
import { experimentTable } from "../../shared/tables.ts";
import { exitStatus, MAY_FAIL } from "../../shared/verdict.ts";
import type { Definition } from "../command.ts";
import { checkFlag, formatFlag } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";
import { tell } from "../terminal.ts";
import { experimentObject, experimentText } from "./experiment_report.ts";
import { SAMPLE_FLAGS, type SampleFlags, samplesBeside, samplesOf } from "./samples.ts";

type CheckFlags = SampleFlags & { check?: number | "all" };

/** Performs the experiment on the named programs, or else on those of each configuration. */
export async function performAll(
  session: Session,
  names: readonly string[],
  flags: CheckFlags,
): Promise<Result[]> {
  const { configs, registry, limits } = session;
  const wanted = configs.map((config) =>
    names.length > 0
      ? names
      : config.programs?.length
      ? config.programs
      : defaultPrograms([config], registry)
  );
  const subjects: Subject[] = [];
  const distinct = [...new Set(wanted.flat())];
  for (const name of distinct) subjects.push(await programNamed(session, name));
  const results: Result[] = [];
  for (const [i, subject] of subjects.entries()) {
    tell(subject.language.warnings?.(subject.program) ?? [], "note");
    const named = await samplesOf(session, subject, flags);
    const inputs = named.length > 0 ? named : await samplesBeside(session, subject);
    const own = configs.filter((_, c) => wanted[c].includes(distinct[i]));
    const skip = ({ message }: { message: string }): void =>
      tell([{ message: `left out for ${subject.name}: ${message}` }], "note");
    const found = await Array.fromAsync(
      experiments(subject, own, registry, { limits, inputs, check: flags.check, skip }),
    );
    if (found[0].original) {
      const message =
        `${subject.name} need not be reversible, so the experiment runs on its embedding`;
      tell([{ message, hint: found[0].embedding?.note }], "note");
    }
    explain(subject, found);
    results.push(...found);
  }
  return results;
}

/** Shows the line at which a run failed, or says how to get a behaviour checked. */
function explain({ name, language }: Subject, results: readonly Result[]): void {
  const { fault, status } = results.flatMap((result) => [result, result.alternative])
    .find(({ behaviour }) => behaviour.fault?.at)?.behaviour ?? {};
  if (fault) tell([fault], "error");
  if (status === "failed") tell([{ message: MAY_FAIL }], "note");
  if (results.some(({ finding }) => finding === "unchecked")) {
    const flags = language.tapes ? "--tape or --input" : "--input";
    const halted = results.some(({ alternative }) => alternative.behaviour.halting > 0);
    const advice = halted
      ? "Leave out the samples that run too long, or raise a limit that you have lowered."
      : `If it halts on some input, add that with ${flags}.`;
    const hint = `${advice} --check 0 asks for texts alone.`;
    tell([{ message: `the behaviour of ${name} is unchecked`, hint }], "note");
  }
}

export const experiment: Definition<CheckFlags & { out?: string; to?: string }> = {
  operands: "[PROGRAM…]",
  summary: "compare the Futamura and inversion projections of a program",
  examples: [
    "experiment",
    "experiment gray --out results",
    "experiment --set L-inv.order=reverse,keep,sorted",
    'experiment inc --tape "1 1 1 0" -o table.csv',
  ],
  flags: {
    out: { value: "DIR", help: "write every program of the experiment into a folder" },
    ...SAMPLE_FLAGS,
    check: checkFlag("run this many samples; with 0, compare texts alone (all)"),
    to: formatFlag("text, csv or latex", "text"),
  },
  writes: ["text", "csv", "latex"],
  async run(session, names, flags) {
    const results = await performAll(session, names, flags), { output } = session;
    if (flags.out !== undefined) {
      await (await import("./write_programs.ts")).writePrograms(flags.out, results, session);
    }
    await output.emitTable(
      () => experimentText(results, output.paint),
      () => experimentObject(results),
      () => experimentTable(results, true),
    );
    return exitStatus(results.map(({ finding }) => finding));
  },
};
