/** What `experiment` prints. */
import {
  type Equation,
  type Finding,
  findingOf,
  grouped,
  printStore,
  showStore,
} from "../../../kit/mod.ts";
import type { Result } from "../../shared/experiments.ts";
import { experimentTable } from "../../shared/tables.ts";
import {
  describeBehaviour,
  EQUATIONS,
  exitStatus,
  oneOrTwo,
  TONES,
  WHY_TRIVIAL,
} from "../../shared/verdict.ts";
import { differenceLines, differenceObject, faultObject } from "../difference.ts";
import { COLOURS, type Paint, showTable } from "../terminal.ts";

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

export function experimentText(results: readonly Result[], paint: Paint): string {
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

export function experimentObject(results: readonly Result[]): object {
  return {
    results: results.map((result) => ({
      program: result.program,
      config: result.config,
      finding: result.finding,
      embedded: result.original !== undefined,
      ...equationObject(result, result.optimized[0]),
      alternative: equationObject(result.alternative, result.optimized[1]),
    })),
  };
}
