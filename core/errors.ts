/** A text and the name under which messages show it. */
export interface Source {
  /** Usually a file name. */
  readonly name: string;
  /** The whole text. */
  readonly text: string;
}

/** A position in a source. Transformations carry it along, so errors point at the user's line. */
export interface Place {
  /** The text that it lies in. */
  readonly source: Source;
  /** Counted in UTF-16 code units. */
  readonly offset: number;
}

/** One thing to tell the user: an error, the cause of a failed run, or a note. */
export interface Fault {
  /** The cause. */
  readonly message: string;
  /** The place, if the cause lies in a text. */
  readonly at?: Place;
  /** What to do about it. */
  readonly hint?: string;
  /** The keys that lead to the place, if the cause lies in a configuration. */
  readonly path?: readonly (string | number)[];
  /** The binding, if the cause lies in a store of which only the names were at hand. */
  readonly variable?: string;
}

/** Bad input, or a limit that was reached. Anything else that Volte throws is a bug. */
export class VolteError extends Error {
  /** Every fault that was found. */
  readonly faults: readonly Fault[];
  /** The command line exits with 2 for `input` and 3 for `limit`. */
  readonly kind: "input" | "limit";

  /** The message shows the first faults with their lines. */
  constructor(faults: Fault | readonly Fault[], kind: "input" | "limit" = "input") {
    const all = [faults].flat();
    super(all.slice(0, 10).map((fault) => formatFault(fault)).join("\n"));
    this.name = "VolteError";
    this.faults = all;
    this.kind = kind;
  }
}

const lineStarts = new WeakMap<Source, number[]>();

/** The line and column of a place, both from 1, and the text of that line. */
export function locate({ source, offset }: Place): { line: number; column: number; text: string } {
  let starts = lineStarts.get(source);
  if (!starts) {
    starts = [source.text.startsWith("\uFEFF") ? 1 : 0];
    for (const end of source.text.matchAll(/\r\n?|\n/g)) starts.push(end.index + end[0].length);
    lineStarts.set(source, starts);
  }
  let low = 0;
  for (let high = starts.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle;
  }
  const text = source.text.slice(starts[low], starts[low + 1]).trimEnd();
  return { line: low + 1, column: Math.max(offset - starts[low], 0) + 1, text };
}

/** `file:line:column`. */
export function formatPlace(at: Place): string {
  const { line, column } = locate(at);
  return `${at.source.name}:${line}:${column}`;
}

/** A fault as people read it: place, cause, the line with a caret, and what to do. */
export function formatFault({ message, at, hint }: Fault, severity = "error"): string {
  const lines = [`${at ? `${formatPlace(at)}: ` : ""}${severity}: ${message}`];
  if (at) {
    const { column, text } = locate(at);
    const from = Math.max(0, column - 70);
    lines.push(`  ${text.slice(from, from + 100).replace(/\p{Cc}/gu, " ")}`);
    lines.push(`  ${" ".repeat(column - 1 - from)}^`);
  }
  if (hint) lines.push(`  ${hint}`);
  return lines.join("\n");
}

/** `count` with its noun: "1 rule", "1,024 rules". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A whole number with commas. `toLocaleString` would add its locale data to every start. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
