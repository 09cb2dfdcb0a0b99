/** Standard output and standard error: results, notes, colour, tables and progress. */
import { styleText } from "node:util";
import { type Fault, formatFault } from "../../../core/mod.ts";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "cyan";
export type Paint = (style: Style, text: string) => string;
type Stream = typeof Deno.stdout;

const FAULTS_SHOWN = 100;
const encoder = new TextEncoder();
let statusShown = false;

function put(stream: Stream, text: string): void {
  const bytes = encoder.encode(text);
  for (let done = 0; done < bytes.length;) done += stream.writeSync(bytes.subarray(done));
}

export const plain: Paint = (_, text) => text;

/** Colours text if the stream is a terminal and `NO_COLOR` is not set. */
export function paintFor(stream: Stream): Paint {
  return stream.isTerminal() && !Deno.noColor
    ? (style, text) => styleText(style, text, { validateStream: false })
    : plain;
}

/** Shows one line of progress on a terminal, until the next output replaces it. */
export function status(text: string): void {
  if (!Deno.stderr.isTerminal() || (!text && !statusShown)) return;
  put(Deno.stderr, `\r\x1b[K${text.slice(0, (Deno.consoleSize().columns || 80) - 1)}`);
  statusShown = text !== "";
}

export function write(text: string, stream: Stream = Deno.stdout): void {
  status("");
  put(stream, text);
}

export function tell(faults: readonly Fault[], severity: "error" | "note"): void {
  const label = paintFor(Deno.stderr)(severity === "error" ? "red" : "cyan", severity);
  const lines = faults.slice(0, FAULTS_SHOWN).map((fault) => formatFault(fault, label));
  if (faults.length > FAULTS_SHOWN) lines.push(`… and ${faults.length - FAULTS_SHOWN} more.`);
  if (lines.length > 0) write(`${lines.join("\n")}\n`, Deno.stderr);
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
