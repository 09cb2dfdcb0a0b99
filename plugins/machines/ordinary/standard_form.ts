/**
 * An ordinary machine, made to start and halt in the standard position. It writes GAP for a blank,
 * so what it has used of a tape stays in one piece and has ends that can be found. Once the
 * original halts, it trims the gaps off both ends of each tape in turn.
 */
import type { Place } from "../../kit/mod.ts";
import { beforeHead, BLANK, GAP } from "../rtm/mod.ts";
import { type Name, nameOf } from "../shared/mod.ts";
import { haltsIn, type Machine, transitions } from "./machine.ts";
import { tuplesOf } from "./steps.ts";

type Stage =
  | "begin"
  | "skip"
  | "halted"
  | "check"
  | "check_right"
  | "check_left"
  | "leave"
  | "seek_end"
  | "trim_end"
  | "seek_start"
  | "trim_start"
  | "done";

/** A state of the machine itself, or a stage before or after it. */
export type Phase = { readonly own: string } | { readonly stage: Stage; readonly tape: number };

export interface StandardStep {
  readonly read: readonly Name[];
  readonly write: readonly Name[];
  readonly move: readonly number[];
  readonly to: Phase;
  /** The state of the original, if this is the step in which that halts. */
  readonly halts?: string;
  readonly at?: Place;
}

export function symbolOf({ blank }: Machine, own: string): Name {
  return own === blank ? GAP : nameOf(own);
}

/** What a stage does on a symbol of its tape. */
function stageAction(
  stage: Stage,
  symbol: Name,
): [write: Name, move: number, to: Stage] | undefined {
  const blank = symbol === BLANK;
  switch (stage) {
    // An inverse must halt on its first symbol, or on a blank tape.
    case "check":
      return blank || symbol === GAP ? [GAP, 1, "check_right"] : [symbol, -1, "check_left"];
    case "check_right":
      return blank ? [BLANK, -1, "check_left"] : symbol === GAP ? [GAP, 1, stage] : undefined;
    case "check_left":
      return blank ? [BLANK, 1, "seek_end"] : symbol === GAP ? [GAP, -1, stage] : undefined;
    case "leave":
      return [blank ? GAP : symbol, 1, "seek_end"];
    case "seek_end":
      return blank ? [BLANK, -1, "trim_end"] : [symbol, 1, stage];
    case "trim_end":
      return symbol === GAP ? [BLANK, -1, stage] : [symbol, -1, blank ? "done" : "seek_start"];
    case "seek_start":
      return blank ? [BLANK, 1, "trim_start"] : [symbol, -1, stage];
    case "trim_start":
      return symbol === GAP ? [BLANK, 1, stage] : blank ? undefined : [symbol, -1, "done"];
  }
}

/**
 * The steps of each phase, over these symbols. With `skips`, the head may start inside the input.
 * With `answers`, halting takes a step of its own, in which an embedding can note the state.
 */
export function standardForm(
  machine: Machine,
  symbols: readonly Name[],
  { skips, answers }: { skips: boolean; answers: boolean },
): (phase: Phase) => StandardStep[] {
  const next = transitions(machine), start = { own: machine.start };
  const reads = tuplesOf<Name>(Array(machine.tapes).fill(symbols)), [blanks] = reads;
  const still = blanks.map(() => 0), halted: Phase = { stage: "halted", tape: 0 };
  const afterHalt = machine.undoes ? "check" : "leave";
  const own = (symbol: Name): string =>
    symbol === BLANK || symbol === GAP ? machine.blank : `${symbol}`;
  const stageSteps = (stage: Stage, tape: number, read: readonly Name[]): StandardStep[] => {
    // The tapes before this one are done, and their heads rest on blanks.
    const step = read.slice(0, tape).every((symbol) => symbol === BLANK) &&
      stageAction(stage, read[tape]);
    if (!step) return [];
    const [symbol, move, to] = step, onward = to === "done" && tape + 1 < machine.tapes;
    return [{
      read,
      write: read.with(tape, symbol),
      move: read.map((_, i) => i === tape ? move : 0),
      to: onward ? { stage: "leave", tape: tape + 1 } : { stage: to, tape },
    }];
  };
  return (phase) => {
    if ("own" in phase) {
      return reads.flatMap((read): StandardStep | StandardStep[] => {
        const step = next(phase.own, read.map(own));
        if (!step && !haltsIn(machine, phase.own)) return [];
        if (!step && !answers) return stageSteps(afterHalt, 0, read);
        if (!step) return { read, write: read, move: still, to: halted, halts: phase.own };
        const write = step.write.map((symbol) => symbolOf(machine, symbol));
        return { read, write, move: step.move, to: { own: step.to }, at: step.rule.at };
      });
    }
    if (phase.stage === "begin") {
      const to: Phase = skips ? { stage: "skip", tape: 0 } : start;
      return [{ read: blanks, write: blanks, move: blanks.map(() => 1), to }];
    }
    if (phase.stage !== "skip") {
      const stage = phase.stage === "halted" ? afterHalt : phase.stage;
      return reads.flatMap((read) => stageSteps(stage, phase.tape, read));
    }
    return symbols.flatMap((symbol) => [
      { read: [symbol], write: [symbol], move: [0], to: start },
      ...symbol === BLANK
        ? []
        : [{ read: [beforeHead(symbol)], write: [symbol], move: [1], to: phase }],
    ]);
  };
}
