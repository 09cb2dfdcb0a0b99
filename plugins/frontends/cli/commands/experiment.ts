import { type Equation, grouped, printStore, showStore, tapesOf } from "../../../kit/mod.ts";
import { experiments, type Result } from "../../shared/experiments.ts";
import { defaultPrograms, type Subject } from "../../shared/programs.ts";
import { experimentTable } from "../../shared/tables.ts";
import {
  behaviourOf,
  describeBehaviour,
  equationHolds,
  EQUATIONS,
  holds,
  oneOrTwo,
  TONES,
  verdictOf,
  WHY_TRIVIAL,
} from "../../shared/verdict.ts";
import type { Definition } from "../command.ts";
import { differenceObject, sideBySide } from "../difference.ts";
import { formatFlag } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";
import { COLOURS, type Paint, showTable, tell } from "../terminal.ts";
import { SAMPLE_FLAGS, type SampleFlags, samplesBeside, samplesOf } from "./samples.ts";

function equationLines(equation: Equation, index: number, paint: Paint): string[] {
  const { futamura, inversion, behaviour, difference } = equation, { cost, status } = behaviour;
  const [left, right] = EQUATIONS[index], verdict = verdictOf(equation);
  const each = futamura.blocks === inversion.blocks ? " each" : "";
  const checked = describeBehaviour(behaviour, index === 0);
  const details = [
    ...verdict === "trivial" ? [`why        ${WHY_TRIVIAL}`] : [],
    `blocks     ${oneOrTwo(futamura.blocks, inversion.blocks)}${each}`,
    `behaviour  ${status === "agrees" ? checked : paint(COLOURS[TONES[status]], checked)}`,
  ];
  if (cost) {
    const ratio = cost.futamura > 0 ? ` (${(cost.interpreter / cost.futamura).toFixed(1)}×)` : "";
    const sample = showStore(cost.sample.input, 24) || "no input";
    const costs = `${grouped(cost.interpreter)} interpreted, ${
      oneOrTwo(cost.futamura, cost.inversion)
    } compiled`;
    details.push(`cost       ${costs}${ratio}, on ${sample}`);
  }
  if (difference) details.push("", ...sideBySide([left, right], difference, paint));
  const words = verdict === "equivalent" ? "textually equivalent" : verdict;
  const sign = difference ? "≇" : "≅";
  return [
    "",
    `(${index + 1}) ${left} ${sign} ${right}: ${paint(COLOURS[TONES[verdict]], words)}`,
    ...details.map((line) => line && `    ${line}`),
  ];
}

function report(results: readonly Result[], paint: Paint): string {
  if (new Set(results.map(({ program }) => program)).size === results.length) {
    return results.map((result) =>
      [
        `${paint("bold", `p = ${result.program}`)}${result.original ? ", embedded" : ""}${
          result.summary ? `: ${result.summary}` : ""
        }`,
        ...[result, result.alternative].flatMap((equation, i) => equationLines(equation, i, paint)),
        "",
      ].join("\n")
    ).join("\n");
  }
  const failing = results.findIndex((result) => !holds(result));
  const lines = [
    showTable(experimentTable(results), paint),
    "Blocks and costs are those of (1); a cost is steps + 2 × jumps on the first sample.",
  ];
  if (failing >= 0) {
    const result = results[failing], first = equationHolds(result) ? 1 : 0;
    lines.push(
      "",
      `Row ${failing + 1} is the first that does not hold:`,
      ...equationLines(first ? result.alternative : result, first, paint),
    );
  }
  return `${lines.join("\n")}\n`;
}

function equationObject(
  { equivalent, trivial, futamura, inversion, behaviour, difference }: Equation,
): object {
  const { cost } = behaviour;
  return {
    equivalent,
    trivial,
    futamura: { text: futamura.text, blocks: futamura.blocks },
    inversion: { text: inversion.text, blocks: inversion.blocks },
    behaviour: { ...behaviour, cost: cost && { ...cost, sample: printStore(cost.sample.input) } },
    difference: differenceObject(difference),
  };
}

/** Performs the experiment on the named programs, or else on those of each configuration. */
export async function performAll(
  session: Session,
  names: readonly string[],
  flags: SampleFlags,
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
      experiments(subject, own, registry, { limits, inputs, skip }),
    );
    if (found[0].original) {
      const message =
        `${subject.name} need not be reversible, so the experiment runs on its embedding`;
      tell([{ message, hint: found[0].embedding?.note }], "note");
    }
    if (found.some(isUnchecked)) {
      const flags = tapesOf(subject.language) ? "--tape or --input" : "--input";
      const hint = `Add a sample on which it soon halts, with ${flags}.`;
      tell([{ message: `the behaviour of ${subject.name} is unchecked`, hint }], "note");
    }
    results.push(...found);
  }
  return results;
}

function isUnchecked(result: Result): boolean {
  return behaviourOf(result) === "unchecked" && !result.trivial;
}

export const experiment: Definition<SampleFlags & { out?: string; to?: string }> = {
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
        embedded: result.original !== undefined,
        ...equationObject(result),
        alternative: equationObject(result.alternative),
      })),
    }), () => experimentTable(results, true));
    return results.every(holds) ? 0 : 1;
  },
};
