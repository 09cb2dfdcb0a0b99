import type { Limits } from "./limits.ts";
import { formatCalls, formatPlace, locate, type Place } from "./places.ts";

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
  /** The variable, if the cause lies in a store. Whoever read that store knows the place. */
  readonly variable?: string;
  /** The limit that was reached, if that is the cause. */
  readonly limit?: keyof Limits;
}

/** Bad input, or a limit that was reached. Anything else that Volte throws is a bug. */
export class VolteError extends Error {
  /** Every fault that was found. */
  readonly faults: readonly Fault[];
  /** Which of the two it is. */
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

/** A fault as people read it: place, cause, the line with a caret, what to do, and the calls. */
export function formatFault({ message, at, hint }: Fault, severity = "error"): string {
  const lines = [`${at ? `${formatPlace(at)}: ` : ""}${severity}: ${message}`];
  if (at) {
    const { column, text } = locate(at);
    const from = Math.max(0, column - 70);
    lines.push(`  ${text.slice(from, from + 100).replace(/\p{Cc}/gu, " ")}`);
    lines.push(`  ${" ".repeat(column - 1 - from)}^`);
  }
  if (hint) lines.push(`  ${hint}`);
  if (at) lines.push(...formatCalls(at).map((call) => `  ${call}`));
  return lines.join("\n");
}
