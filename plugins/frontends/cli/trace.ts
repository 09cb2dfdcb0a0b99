/** A run's steps on standard error. */
import {
  printValue,
  type Store,
  type TapeMoment,
  type TapeView,
  VolteError,
} from "../../kit/mod.ts";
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

/** Writes a line for each step, with the tapes or the variables that it changed. */
export function tracer(): { trace(moment: TapeMoment): void; flush(): void } {
  let lines = "", before: Store = new Map();
  const flush = (): boolean => {
    const read = remark(lines);
    lines = "";
    return read;
  };
  return {
    flush,
    trace({ steps, label, action, store = new Map(), tapes = [] }) {
      const changed = [...store].filter(([name, value]) =>
        steps === 0 ? value !== null : value !== before.get(name)
      );
      const state = [
        ...tapes.map(showTape),
        ...changed.map(([name, value]) => `${name} = '${printValue(value, { width: 40 })}`),
      ];
      lines +=
        `${`${steps}`.padStart(6)}  ${label.padEnd(12)}  ${action.padEnd(24)}  ${
          state.join(tapes.length > 0 ? " | " : ", ")
        }`.trimEnd() + "\n";
      before = store;
      if (lines.length > 8192 && !flush()) throw UNREAD;
    },
  };
}
