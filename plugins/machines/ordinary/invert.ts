/** The inverse of a reversible ordinary machine, as an ordinary machine. */
import { defaultLimits, type Limits, type Place, VolteError } from "../../kit/mod.ts";
import { IN_ARRAY, lineOf, outputsOf, printCharacter, trimmed, type Word } from "../shared/mod.ts";
import { commonPosition, type Distances, lastCells } from "./head.ts";
import { ownWord } from "./input.ts";
import { alphabetOf, type Machine, printStep, type Step, stepOf } from "./machine.ts";
import { namer } from "./printing.ts";
import { simulate } from "./run.ts";
import { losses, OTHER, reachable, stepsOf, stopsOf } from "./steps.ts";
import { finish, ruleOf, walk, withWildcard } from "./walks.ts";

const HINT = "volte convert --embed makes a machine that keeps its input, and has an inverse.";

const LOST = "a backward run must start where the head halts, but after this rule that place is " +
  "not known to be a fixed distance from one end of the output";

function refuse(why: string, at?: Place): never {
  throw new VolteError({ message: `cannot invert this machine: ${why}`, at, hint: HINT });
}

/** How a run halts that ends in one of these halting states or, if there is none, in `state`. */
function ending(halting: readonly string[], state?: string): string {
  const names = halting.join(" or ").replace(/[\s\p{C}]/gu, " ");
  return names ? `in the state ${names}` : `${state ? `in the state ${state} ` : ""}without a rule`;
}

/** The machine's steps, with each way to halt made a step into the one state `final`. */
function stepsTo(final: string, machine: Machine, alphabet: readonly string[]): Step[] {
  const stops = stopsOf(machine, alphabet).filter(({ state }) => !machine.halting.has(state));
  const steps = [
    ...stepsOf(machine, [...alphabet, OTHER])
      .map((step) => machine.halting.has(step.to) ? { ...step, to: final } : step),
    ...stops.map(({ state, symbol }) =>
      stepOf(ruleOf(state, symbol, symbol, 0, final, machine.at), state, [symbol])
    ),
  ];
  const last = new Map<string, Step>();
  for (const step of steps.filter(({ to }) => to === final)) {
    const clash = last.getOrInsert(step.write[0], step);
    if (clash === step) continue;
    const ways = `from the state ${step.from} and from ${clash.from}${lineOf(clash.rule)}`;
    const left = printCharacter(step.write[0]);
    refuse(`it can halt ${ways}, leaving ${left}, and the tape does not tell which`, step.rule.at);
  }
  return steps;
}

/** The inverse's input: the output for the machine's own, if that soon halts. */
function inputFor(inverse: Machine, machine: Machine, limits: Limits): string {
  const undone = (word: Word, limits: Limits): Word | undefined => {
    const { outcome, state, tapes: [cells] } = simulate(machine, [word], limits);
    if (outcome !== "halted" || (machine.halting.size > 0 && !machine.halting.has(state))) return;
    const output = { cells, head: 0 },
      back = simulate(inverse, [output], { ...limits, steps: 3 * limits.steps });
    const input = trimmed(word.cells, machine.blank).join("");
    if (back.outcome === "halted" && back.tapes[0].join("") === input) return output;
    refuse(
      "its own input has a blank or the head inside, and the output does not tell where",
      machine.at,
    );
  };
  const word = ownWord(machine, limits, 4 * IN_ARRAY);
  return machine.input && (outputsOf([word], undone, limits)[0]?.cells.join("") ?? "");
}

/**
 * The inverse walks to the cell that was written last, and takes the steps back until it finds the
 * blank before the input. On a tape that no such run leaves, it is stuck.
 */
export function invert(whole: Machine, limits: Limits = defaultLimits): Machine {
  const machine = reachable(whole);
  const { blank, start, at } = machine, [lost] = losses(machine, limits);
  if (lost) refuse(lost.message, lost.at);
  if (machine.tapes > 1) refuse("it has several tapes, which do not tell where the heads halt", at);
  const name = namer(), fresh = (base: string): string => name(`new ${base}`, base);
  const halt = fresh("halt"),
    undo = (state: string): string => name(`undo ${state}`, `undo_${state}`);
  const alphabet = alphabetOf(whole), final = "\0", steps = stepsTo(final, machine, alphabet);
  const again = steps.find(({ to, move, write }) =>
    to === start && (move[0] !== 1 || write[0] === blank)
  );
  if (again) {
    const why = "leads to what looks like a start, so a backward run cannot tell where to stop";
    refuse(`the step ${printStep(again)} ${why}`, again.rule.at);
  }
  const cells = lastCells(steps, start, final, blank, limits);
  const position = "rule" in cells ? cells : commonPosition(cells);
  if ("length" in cells && cells.length === 0) refuse("it never halts", at);
  if ("rule" in position) refuse(LOST, position.rule.at);
  // All steps into a state move alike, so the way back from it is known.
  const back = new Map(steps.map(({ to, move }) => [to, 0 - move[0]]));
  // A machine that erases its way to the right may never have read the first symbol that it leaves.
  const unread = position.end === "first" && position.inward < 0 && /tm|jff/.test(machine.format);
  const wild = unread || steps.some(({ read }) => read[0] === OTHER);
  const symbols = wild ? [...alphabet, OTHER] : alphabet;
  const last = fresh("undo"), [first, walking] = walk(position, symbols, last, fresh);
  const undoing = steps.toReversed().map(({ from, read, write, to, rule }) => ({
    undoes: to === final ? ending(rule.to === final ? [] : [rule.to!], from) : undefined,
    ...ruleOf(
      to === final ? last : undo(to),
      write[0],
      read[0],
      back.get(from) ?? -1,
      undo(from),
      rule.at,
    ),
  }));
  const endingIn = (places: readonly Distances[]): Machine => {
    const all = [...walking, ...undoing, ...finish(undo(start), places, symbols, halt, fresh)];
    const rules = [...Map.groupBy(all, ({ from }) => from)].flatMap(([state, own]) =>
      withWildcard(own, alphabet, () => fresh(`stuck_${state}`))
    );
    const halting = new Set([halt]), bare = { input: "", head: 0, warnings: [] };
    const undoes = ending([...machine.halting]);
    return { ...machine, ...bare, start: first, rules, halting, haltsWithoutRule: false, undoes };
  };
  const ends = lastCells([...stepsOf(endingIn([]), symbols)], first, halt, blank, limits);
  if ("rule" in ends) refuse(LOST, ends.rule.at ?? at);
  const inverse = endingIn(ends.map(([, place]) => place));
  return { ...inverse, input: inputFor(inverse, machine, limits) };
}
