/** Standard output and standard error: results, notes, colour, tables and progress. */
import { styleText } from "node:util";
import type { Fault } from "../../kit/mod.ts";
import { showFault } from "../shared/faults.ts";
import { attempt, writeAll } from "../shared/files.ts";
import { cellText, type Table } from "../shared/tables.ts";
import type { Tone } from "../shared/verdict.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";
export type Paint = (style: Style, text: string) => string;
type Stream = typeof Deno.stdout;

const FAULTS_SHOWN = 100;
let statusShown = false;

export const COLOURS: Readonly<Record<Tone, Style>> = { yes: "green", no: "red", open: "yellow" };

export const plain: Paint = (_, text) => text;

/** Colours text if the stream is a terminal and `NO_COLOR` is not set. */
export function paintFor(stream: Stream): Paint {
  return stream.isTerminal() && !Deno.noColor
    ? (style, text) => styleText(style, text, { validateStream: false })
    : plain;
}

/** Shows one line of progress on a terminal, until the next output replaces it. */
export function status(text: string): void {
  if ((!text && !statusShown) || !Deno.stderr.isTerminal()) return;
  statusShown = false;
  remark(`\r\x1b[K${text.slice(0, (Deno.consoleSize().columns || 80) - 1)}`);
  statusShown = text !== "";
}

/** Writes a result. A reader that has left, as `head` does, is no error, and changes no status. */
export function write(text: string, stream: Stream = Deno.stdout): void {
  status("");
  attempt(`write to standard ${stream === Deno.stdout ? "output" : "error"}`, () => {
    try {
      writeAll(stream, text);
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  });
}

/** Writes to standard error, and tells whether that worked. If not, the work still goes on. */
export function remark(text: string): boolean {
  status("");
  try {
    writeAll(Deno.stderr, text);
    return true;
  } catch {
    return false;
  }
}

export function tell(faults: readonly Fault[], severity: "error" | "note"): void {
  const label = paintFor(Deno.stderr)(severity === "error" ? "red" : "cyan", severity);
  const lines = faults.slice(0, FAULTS_SHOWN).map((fault) => showFault(fault, label));
  if (faults.length > FAULTS_SHOWN) lines.push(`… and ${faults.length - FAULTS_SHOWN} more.`);
  if (lines.length > 0) remark(`${lines.join("\n")}\n`);
}

/** Rows in columns. `dress` may colour a cell; it gets the text already padded. */
export function table(
  rows: readonly (readonly string[])[],
  { right = [], dress = (text) => text }: {
    right?: number[];
    dress?: (text: string, row: number, column: number) => string;
  } = {},
): string {
  const widths = rows[0].map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  const cell = (text: string, c: number): string =>
    right.includes(c)
      ? text.padStart(widths[c])
      : c === widths.length - 1
      ? text
      : text.padEnd(widths[c]);
  return rows.map((row, r) =>
    `${row.map((text, c) => dress(cell(text, c), r, c)).join("  ").trimEnd()}\n`
  ).join("");
}

/** A table of results, with its numbers set to the right and its findings coloured. */
export function showTable({ columns, rows }: Table, paint: Paint): string {
  return table([columns, ...rows.map((row) => row.map(cellText))], {
    right: [...columns.keys()].filter((c) => rows.some((row) => typeof row[c] === "number")),
    dress(text, r, c) {
      const cell = rows[r - 1]?.[c];
      return r === 0
        ? paint("bold", text)
        : typeof cell === "object"
        ? paint(COLOURS[cell.tone], text)
        : text;
    },
  });
}
