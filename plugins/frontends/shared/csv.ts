import { stringify } from "npm:csv-stringify@6.9.0/sync";
import type { Cell } from "./tables.ts";

/** Lines of CSV. A text that a spreadsheet would take for a formula gets an apostrophe in front. */
export function csvRows(rows: readonly (readonly Cell[])[]): string {
  const plain = rows.map((row) => row.map((cell) => typeof cell === "object" ? cell.text : cell));
  return stringify(plain, { escape_formulas: true, quoted_match: /[\r;\t]/ });
}
