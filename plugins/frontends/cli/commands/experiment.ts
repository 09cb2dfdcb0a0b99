import {
  both,
  defaultPrograms,
  describeBehaviour,
  type Equation,
  EQUATIONS,
  experiments,
  grouped,
  holds,
  matrixRows,
  printStore,
  type Result,
  showStore,
  type Subject,
} from "../../../../core/mod.ts";
import type { Definition } from "../command.ts";
import { differenceObject, sideBySide } from "../difference.ts";
import type { Session } from "../session.ts";
import { type Paint, table, tell } from "../terminal.ts";
import { writePrograms } from "./write_programs.ts";

function equationLines(equation: Equation, index: number, paint: Paint): string[] {
  const { equivalent, futamura, inversion, behaviour, difference } = equation, { cost } = behaviour;
  const [left, right] = EQUATIONS[index];
  const verdict = equivalent ? paint("green", "textually equivalent") : paint("red", "different");
  const each = futamura.blocks === inversion.blocks ? " each" : "";
  const idle = futamura.reachesExit || inversion.reachesExit ? "" : ", since no run can halt";
  const checked = describeBehaviour(behaviour, index === 0);
  const details = [
    `blocks     ${both(futamura.blocks, inversion.blocks)}${each}${idle}`,
    `behaviour  ${behaviour.agrees ? checked : paint("red", `wrong: ${checked}`)}`,
  ];
  if (cost) {
    const ratio = (cost.interpreter / Math.max(cost.futamura, 1)).toFixed(1);
    const costs = `${grouped(cost.interpreter)} interpreted, ${
      both(cost.futamura, cost.inversion)
    } compiled`;
    details.push(`cost       ${costs} (${ratio}×), on ${showStore(cost.sample.input, 24)}`);
  }
  if (difference) details.push("", ...sideBySide([left, right], difference, paint));
  return [
    "",
    `(${index + 1}) ${left} ${equivalent ? "≅" : "≇"} ${right}: ${verdict}`,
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
  const rows = matrixRows(results);
  const dress = (text: string, row: number): string =>
    row === 0
      ? paint("bold", text)
      : /^(different|wrong) *$/.test(text)
      ? paint("red", text)
      : /^equivalent *$/.test(text)
      ? paint("green", text)
      : text;
  const failing = results.findIndex((result) => !holds(result));
  const lines = [
    table(rows, { dress }),
    "Blocks and costs are those of (1); a cost is steps + 2 × jumps on the first sample.",
  ];
  if (failing >= 0) {
    const result = results[failing], first = result.equivalent && result.behaviour.agrees ? 1 : 0;
    lines.push(
      "",
      `Row ${failing + 1} is the first that does not hold:`,
      ...equationLines(first ? result.alternative : result, first, paint),
    );
  }
  return `${lines.join("\n")}\n`;
}

function equationObject(
  { equivalent, futamura, inversion, behaviour, difference }: Equation,
): object {
  const { cost } = behaviour;
  return {
    equivalent,
    futamura: { text: futamura.text, blocks: futamura.blocks },
    inversion: { text: inversion.text, blocks: inversion.blocks },
    behaviour: { ...behaviour, cost: cost && { ...cost, sample: printStore(cost.sample.input) } },
    difference: differenceObject(difference),
  };
}

/** Performs the experiment on the named programs, or else on those of each configuration. */
export async function performAll(session: Session, names: readonly string[]): Promise<Result[]> {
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
  for (const name of distinct) subjects.push(await session.program(name));
  const results: Result[] = [];
  for (const [i, subject] of subjects.entries()) {
    if (subject.language.reversal) {
      tell([{
        message:
          `${subject.name} is an ordinary machine; the experiment runs on its embedding by Bennett's construction`,
      }], "note");
    }
    const own = configs.filter((_, c) => wanted[c].includes(distinct[i]));
    const skip = ({ message }: { message: string }): void =>
      tell([{ message: `left out for ${subject.name}: ${message}` }], "note");
    for await (const result of experiments(subject, own, registry, { limits, skip })) {
      results.push(result);
    }
  }
  return results;
}

export const experiment: Definition<{ out?: string }> = {
  operands: "[PROGRAM…]",
  summary: "compare the Futamura and inversion projections of a program",
  examples: [
    "experiment",
    "experiment gray --out results",
    "experiment --set L-inv.order=reverse,keep,sorted",
  ],
  flags: {
    out: { value: "DIR", help: "write every program of the experiment into a folder" },
  },
  async run(session, names, { out }) {
    const results = await performAll(session, names);
    if (out !== undefined) await writePrograms(out, results, session);
    session.emit(() => report(results, session.paint), () => ({
      results: results.map((result) => ({
        program: result.program,
        config: result.config,
        embedded: result.original !== undefined,
        ...equationObject(result),
        alternative: equationObject(result.alternative),
      })),
    }));
    return results.every(holds) ? 0 : 1;
  },
};
