/** The table of a matrix, and each row's own findings and residuals. */
import { type Html, markup } from "../../shared/html.ts";
import { extensionOf } from "../../shared/programs.ts";
import { type Cell, cellText, experimentTable } from "../../shared/tables.ts";
import { sideBySide } from "./residuals.ts";
import { findings, firstDifference, SIGNS } from "./verdict.ts";
import { type MatrixRow, narrowed, type View, whereWhole } from "../view.ts";

/** The rows that may each have the whole room of a listing. More must share it. */
const ROOMY_ROWS = 4;

function cell(value: Cell, column: string): Html {
  const tone = typeof value === "object" && value.tone;
  return markup`<td class="${tone}" data-column="${column}">${tone && `${SIGNS[tone]} `}${
    cellText(value)
  }</td>`;
}

function settingsOf({ settings }: MatrixRow): Html[] {
  return settings.map((setting) => markup`<span>${setting}</span> `);
}

/** It is shown while the address names it, so it needs no server. */
function opened(row: MatrixRow, view: View, share: number): Html {
  const { result, number } = row, name = `row-${number}`;
  const showing = {
    format: extensionOf(result.config.R.use, view.registry),
    id: (own: string): string => view.id(`${name}-${own}`),
    elsewhere: whereWhole(result, narrowed(view, row)),
    share,
  };
  // deno-fmt-ignore
  return markup`<div class="row" id="${view.id(name)}" tabindex="-1">
    <h3>Row ${number}: ${settingsOf(row)} <a href="#${view.id("matrix")}">Close</a></h3>
    ${findings(result)}
    ${[result, result.alternative].map((equation, i) =>
      [firstDifference(equation, i), sideBySide(equation, i, showing)])}
  </div>`;
}

export function matrix(rows: readonly MatrixRow[], view: View): Html {
  const table = experimentTable(rows.map(({ result }) => result));
  // The settings share one column, which wraps, so that any number of them fits.
  const first = table.columns.indexOf("(1)"), columns = table.columns.slice(first);
  const share = Math.min(ROOMY_ROWS / rows.length, 1);
  // deno-fmt-ignore
  return markup`<table class="matrix">
    <thead><tr><th>row</th>${columns.map((text) => markup`<th>${text}</th>`)}</tr></thead>
    <tbody>${rows.map((row, i) => markup`<tr>
      <th scope="row"><a href="#${view.id(`row-${row.number}`)}">${row.number}. ${settingsOf(row)}</a></th>
      ${table.rows[i].slice(first).map((value, c) => cell(value, columns[c]))}
    </tr>`)}</tbody>
  </table>
  ${rows.map((row) => opened(row, view, share))}`;
}
