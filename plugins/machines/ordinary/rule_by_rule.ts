/** A reversible machine with a symbol rule for each step, and a shift rule into each state. */
import { type Fault, type Limits, type Place, type Store, VolteError } from "../../kit/mod.ts";
import * as rtm from "../rtm/mod.ts";
import { type Name, nameOf, outputsOf, type Rule, type Word } from "../shared/mod.ts";
import { answerOf, type Machine, statesOf } from "./machine.ts";
import { simulate } from "./run.ts";
import { losses, reachable, stepsOf, stopsOf } from "./steps.ts";
import { inputsAndAlphabet, rtmMove, shapeOf, stateNamer } from "./translation.ts";

function refuse(faults: readonly Fault[]): never {
  throw new VolteError(faults.map((fault) => ({
    ...fault,
    message: `cannot translate rule by rule: ${fault.message}`,
    hint: "volte convert --embed makes any machine reversible.",
  })));
}

/** Whether the translation gives what the machine gives, on each sample on which that soon halts. */
function agreesOnSamples(
  result: rtm.Machine,
  machine: Machine,
  samples: readonly Word[][],
  limits: Limits,
): boolean {
  const failed = outputsOf(samples, (words, limits) => {
    if (simulate(machine, words, limits).outcome !== "halted") return undefined;
    const longer = { ...limits, steps: 3 * limits.steps };
    const { end, cells } = rtm.simulate(result, rtm.tapesFor(result, words), longer);
    return end.outcome === "halted" && cells()[0][0] !== rtm.BLANK ? undefined : words;
  }, limits);
  return failed.length === 0;
}

export function translate(
  whole: Machine,
  inputs: readonly Store[],
  more: string,
  limits: Limits,
): rtm.Machine {
  const machine = reachable(whole), { blank, at: top } = machine;
  if (machine.undoes) {
    refuse([{ message: "an inverse halts on its output, not left of it", at: top }]);
  }
  if (machine.tapes > 1) refuse([{ message: "the machine has more than one tape", at: top }]);
  const { samples, alphabet } = inputsAndAlphabet(whole, inputs, more, limits);
  if (samples.some(([{ head }]) => head > 0)) {
    refuse([{ message: "the head starts inside the input", at: top }]);
  }
  const name = stateNamer(), state = (own: string): Name => name(`state ${own}`, own);
  statesOf(machine).forEach(state);
  const symbol = (own: string): Name => own === blank ? rtm.BLANK : nameOf(own);
  const change = (read: string, write: string): rtm.Action => ({
    read: [symbol(read)],
    write: [symbol(write)],
  });
  const start = name("begin", "begin"), final = name("end", "end");

  const rules: Rule<rtm.Action>[] = [], shifts = new Set<Name>();
  const entered = new Map<string, Place | undefined>();
  const add = (from: Name, action: rtm.Action, move: number, to: string, at?: Place): void => {
    const direction = rtmMove(move);
    const via = move === 0
      ? state(to)
      : name(`${direction} ${to}`, `${direction.toLowerCase()}_to_${to}`);
    rules.push({ from, action, to: via, at });
    if (move !== 0 && !shifts.has(via)) {
      rules.push({ from: via, action: { moves: [direction] }, to: state(to), at });
    }
    shifts.add(via);
    entered.set(to, at);
  };
  add(start, change(blank, blank), 1, machine.start, top);
  for (const { from, read, write, move, to, rule } of stepsOf(machine, alphabet, limits)) {
    add(state(from), change(read[0], write[0]), move[0], to, rule.at);
  }

  const stops = stopsOf(machine, alphabet).filter((stop) => entered.has(stop.state));
  // Only one rule may write a symbol into the final state. A halt on a symbol is misplaced anyway.
  for (const [read, own] of new Map(stops.map((stop) => [stop.symbol, stop.state]))) {
    rules.push({ from: state(own), action: change(read, read), to: final, at: entered.get(own) });
  }

  const shape = shapeOf(machine, false), served = samples.slice(machine.input ? 0 : 1);
  const own = machine.input ? [rtm.tapesFor(shape, samples[0])] : [];
  const result: rtm.Machine = {
    start,
    final,
    rules,
    at: top,
    ...shape,
    samples: own,
    layout: "rtm",
  };
  const faults = rtm.check(result, limits);
  const [one, other] = stops.filter((stop) => stop.symbol === blank).map((stop) => stop.state);
  if (other !== undefined) {
    faults.unshift({
      message:
        `it can halt on a blank in both ${one} and ${other}, but there may be only one final state`,
      at: entered.get(other),
    });
  }
  const rejecting = stops.find((stop) => answerOf(stop.state) === false)?.state;
  if (rejecting !== undefined) {
    const message = `it rejects in the state ${rejecting}, which would become the final state`;
    faults.push({ message, at: entered.get(rejecting) });
  }
  if (faults.length > 0) {
    const lost = losses(machine, limits);
    refuse(lost.length > 0 ? lost : faults);
  }
  if (agreesOnSamples(result, machine, served, limits)) return result;
  refuse([{ message: "on a sample, the head does not halt just left of the output", at: top }]);
}
