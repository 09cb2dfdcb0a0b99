/** A run's steps on standard error. */
import {
  printValue,
  type Store,
  type TapeMoment,
  type TapeView,
  VolteError,
} from "../../kit/mod.ts";
import type { Subject } from "../shared/programs.ts";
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

/** Writes a line for each step, with the tapes or the variables that it changed. */
export function tracer(
  { traceBlock: blocks, traceVariable: variables }: Focus,
  { language, program }: Subject,
): { trace(moment: TapeMoment): void; flush(): void } {
  const labels = blocks && language.diagram?.(program).nodes.map(({ label }) => label);
  if (labels) checkNames("block or state", blocks, labels);
  let lines = "", before: Store = new Map();
  const flush = (): boolean => {
    const read = remark(lines);
    lines = "";
    return read;
  };
  return {
    flush,
    trace({ steps, label, action, store = new Map(), tapes = [] }) {
      if (steps === 0) checkNames("variable", variables, [...store.keys()]);
      const changed = [...store].filter(([name, value]) =>
        (variables?.includes(name) ?? true) && value !== (before.get(name) ?? null)
      );
      before = store;
      if (blocks?.includes(label) === false || (variables && changed.length === 0)) return;
      const state = [
        ...tapes.map(showTape),
        ...changed.map(([name, value]) => `${name} = '${printValue(value, { width: 40 })}`),
      ];
      lines +=
        `${`${steps}`.padStart(6)}  ${label.padEnd(12)}  ${action.padEnd(24)}  ${
          state.join(tapes.length > 0 ? " | " : ", ")
        }`.trimEnd() + "\n";
      if (lines.length > 8192 && !flush()) throw UNREAD;
    },
  };
}
