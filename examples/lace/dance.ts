/** Dance, a source language for Lace to interpret: a series of moves on two numbers modulo 1000. */
import { type Interpreter, type Inverter, type Language, list, VolteError } from "../../mod.ts";
import type { Program } from "./lace.ts";

type Point = readonly [x: number, y: number];

const MOVES = {
  up: { inverse: "down", apply: ([x, y]: Point): Point => [x + 1, y] },
  down: { inverse: "up", apply: ([x, y]: Point): Point => [x + 999, y] },
  lean: { inverse: "rise", apply: ([x, y]: Point): Point => [x + y, y] },
  rise: { inverse: "lean", apply: ([x, y]: Point): Point => [x + 1000 - y, y] },
  turn: { inverse: "turn", apply: ([x, y]: Point): Point => [y, x] },
} as const;

type Move = keyof typeof MOVES;
export type Dance = readonly Move[];

const NAMES = Object.keys(MOVES) as Move[];

export const dance: Language<Dance> = {
  parse: (source) =>
    [...source.text.matchAll(/\/\/.*|\S+/g)].filter(([word]) => !word.startsWith("//")).map(
      ({ 0: word, index: offset }) => {
        if (Object.hasOwn(MOVES, word)) return word as Move;
        throw new VolteError({
          message: `${word} is no move`,
          at: { source, offset },
          hint: `Choose from ${NAMES.join(", ")}.`,
        });
      },
    ),
  print: (moves) => moves.map((move) => `${move}\n`).join(""),
  check: (moves) =>
    moves.filter((move) => !NAMES.includes(move)).map((move) => ({
      message: `${move} is no move`,
    })),
  canonical: (moves) => moves,
  run(moves, input) {
    let point: Point = [Number(input.get("x") ?? 0), Number(input.get("y") ?? 0)];
    for (const move of moves) {
      const [x, y] = MOVES[move].apply(point);
      point = [x % 1000, y % 1000];
    }
    return {
      outcome: "halted",
      output: new Map([["x", point[0]], ["y", point[1]]]),
      steps: moves.length,
      jumps: 0,
    };
  },
  samples: () => [[3, 4], [0, 999]].map(([x, y]) => new Map([["x", x], ["y", y]])),
  generator: {
    random: (length, _, below) => Array.from({ length }, () => NAMES[below(NAMES.length)]),
    shrink: (moves) => moves.map((_, i) => moves.toSpliced(i, 1)),
  },
};

export const inverter: Inverter<Dance> = {
  invert: (moves) => moves.toReversed().map((move) => MOVES[move].inverse),
};

const mirrored: Program = [["each", [
  ["on", "up", [["add", "x", 1]]],
  ["on", "down", [["sub", "x", 1]]],
  ["on", "lean", [["add", "x", "y"]]],
  ["on", "rise", [["sub", "x", "y"]]],
  ["on", "turn", [["swap"]]],
]]];

/** Going down by adding 999 is just as right, but is not the mirror image of going up. */
const wrapping: Program = [[
  "each",
  (mirrored[0][1] as Program).with(1, ["on", "down", [["add", "x", 999]]]),
]];

export function interpreter(wrap: boolean): Interpreter<Dance, Program> {
  return {
    programFor: () => wrap ? wrapping : mirrored,
    encode: (moves) => new Map([["Moves", list(moves)]]),
  };
}
