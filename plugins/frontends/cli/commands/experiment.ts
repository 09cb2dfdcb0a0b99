import {
  type Equation,
  type Finding,
  findingOf,
  grouped,
  printStore,
  showStore,
} from "../../../kit/mod.ts";
import { experiments, type Result } from "../../shared/experiments.ts";
import { defaultPrograms, type Subject } from "../../shared/programs.ts";
import { experimentTable } from "../../shared/tables.ts";
import {
  describeBehaviour,
  EQUATIONS,
  exitStatus,
  MAY_FAIL,
  oneOrTwo,
  TONES,
  WHY_TRIVIAL,
} from "../../shared/verdict.ts";
import type { Definition } from "../command.ts";
import { differenceLines, differenceObject, faultObject } from "../difference.ts";
import { checkFlag, formatFlag } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";
import { COLOURS, type Paint, showTable, tell } from "../terminal.ts";
import { SAMPLE_FLAGS, type SampleFlags, samplesBeside, samplesOf } from "./samples.ts";

/** What the headline says of an equation whose texts are equivalent. */
const EQUIVALENT: Partial<Record<Finding, string>> = {
  equivalent: "textually equivalent",
  unchecked: "unchecked: only texts were compared, and they are equivalent",
  wrong: "wrong, though the texts are equivalent",
  failed: "failed on a sample, though the texts are equivalent",
};

function findingFor(result: Result, index: number): Finding {
  const { verdict, behaviour } = [result, result.alternative][index];
  return findingOf([verdict], result.textsOnly ? [] : [behaviour.status]);
}

function equationLines(result: Result, index: number, paint: Paint): string[] {
  const { verdict, futamura, inversion, behaviour, difference } =
    [result, result.alternative][index];
  const [left, right] = EQUATIONS[index], { cost, status } = behaviour;
  const each = futamura.blocks === inversion.blocks ? " each" : "";
  const checked = describeBehaviour(result, index);
  const details = [
    ...verdict === "trivial" ? [`why        ${WHY_TRIVIAL}`] : [],
    `blocks     ${oneOrTwo(futamura.blocks, inversion.blocks)}${each}`,
    `behaviour  ${status === "agrees" ? checked : paint(COLOURS[TONES[status]], checked)}`,
  ];
  if (cost) {
    const gain = (own: number): string =>
      own > 0 ? ` (${(cost.interpreter / own).toFixed(1)}×)` : "";
    const optimized = result.optimized[index];
    const ratio = gain(cost.futamura) +
      (optimized === undefined ? "" : `, ${grouped(optimized)} optimized${gain(optimized)}`);
    const sample = showStore(cost.sample.input, 24) || "no input";
    const costs = `${grouped(cost.interpreter)} interpreted, ${
      oneOrTwo(cost.futamura, cost.inversion)
    } compiled`;
    details.push(`cost       ${costs}${ratio}, on ${sample}`);
  }
  if (difference) details.push("", ...differenceLines([left, right], difference, paint));
  const finding = verdict === "equivalent" ? findingFor(result, index) : verdict;
  const words = EQUIVALENT[finding] ?? finding;
  const sign = difference ? "≇" : "≅";
  return [
    "",
    `(${index + 1}) ${left} ${sign} ${right}: ${paint(COLOURS[TONES[finding]], words)}`,
    ...details.map((line) => line && `    ${line}`),
  ];
}

function report(results: readonly Result[], paint: Paint): string {
  if (new Set(results.map(({ program }) => program)).size === results.length) {
    return results.map((result) =>
      [
        `${paint("bold", `p = ${result.program}`)}${
          result.original ? ", embedded" : result.lowered ? ", lowered" : ""
        }${result.summary ? `: ${result.summary}` : ""}`,
        ...[0, 1].flatMap((index) => equationLines(result, index, paint)),
        "",
      ].join("\n")
    ).join("\n");
  }
  const status = exitStatus(results.map(({ finding }) => finding));
  const failing = results.findIndex(({ finding }) =>
    status > 0 && exitStatus([finding]) === status
  );
  const lines = [
    showTable(experimentTable(results), paint),
    "Blocks and costs are those of (1); a cost is steps + 2 × jumps on the first sample.",
  ];
  if (failing >= 0) {
    const result = results[failing], index = findingFor(result, 0) === result.finding ? 0 : 1;
    lines.push(
      "",
      `Row ${failing + 1} is the first that ${status === 1 ? "does not hold" : "is unchecked"}:`,
      ...equationLines(result, index, paint),
    );
  }
  return `${lines.join("\n")}\n`;
}

function equationObject(
  { verdict, equivalent, trivial, futamura, inversion, behaviour, difference }: Equation,
  optimized?: number,
): object {
  const { cost, fault } = behaviour;
  return {
    verdict,
    equivalent,
    trivial,
    futamura: { text: futamura.text, blocks: futamura.blocks },
    inversion: { text: inversion.text, blocks: inversion.blocks },
    behaviour: {
      ...behaviour,
      fault: fault && faultObject(fault),
      cost: cost && { ...cost, optimized, sample: printStore(cost.sample.input) },
    },
    difference: differenceObject(difference),
  };
}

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
    await output.emitTable(() => report(results, output.paint), () => ({
      results: results.map((result) => ({
        program: result.program,
        config: result.config,
        finding: result.finding,
        embedded: result.original !== undefined,
        ...equationObject(result, result.optimized[0]),
        alternative: equationObject(result.alternative, result.optimized[1]),
      })),
    }), () => experimentTable(results, true));
    return exitStatus(results.map(({ finding }) => finding));
  },
};
