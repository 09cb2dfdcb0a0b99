import {
  costOf,
  counted,
  grouped,
  inverseOf,
  type Moment,
  printStore,
  printValue,
  type Store,
  type Subject,
  type TapeView,
  VolteError,
} from "../../../../core/mod.ts";
import type { Definition } from "../command.ts";
import { repeated } from "../flags.ts";
import type { Session } from "../session.ts";
import { tell, write } from "../terminal.ts";

interface Flags {
  tape?: string[];
  backward?: boolean;
  stats?: boolean;
  trace?: boolean;
  dotted?: boolean;
}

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
function tracer(): { trace(moment: Moment): void; flush(): void } {
  let lines = "", before: Store = new Map();
  const flush = (): void => {
    write(lines, Deno.stderr);
    lines = "";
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
      if (lines.length > 8192) flush();
    },
  };
}

async function inputOf(
  session: Session,
  { language, name }: Subject,
  program: unknown,
  path?: string,
  tapes?: string[],
): Promise<Store> {
  if (tapes && path !== undefined) {
    throw new VolteError({
      message: "both a store and --tape are given",
      hint: "Give one of them.",
    });
  }
  if (tapes && !language.tapes) {
    throw new VolteError({
      message: `${name} has no tape`,
      hint: "Give its input as a store file.",
    });
  }
  if (path !== undefined) return await session.store(path);
  return language.tapes?.input(program, (tapes ?? []).map((text) => ({ name: "--tape", text }))) ??
    language.samples?.(program)[0] ?? new Map();
}

export const run: Definition<Flags> = {
  operands: "PROGRAM [STORE]",
  summary: "run a program or a machine, and print its output",
  examples: [
    'run inc --tape "1 1 0 1"',
    'run inc --tape "0 0 1 1" --backward --trace',
    "run examples/fibonacci.rl examples/fibonacci.spec --stats",
  ],
  flags: {
    tape: {
      value: "SYMBOLS",
      help: "a machine's input, once for each tape (default: the file's own)",
      read: repeated,
    },
    backward: { help: "run the inverse" },
    stats: { help: "report steps, jumps and cost on standard error" },
    trace: { help: "report every step on standard error" },
    dotted: { help: "print lists as dotted pairs, which PEARL reads" },
  },
  async run(session, [name, storePath], flags) {
    const subject = await session.program(name), { language } = subject;
    const program = flags.backward
      ? await inverseOf(subject, session.configs, session.registry)
      : subject.program;
    const input = await inputOf(session, subject, program, storePath, flags.tape);
    const tracing = flags.trace ? tracer() : undefined;
    const result = language.run(program, input, session.limits, tracing?.trace);
    tracing?.flush();
    const { outcome, steps, jumps, fault } = result;
    const store = (): string => printStore(result.output, { dotted: flags.dotted });
    const text = (): string =>
      language.tapes ? `${language.tapes.print(result.output).join("\n")}\n` : store();
    if (outcome === "halted" || session.flags.json) {
      const state = (): object =>
        language.tapes ? { tapes: result.tapes } : { jumps, cost: costOf(result), output: store() };
      session.emit(
        text,
        () => ({ outcome, steps, state: result.state, ...state(), message: fault?.message }),
      );
    }
    if (fault) tell([fault], "error");
    // For a machine that accepts or rejects, the state is the result.
    else if (result.state !== undefined && !session.flags.json) {
      tell([{ message: `halted in the state ${result.state}` }], "note");
    }
    if (flags.stats) {
      write(
        `${counted(steps, "step")}${
          language.tapes ? "" : `, ${counted(jumps, "jump")}, cost ${grouped(costOf(result))}`
        }\n`,
        Deno.stderr,
      );
    }
    return outcome === "halted" ? 0 : outcome === "limit" ? 3 : 1;
  },
};
