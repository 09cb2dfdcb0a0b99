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
  /** In a language with procedures: whether the one that it lies in is running backward. */
  readonly backward?: boolean;
  /** That procedure and the place of the call that led into it, as far as they are known. */
  readonly caller?: { readonly name: string; readonly at: Place };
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

/** Of a longer chain of calls, so many are shown at each end. */
const CALLS_SHOWN = 5;

/** A line for each call that led to a place, innermost first. */
export function formatCalls(at: Place): string[] {
  const chain: Place[] = [];
  for (; at.caller; at = at.caller.at) chain.push(at);
  const line = ({ caller, backward }: Place): string =>
    `in ${caller!.name}, ${backward ? "uncalled" : "called"} at ${formatPlace(caller!.at)}`;
  const hidden = chain.length - 2 * CALLS_SHOWN;
  return hidden < 2 ? chain.map(line) : [
    ...chain.slice(0, CALLS_SHOWN).map(line),
    `… ${hidden} more calls …`,
    ...chain.slice(-CALLS_SHOWN).map(line),
  ];
}
