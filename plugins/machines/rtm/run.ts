import {
  checkStore,
  defaultLimits,
  type Limits,
  type Run,
  type Source,
  type Store,
  type TapeMoment,
  type TapeRun,
} from "../../kit/mod.ts";
import {
  checkTapeCount,
  type Control,
  Exits,
  type Name,
  nameOf,
  outcomeOf,
  printName,
  printRule,
  type Rule,
  Simulation,
  tapeStore,
  type Transition,
} from "../shared/mod.ts";
import {
  type Action,
  actions,
  alphabets,
  BLANK,
  keyOf,
  type Machine,
  printSymbol,
  type Tapes,
  tapeVariables,
} from "./machine.ts";
import { checkEmbeddingInput, CONVERT_AGAIN, EMBED_INSTEAD, readAsOriginal } from "./original.ts";
import { readTape } from "./rtm_format.ts";
import { readTapes } from "./spec_format.ts";

type Applied = Transition<Name> & { readonly rule: Rule<Action> };

const DISTANCE = { LEFT: -1, STAY: 0, RIGHT: 1 };
const controls = new WeakMap<Machine["rules"], Control<Name, Applied>>();

function controlOf(machine: Machine): Control<Name, Applied> {
  let control = controls.get(machine.rules);
  if (control?.start === machine.start) return control;
  const exits = new Exits(actions);
  for (const rule of machine.rules) exits.add(rule);
  control = {
    start: machine.start,
    blank: BLANK,
    alphabets: alphabets(machine),
    next(state, symbols) {
      const rule = exits.find(state, keyOf(symbols));
      if (!rule) return undefined;
      const { action, to } = rule;
      if (action.moves) {
        return {
          write: symbols,
          move: action.moves.map((move) => DISTANCE[move]),
          to,
          rule,
        };
      }
      return { write: action.write, move: symbols.map(() => 0), to, rule };
    },
  };
  controls.set(machine.rules, control);
  return control;
}

/** A symbol as plain text. Only an atom that could be taken for a number keeps its quotes. */
function cellText(symbol: Name): string {
  return typeof symbol === "string" && (symbol === "" || nameOf(symbol) !== symbol)
    ? JSON.stringify(symbol)
    : `${symbol}`;
}

export function storeOf(machine: { tapes: number }, tapes: Tapes, limits?: Limits): Store {
  return tapeStore(tapeVariables(machine), tapes, limits);
}

/** The input for tapes as typed. Tapes that are left out are empty. */
export function typedInput(
  machine: Machine,
  texts: readonly Source[],
  limits: Limits = defaultLimits,
): Store {
  checkTapeCount(texts, machine.tapes);
  if (texts.length === 0) return storeOf(machine, machine.samples[0] ?? [], limits);
  const tapes = machine.original
    ? readAsOriginal(machine, texts)
    : texts.map((text) => readTape(text, limits));
  return storeOf(machine, tapes, limits);
}

/** Runs the machine from the standard position. `cells` gives its tapes at the end. */
export function simulate(
  machine: Machine,
  tapes: Tapes,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): { end: Omit<Run, "output">; cells: () => Tapes } {
  const simulation = new Simulation(controlOf(machine), tapes, 1);
  const limit = simulation.run(
    limits,
    trace && { trace, symbol: cellText, action: ({ rule }) => printRule(actions, rule) },
  );
  const { steps, state } = simulation, final = state === machine.final;
  const head = final ? simulation.tapes.findIndex((tape) => !tape.inStandardPosition) : -1;
  const end = outcomeOf({
    steps,
    state: printName(state),
    limit,
    final,
    misplaced: head < 0 ? undefined : machine.tapes > 1 ? `head ${head + 1}` : "the head",
    reading: () => simulation.symbols.map(printSymbol).join(" "),
    at: () => machine.rules.find((rule) => (final ? rule.to : rule.from) === state)?.at,
    hint: () =>
      [...limit ? [] : advice(machine, simulation), ...simulation.showHeads(printSymbol)].join(
        "\n  ",
      ),
  });
  return {
    end,
    cells: () => limit ? simulation.stretches : simulation.contents(end.outcome === "halted"),
  };
}

function advice(machine: Machine, { state, symbols }: Simulation<Name, Applied>): string[] {
  const known = controlOf(machine).alphabets;
  const strange = symbols.filter((symbol, i) => symbol !== BLANK && !known[i].has(symbol));
  const unspaced = !machine.original && strange.some((symbol) => `${symbol}`.length > 1);
  return [
    state === machine.final && "It must rest on a blank, with only blanks to its left.",
    unspaced && 'Symbols on a tape are parted by spaces: "1 1 0 1".',
    machine.original?.embedded === false && (strange.length > 0 ? CONVERT_AGAIN : EMBED_INSTEAD),
  ].filter((line) => line !== false);
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): TapeRun {
  checkStore(input, tapeVariables(machine));
  const tapes = readTapes(machine, input, limits);
  if (machine.original?.embedded) checkEmbeddingInput(machine, tapes, controlOf(machine).alphabets);
  const { end, cells } = simulate(machine, tapes, limits, trace);
  return {
    ...end,
    output: end.outcome === "halted" ? storeOf(machine, cells(), limits) : new Map(),
    get tapes(): string[][] {
      return cells().map((tape) => tape.map(cellText));
    },
  };
}
