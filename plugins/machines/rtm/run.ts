import {
  checkStore,
  counted,
  type Fault,
  type Limits,
  list,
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
  printName,
  printRule,
  type Rule,
  Simulation,
  tokenize,
  type Transition,
  trimmed,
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

export function storeOf(machine: { tapes: number }, tapes: Tapes): Store {
  return new Map(tapeVariables(machine).map((name, i) => [name, list(tapes[i] ?? [])]));
}

/** The input for tapes as typed. Tapes that are left out are empty. */
export function typedInput(machine: Machine, texts: readonly Source[]): Store {
  checkTapeCount(texts, machine.tapes);
  return storeOf(
    machine,
    texts.length > 0
      ? texts.map((text) => readTape([...tokenize(text)].flat()))
      : machine.samples[0] ?? [],
  );
}

/** Runs the machine from the standard position. `cells` are its tapes at the end. */
export function simulate(
  machine: Machine,
  tapes: Tapes,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): Pick<TapeRun, "outcome" | "steps" | "fault"> & { cells: Tapes } {
  const simulation = new Simulation(controlOf(machine), tapes, 1);
  const report = (action: string): void =>
    trace!({
      steps: simulation.steps,
      label: `${simulation.state}`,
      action,
      tapes: simulation.views(cellText),
    });
  if (trace) report("");
  const limit = simulation.run(limits, trace && (({ rule }) => report(printRule(actions, rule))));
  const { steps, state } = simulation;
  const contents = simulation.contents();
  const misplaced = contents.findIndex(({ first, head, cells }) =>
    first !== head || cells[0] !== BLANK
  );
  if (!limit && state === machine.final && misplaced < 0) {
    return { outcome: "halted", steps, cells: contents.map(({ cells }) => cells.slice(1)) };
  }
  const cells = contents.map(({ cells }) => trimmed(cells, BLANK));
  const at = machine.rules.find((rule) => (state === machine.final ? rule.to : rule.from) === state)
    ?.at;
  if (limit) {
    return {
      outcome: "limit",
      steps,
      cells,
      fault: { ...limit, message: `${limit.message}, in the state ${printName(state)}`, at },
    };
  }
  const after = `after ${counted(steps, "step")}`;
  if (state !== machine.final) {
    return {
      outcome: "stuck",
      steps,
      cells,
      fault: stuck(state, simulation.symbols, after, machine),
    };
  }
  const message = `the machine reached its final state ${after}, but ${
    machine.tapes > 1 ? `head ${misplaced + 1}` : "the head"
  } is misplaced`;
  return {
    outcome: "misplaced",
    steps,
    cells,
    fault: { message, at, hint: "It must rest on a blank, with only blanks to its left." },
  };
}

function stuck(state: Name, symbols: readonly Name[], after: string, machine: Machine): Fault {
  const known = alphabets(machine);
  const glued = symbols.some((symbol, i) =>
    `${symbol}`.length > 1 && symbol !== BLANK && !known[i].has(symbol)
  );
  return {
    message: `the machine is stuck ${after}: no rule of the state ${printName(state)} reads ${
      symbols.map(printSymbol).join(" ")
    }`,
    at: machine.rules.find(({ from }) => from === state)?.at,
    hint: glued ? 'Symbols on a tape are parted by spaces: "1 1 0 1".' : undefined,
  };
}

export function run(
  machine: Machine,
  input: Store,
  limits: Limits,
  trace?: (moment: TapeMoment) => void,
): TapeRun {
  checkStore(input, tapeVariables(machine));
  const { cells, ...end } = simulate(machine, readTapes(machine, input), limits, trace);
  return {
    ...end,
    jumps: 0,
    output: end.outcome === "halted" ? storeOf(machine, cells) : new Map(),
    get tapes(): string[][] {
      return cells.map((tape) => tape.map(cellText));
    },
  };
}
