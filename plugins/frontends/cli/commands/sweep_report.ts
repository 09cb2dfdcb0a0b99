/** What `sweep` prints. */
import { counted, grouped, worst } from "../../../kit/mod.ts";
import { type Cell, type Table, varying } from "../../shared/tables.ts";
import { exitStatus, MAY_FAIL } from "../../shared/verdict.ts";
import type { Outcome, Row, Space, SweepResult } from "../../sweep/mod.ts";
import { type Paint, showTable, table } from "../terminal.ts";

const COUNTS = [
  "machines",
  "equivalent",
  "different",
  "trivial",
  "checked",
  "wrong",
  "halting",
  "failed",
  "unfinished",
] as const;

/** What tells each of these spaces from the others: its size, and the settings that vary. */
export function spaceTable(spaces: readonly Space[]): Table {
  const settings = varying(spaces.map(({ config }) => config));
  return {
    columns: ["states", "symbols", ...settings.columns],
    rows: spaces.map(({ states, symbols }, i) => [states, symbols, ...settings.rows[i]]),
  };
}

export function sweepTable(results: readonly SweepResult[]): Table {
  const { columns, rows } = spaceTable(results.map(({ space }) => space));
  return {
    columns: [...columns, ...COUNTS],
    rows: results.map(({ outcome }, i) => [...rows[i], ...COUNTS.map((key) => outcome[key])]),
  };
}

export const ROW_COLUMNS = [
  "number",
  "size",
  "verdict",
  "behaviour",
  "futamura blocks",
  "inversion blocks",
  "machine",
  "interpreter cost",
  "futamura cost",
  "inversion cost",
];

export function cellsOf({ number, size, verdict, behaviour, blocks, costs, text }: Row): Cell[] {
  return [number, size, verdict, behaviour, ...blocks, text, costs?.[0], costs?.[1], costs?.[2]];
}

function tally(
  { machines, equivalent, different, trivial, checked, wrong, halting, failed }: Outcome,
): string {
  const unchecked = machines - checked;
  return table([
    ["machines", grouped(machines), ""],
    [
      "equivalent",
      grouped(equivalent),
      `of which ${grouped(trivial)} trivial: the residual reaches no exit`,
    ],
    ["different", grouped(different), ""],
    ["checked", grouped(checked), `run on samples; ${grouped(unchecked)} unchecked`],
    ["halting", grouped(halting), "of the checked, on some sample"],
    ["wrong", grouped(wrong), "of the checked"],
    ...failed > 0 ? [["failed", grouped(failed), `of the checked; ${MAY_FAIL}`]] : [],
  ], { right: [1] });
}

/** The counterexamples, or the reason why a sweep without any is still no evidence. */
function evidence(outcome: Outcome, most = Infinity): string {
  const { finding, machines, unfinished, counterexamples } = outcome;
  if (finding === "unchecked" && unfinished > 0) {
    return `\nThe check of ${counted(unfinished, "machine")} was cut short, so the sweep is ` +
      "unchecked.\nRaise any limit that you have lowered, and give --out a new folder.\n";
  }
  if (finding === "unchecked") {
    return "\nOnly texts were compared, since no machine was seen to halt on its samples.\n" +
      "--halting takes those that do, and --check 0 asks for texts alone.\n";
  }
  if (finding === "trivial") {
    const why = machines === 0 ? "No machine was taken" : "Every machine is trivial";
    return `\n${why}, so this sweep shows nothing.\n`;
  }
  return counterexamples.slice(0, most)
    .map((text, i) => `\n// Counterexample ${i + 1}\n${text}`).join("");
}

export function sweepText(results: readonly SweepResult[], paint: Paint): string {
  if (results.length === 1) return tally(results[0].outcome) + evidence(results[0].outcome);
  const failing = results.findIndex(({ outcome }) => exitStatus([outcome.finding]) > 0);
  const first = failing < 0
    ? ""
    : `\nRow ${failing + 1} is the first that does not hold.\n${
      evidence(results[failing].outcome, 1)
    }`;
  return showTable(sweepTable(results), paint) + first;
}

/** The totals of all rows, which for one row are its own, and the rows. */
export function sweepObject(results: readonly SweepResult[]): object {
  const sum = (key: typeof COUNTS[number]): number =>
    results.reduce((total, { outcome }) => total + outcome[key], 0);
  return {
    finding: worst(...results.map(({ outcome }) => outcome.finding)),
    ...Object.fromEntries(COUNTS.map((key) => [key, sum(key)])),
    counterexamples: results.flatMap(({ outcome }) => outcome.counterexamples),
    results: results.map(({ space: { config, states, symbols }, outcome }) => ({
      config,
      states,
      symbols,
      ...outcome,
    })),
  };
}
