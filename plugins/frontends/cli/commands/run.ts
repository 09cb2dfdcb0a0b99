import {
  costOf,
  counted,
  grouped,
  type Limits,
  printStoreOf,
  type Store,
  type TapeRun,
  VolteError,
} from "../../../kit/mod.ts";
import { loweredUnless } from "../../shared/lowering.ts";
import type { Subject } from "../../shared/programs.ts";
import { backwardFault, leftBy } from "../../shared/run.ts";
import { inverseOf } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { names, positive, repeated, usageError } from "../flags.ts";
import { programNamed, type Session } from "../session.ts";
import { StandardStreams } from "../streams.ts";
import { remark, tell } from "../terminal.ts";
import { type Focus, tracer, UNREAD } from "../trace.ts";
import { typedInput } from "./samples.ts";

interface Flags extends Focus {
  tape?: string[];
  input?: string;
  traceLast?: number;
  backward?: boolean;
  stats?: boolean;
  trace?: boolean;
  dotted?: boolean;
}

async function inputOf(
  { inputs, limits }: Session,
  subject: Subject,
  path?: string,
  tapes?: string[],
): Promise<Store> {
  if (tapes && path !== undefined) {
    throw new VolteError({
      message: "both a store and --tape are given",
      hint: "Give one of them.",
    });
  }
  if (path !== undefined) return await inputs.store(path, subject);
  const { language, program } = subject;
  if (tapes || language.tapes) return typedInput(subject, tapes ?? [], limits);
  // A run on an input that was only guessed would answer a question that nobody asked.
  return !language.guessesSamples && language.samples?.(program, limits)[0] || new Map();
}

/** The run's outcome is its exit status, so it is found even if the trace's reader leaves. */
function perform(
  subject: Subject,
  input: Store,
  session: Session,
  focus: Flags,
  standard = new StandardStreams(),
): TapeRun {
  const { language, program } = subject;
  const streams = session.output.json ? { read: standard.read } : standard;
  const limits: Limits = {
    ...session.limits,
    progress(steps) {
      standard.flush();
      session.limits.progress?.(steps);
    },
  };
  const isTraced = focus.trace || focus.traceBlock || focus.traceVariable;
  const tracing = isTraced ? tracer(focus, subject, standard) : undefined;
  try {
    return language.run(program, input, limits, tracing?.trace, streams);
  } catch (error) {
    if (error !== UNREAD) throw error;
    return language.run(program, input, limits, undefined, streams);
  } finally {
    tracing?.flush();
    standard.flush();
  }
}

/** Runs at full speed, and then once more in silence, with a trace of the last steps. */
function performThenTrace(subject: Subject, input: Store, session: Session, focus: Flags): TapeRun {
  const standard = new StandardStreams(), lines: (string | undefined)[] = [], { read } = standard;
  standard.read = () => lines[lines.push(read()) - 1];
  const run = perform(subject, input, session, {}, standard), replayed = lines.values();
  const from = Math.max(run.steps - focus.traceLast! + 1, 0);
  const { trace, flush } = tracer(focus, subject, new StandardStreams(), from);
  try {
    const silent = { print(): void {}, read: () => replayed.next().value };
    subject.language.run(subject.program, input, session.limits, trace, silent);
  } catch (error) {
    if (error !== UNREAD) throw error;
  }
  flush();
  return run;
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
    input: { value: "STORE", help: 'the same as STORE: a file, or a text such as "x = \'3"' },
    backward: { help: "run the inverse" },
    stats: { help: "report steps, jumps and cost on standard error" },
    trace: { help: "report every step, test and jump on standard error" },
    traceBlock: { value: "LABEL", help: "trace only these blocks or states", read: names },
    traceVariable: {
      value: "NAME",
      help: "trace only the changes and tests of these variables",
      read: names,
    },
    traceLast: { value: "N", help: "trace only the last N steps", read: positive },
    dotted: { help: "print lists as dotted pairs, which PEARL reads" },
  },
  writes: ["text", "spec"],
  async run(session, [name, storePath], flags) {
    if (storePath !== undefined && flags.input !== undefined) {
      throw usageError("run", "run takes one input");
    }
    const { output, configs, registry, limits } = session,
      given = await programNamed(session, name);
    const { language } = given, tapes = language.tapes;
    tell(language.warnings?.(given.program) ?? [], "note");
    const direct = !flags.backward || registry.serving("inverter", given.languageName);
    const served = await loweredUnless(direct, given, registry, limits);
    const running = flags.backward
      ? { ...served, program: await inverseOf(served, configs, registry, limits) }
      : served;
    const subject = direct ? running : given;
    const input = served.inputFor(
      await inputOf(session, subject, storePath ?? flags.input, flags.tape),
    );
    const ran = (flags.traceLast ? performThenTrace : perform)(running, input, session, flags);
    const result = ran.outcome === "halted" && !direct
      ? { ...ran, output: served.outputOf(ran.output) }
      : ran;
    const { outcome, steps, jumps, fault, note } = result, halted = outcome === "halted";
    const store = (): string => printStoreOf(subject, result.output, { dotted: flags.dotted });
    const lines = (): string => leftBy(subject, result)!;
    if (halted || output.json) {
      const ending = (): object =>
        tapes ? { tapes: result.tapes } : { jumps, cost: costOf(result), output: store() };
      output.emit(
        () => tapes && output.format === "text" ? lines() : store(),
        () => ({
          outcome,
          steps,
          state: result.state,
          ...ending(),
          printed: result.printed,
          message: (fault ?? note)?.message,
        }),
      );
    } else if (result.contents) {
      // What a failed run leaves is no result to put in place of a file.
      if (session.flags.output === undefined) output.emit(lines);
      else remark(lines());
    }
    if (fault) tell([flags.backward ? backwardFault(result) : fault], "error");
    else if (note && !output.json) tell([note], "note");
    if (flags.stats) {
      const more = tapes ? "" : `, ${counted(jumps, "jump")}, cost ${grouped(costOf(result))}`;
      remark(`${counted(steps, "step")}${more}\n`);
    }
    return halted ? 0 : outcome === "limit" ? 3 : 1;
  },
};
