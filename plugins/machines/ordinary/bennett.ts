/** Bennett's construction: compute with a history, copy the output, uncompute. */
import { type Limits, type Place, type Store, Watch } from "../../kit/mod.ts";
import {
  type Action,
  actions,
  BLANK,
  GAP,
  type Machine as Reversible,
  tapesFor,
} from "../rtm/mod.ts";
import { invertRule, mapWatched, type Name, type Rule } from "../shared/mod.ts";
import { answering, answersOf, delivering } from "./answers.ts";
import { type Machine, moveLetter } from "./machine.ts";
import { simulate } from "./run.ts";
import { MOST_RULES, tooMany } from "./steps.ts";
import { inputsAndAlphabet, rtmMove, shapeOf, stateNamer } from "./translation.ts";
import { type Phase, standardForm, type StandardStep, symbolOf } from "./standard_form.ts";

export const NOTE =
  "The embedding keeps its input on tape 1, uses tape 2 for a history, and leaves the output on tape 3. If the halting state tells more, its name is left on tape 2. For a machine with k tapes, the input and the output take k each.";

/** As many as an experiment gives a sample. */
const BLANK_TAPE_STEPS = 1e6;

type Namer = ReturnType<typeof stateNamer>;

/** One way to enter a state: the state before the shift, and the one after it. */
interface Arrival {
  readonly moving: Name;
  readonly state: Name;
  /** How many rules enter it, by what they write. */
  readonly histories: Map<string, number>;
}

function nameOfPhase(phase: Phase): string {
  return "own" in phase ? phase.own : phase.stage + (phase.tape > 0 ? phase.tape + 1 : "");
}

/** The rules that compute and write a history. */
interface Computation {
  readonly rules: Rule<Action>[];
  /** The state in which they end. */
  readonly done: Name;
  /** Those in which the original halts, each with the state that it halts in. */
  readonly halts: Map<Rule<Action>, string>;
}

function computing(
  { tapes, at: top }: Machine,
  stepsIn: (phase: Phase) => StandardStep[],
  start: Name,
  name: Namer,
  watch: Watch,
): Computation {
  const rules: Rule<Action>[] = [], outputs = Array<Name>(tapes).fill(BLANK);
  const still = outputs.map(() => 0),
    queue: [Phase, Name][] = [[{ stage: "begin", tape: 0 }, start]];
  // A state may be entered by only one shift, so there is a copy for each way to enter it.
  const arrivals = new Map<string, Arrival>();
  const arrival = (to: Phase, move: readonly number[], at?: Place): Arrival =>
    arrivals.getOrInsertComputed(JSON.stringify([to, move]), (key) => {
      const base = `${nameOfPhase(to)}_${move.map(moveLetter).join("")}`;
      const moving = name(`moving ${key}`, `to_${base}`), state = name(key, base);
      const moves = [...move, 1, ...still].map(rtmMove);
      rules.push({ from: moving, action: { moves }, to: state, at });
      queue.push([to, state]);
      return { moving, state, histories: new Map() };
    });
  const halts: Computation["halts"] = new Map();
  for (const [phase, from] of queue) {
    for (const { read, write, move, to, halts: state, at = top } of stepsIn(phase)) {
      if (2 * rules.length > MOST_RULES) throw tooMany();
      watch.check();
      const { moving, histories } = arrival(to, move, at);
      // The history need only tell apart the rules that nothing else does.
      const history = histories.get(`${write}`) ?? 0;
      histories.set(`${write}`, history + 1);
      const action = { read: [...read, BLANK, ...outputs], write: [...write, history, ...outputs] };
      rules.push({ from, action, to: moving, at });
      if (state !== undefined) halts.set(rules.at(-1)!, state);
    }
  }
  const { state } = arrival({ stage: "done", tape: tapes - 1 }, still.with(-1, -1), top);
  return { rules, done: state, halts };
}

/** The rules that copy one tape to its output tape, and return. They leave `from` and enter `to`. */
function copying(
  { tapes, at }: Machine,
  tape: number,
  symbols: readonly Name[],
  [from, to]: readonly Name[],
  name: Namer,
): Rule<Action>[] {
  const [onward, copy, back, match] = ["copy_next", "copy", "copy_back", "copy_check"]
    .map((base) => base + (tape > 0 ? tape + 1 : "")).map((base) => name(base, base));
  const blanks = Array<Name>(2 * tapes + 1).fill(BLANK), output = tapes + 1 + tape;
  const rule = (from: Name, action: Action, to: Name): Rule<Action> => ({ from, action, to, at });
  const together = (move: number): Action => ({
    moves: blanks.map((_, i) => rtmMove(i === tape || i === output ? move : 0)),
  });
  const pass = { read: blanks, write: blanks };
  return [
    rule(from, pass, onward),
    rule(onward, together(1), copy),
    ...symbols.flatMap((symbol) => {
      const read = blanks.with(tape, symbol),
        write = read.with(output, symbol === GAP ? BLANK : symbol);
      return [rule(copy, { read, write }, onward), rule(match, { read: write, write }, back)];
    }),
    rule(copy, pass, back),
    rule(back, together(-1), match),
    rule(match, pass, to),
  ];
}

/** The machine with more tapes, for a history and the output. It keeps its input. */
export function embed(
  machine: Machine,
  inputs: readonly Store[],
  more: string,
  limits: Limits,
): Reversible {
  const { samples, alphabet } = inputsAndAlphabet(machine, inputs, more, limits);
  const symbols = alphabet.map((own) => symbolOf(machine, own));
  const answers = answersOf(machine, alphabet), skips = samples.some(([{ head }]) => head > 0);
  const stepsIn = standardForm(machine, [BLANK, ...symbols], { skips, answers: answers.size > 0 });
  const name = stateNamer(), start = name("begin", "begin"), watch = new Watch(limits);
  const { rules, done, halts } = computing(machine, stepsIn, start, name, watch);
  const final = name("end", "end");
  const undone = (state: Name): Name =>
    state === start && answers.size === 0 ? final : name(`undo ${state}`, `undo_${state}`);
  const between = Array.from(
    { length: machine.tapes - 1 },
    (_, i) => name(`copied ${i}`, `copied${i + 1}`),
  );
  const stops = [done, ...between, undone(done)];
  const copies = stops.slice(1).flatMap((_, i) =>
    copying(machine, i, symbols, stops.slice(i), name)
  );
  const uncompute = mapWatched(
    rules.toReversed(),
    limits,
    (rule) => invertRule(actions, { ...rule, from: undone(rule.from), to: undone(rule.to) }),
  );
  const shape = shapeOf(machine, true);
  // A machine without an input may not be meant for the blank tape, and may never halt on it.
  const meant = machine.input !== "" ||
    simulate(machine, samples[0], { ...limits, steps: BLANK_TAPE_STEPS }).outcome === "halted";
  return {
    start,
    final,
    rules: answers.size === 0 ? [...rules, ...copies, ...uncompute] : [
      ...answering(rules, halts, answers),
      ...copies,
      ...uncompute,
      ...delivering(machine, answers, [undone(start), final], name),
    ],
    at: machine.at,
    ...shape,
    samples: meant ? [tapesFor(shape, samples[0])] : [],
    layout: "rtm",
  };
}
