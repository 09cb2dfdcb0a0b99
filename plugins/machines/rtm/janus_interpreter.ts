/** Interpreters of Turing machines that are written in Janus, which has only numbers. */
import { describe, parseForSlot, type Program, surveyOf, toValue } from "../../janus/mod.ts";
import {
  counted,
  type Interpreter,
  list,
  narrow,
  type Resolved,
  type Source,
  type Value,
  VolteError,
} from "../../kit/mod.ts";
import { compareNames, type Name, printName, statesOf, tapeIn } from "../shared/mod.ts";
import { alphabets, BLANK, type Machine, MOVES, tapeVariables } from "./machine.ts";
import text from "./interpreter.ja" with { type: "text" };

export const source: Source = { name: "interpreter.ja", text };

const PARAMETERS = "int start, int final, int count, int rules[][], stack left, stack right";

/** Numbers for names, from 1. They depend on no order of rules, so an inverse has the same ones. */
function numbering(names: Iterable<Name>): Map<Name, number> {
  return new Map([...new Set(names)].sort(compareNames).map((name, i) => [name, i + 1]));
}

function symbolsOf(machine: Machine): Map<Name, number> {
  return numbering([...alphabets(machine)[0]].filter((symbol) => symbol !== BLANK)).set(BLANK, 0);
}

/** A symbol that no rule names gets a number above theirs, which is made from its text. */
function stranger(symbol: Name, above: number): Value {
  const bytes = new TextEncoder().encode(printName(symbol));
  return narrow(BigInt(`0x1${bytes.toHex()}`) + BigInt(above));
}

/** The interpreter in this text. Its entry takes six variables, of any names. */
export function interpreter(source: Source, R?: Resolved["R"]): Interpreter<Machine, Program> {
  const program = parseForSlot(source, R), { inputs, procedures } = surveyOf(program);
  const { at } = procedures.get(program.entry)!;
  const kinds = inputs.map(({ type, sizes }) => type === "stack" ? type : sizes.length);
  if (`${kinds}` !== "0,0,0,2,stack,stack") {
    throw new VolteError({
      message: `this interpreter takes ${
        inputs.map((own) => describe(own)).join(", ") || "nothing"
      }`,
      at,
      hint: `It would have to start in a procedure that takes (${PARAMETERS}).\n` +
        "  For a language of your own, set L=store.",
    });
  }
  const [start, final, count, rules, left, right] = inputs.map(({ name }) => name);
  const symbols = new WeakMap<Machine, Map<Name, number>>();
  return {
    programFor({ tapes }) {
      if (tapes === 1) return program;
      const message = `this interpreter is for 1 tape, but the machine has ${
        counted(tapes, "tape")
      }`;
      throw new VolteError({ message, at, hint: "For more tapes, set R=arl." });
    },
    encode(machine) {
      const states = numbering(statesOf(machine));
      const known = symbols.getOrInsertComputed(machine, symbolsOf);
      const rows = machine.rules.map(({ from, action: a, to }) => [
        states.get(from)!,
        ...a.moves
          ? [MOVES.indexOf(a.moves[0]) + 1, 0, 0]
          : [0, known.get(a.read[0])!, known.get(a.write[0])!],
        states.get(to)!,
      ]);
      return new Map<string, Value>([
        [start, states.get(machine.start)!],
        [final, states.get(machine.final)!],
        [count, rows.length],
        // No array is empty.
        [rules, toValue(rows.length > 0 ? rows : [[0, 0, 0, 0, 0]])],
      ]);
    },
    encodeInput(machine, input) {
      const known = symbols.getOrInsertComputed(machine, symbolsOf);
      const cells = tapeIn(input, tapeVariables(machine)[0])
        .map((symbol) => known.get(symbol) ?? stranger(symbol, known.size));
      while (cells.at(-1) === 0) cells.pop();
      return new Map([[left, null], [right, list(cells)]]);
    },
  };
}
