/** Results as tables. A table is data, which each front end sets in its own way. */
import { grouped, type Resolved, slots, worst } from "../../kit/mod.ts";
import type { Result } from "./experiments.ts";
import { settingsOf } from "./settings.ts";
import { oneOrTwo, type Tone, TONES } from "./verdict.ts";

/** A text, a number, a finding with its tone, or nothing. */
export type Cell = string | number | { readonly text: string; readonly tone: Tone } | undefined;

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** A cell as people read it. */
export function cellText(cell: Cell): string {
  return typeof cell === "object"
    ? cell.text
    : typeof cell === "number"
    ? grouped(cell)
    : cell ?? "-";
}

function finding(text: keyof typeof TONES): Cell {
  return { text, tone: TONES[text] };
}

/** The settings that vary among some configurations, with a row for each configuration. */
export function varying(configs: readonly Resolved[]): Table {
  const all = configs.map(settingsOf);
  const rank = (key: string): number => slots.findIndex((slot) => slot === key.split(".")[0]);
  const columns = [...new Set(all.flatMap((own) => [...own.keys()]))]
    .filter((key) => new Set(all.flatMap((own) => own.get(key) ?? [])).size > 1)
    .sort((a, b) => rank(a) - rank(b));
  return { columns, rows: all.map((own) => columns.map((key) => own.get(key))) };
}

/** A row for each result. With `apart`, each number has a column, as a program would want it. */
export function experimentTable(results: readonly Result[], apart = false): Table {
  const settings = varying(results.map(({ config }) => config));
  const figures = ({ futamura, inversion, behaviour: { cost } }: Result): Cell[] =>
    apart
      ? [futamura.blocks, inversion.blocks, cost?.interpreter, cost?.futamura, cost?.inversion]
      : [
        oneOrTwo(futamura.blocks, inversion.blocks),
        cost && grouped(cost.interpreter),
        cost && oneOrTwo(cost.futamura, cost.inversion),
      ];
  const measures = apart
    ? ["futamura blocks", "inversion blocks", "interpreter cost", "futamura cost", "inversion cost"]
    : ["blocks", "interpreter", "residual"];
  const optimizing = results.some(({ optimized }) => optimized[0] !== undefined);
  if (optimizing) measures.push(apart ? "optimized cost" : "optimized");
  return {
    columns: ["program", ...settings.columns, "(1)", "(2)", "behaviour", ...measures],
    rows: results.map((result, i) => [
      result.program,
      ...settings.rows[i],
      finding(result.verdict),
      finding(result.alternative.verdict),
      finding(worst(result.behaviour.status, result.alternative.behaviour.status)),
      ...figures(result),
      ...optimizing ? [result.optimized[0]] : [],
    ]),
  };
}
