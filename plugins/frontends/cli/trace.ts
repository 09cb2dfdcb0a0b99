/** A run's steps, tests and jumps on standard error. */
import {
  showStore,
  type TapeMoment,
  type TapeView,
  type Tracer,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import type { Subject } from "../shared/programs.ts";
import type { StandardStreams } from "./streams.ts";
import { remark } from "./terminal.ts";

/** Ends a traced run whose trace nobody reads any more. */
export const UNREAD = new VolteError({ message: "the trace has no reader" });

/** Cells on each side of the head that a trace shows. */
const REACH = 12;

function showTape({ first, head, cells }: TapeView): string {
  const at = head - first, from = Math.max(0, at - REACH), to = at + REACH + 1;
  const shown = cells.slice(from, to).map((cell, i) => {
    const text = cell === "" ? "_" : JSON.stringify(cell).slice(1, -1);
    return from + i === at ? `[${text}]` : text;
  });
  return `${from > 0 ? "… " : ""}${shown.join(" ")}${to < cells.length ? " …" : ""}`;
}

/** What a trace is limited to. */
export interface Focus {
  readonly traceBlock?: string[];
  readonly traceVariable?: string[];
}

function checkNames(what: string, wanted: readonly string[] = [], known: readonly string[]): void {
  const stray = wanted.find((name) => !known.includes(name));
  if (stray === undefined) return;
  const hint = known.length > 0 ? `Choose from ${known.slice(0, 50).join(", ")}.` : undefined;
  throw new VolteError({ message: `there is no ${what} ${stray} to trace`, hint });
}

/** Writes a line for each moment, with the tapes, the variables that changed, or a test's result. */
export function tracer(
  { traceBlock: blocks, traceVariable: variables }: Focus,
  subject: Subject,
  streams: StandardStreams,
  from = 0,
): { trace: Tracer<TapeMoment>; flush(): void } {
  const { language, program } = subject;
  const labels = blocks && language.diagram?.(program).nodes.map(({ label }) => label);
  if (labels) checkNames("block or state", blocks, labels);
  /** A moment holds only the variables that are in scope. */
  const before = new Map<string, Value>();
  let lines = "", lastShown = -1, isFirst = true;
  const flush = (): boolean => {
    const read = remark(lines);
    lines = "";
    return read;
  };
  const isWanted = (name: string): boolean => variables?.includes(name) ?? true;
  const trace = (moment: TapeMoment): void => {
    // What the program prints stands among these lines. Such a run cannot be started again.
    if (streams.used) {
      flush();
      streams.flush();
    }
    const { steps, label, action, store = new Map(), tapes = [], tested, result, failed } = moment;
    if (isFirst) checkNames("variable", variables, moment.variables ?? [...store.keys()]);
    isFirst = false;
    if (steps < from) return;
    const changed = [...store].filter(([name, value]) =>
      isWanted(name) && value !== (before.get(name) ?? null)
    );
    for (const [name, value] of changed) before.set(name, value);
    const inFocus = (blocks?.includes(label) ?? true) &&
      (!variables || changed.length > 0 || tested?.some(isWanted));
    if (!inFocus && !failed) return;
    const state = [
      ...tapes.map(showTape),
      ...changed.map(([name, value]) => showStore(new Map([[name, value]]), 40, subject)),
    ].join(tapes.length > 0 ? " | " : ", ");
    // Tests and jumps are no steps, so they do not repeat the last step's number.
    const number = steps === lastShown ? "" : `${steps}`;
    lastShown = steps;
    const columns = [number.padStart(6), label.padEnd(12), action.padEnd(24)];
    lines += [...columns, failed ? "fails" : result ?? state].join("  ").trimEnd() + "\n";
    if (!streams.used && lines.length > 8192 && !flush()) throw UNREAD;
  };
  return { trace: Object.assign(trace, { control: true, from }), flush };
}
