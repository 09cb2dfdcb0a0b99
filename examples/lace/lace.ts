/**
 * Lace, a tiny reversible language: two registers of whole numbers modulo 1000, and loops over a
 * list. A program is a store, so Volte's own reader and printer serve it.
 */
import {
  type Fault,
  type Inverter,
  isPair,
  type Language,
  list,
  parseStore,
  printValue,
  type Specializer,
  unlist,
  type Value,
  VolteError,
} from "../../mod.ts";

export type Statement =
  | readonly ["add" | "sub", register: "x" | "y", amount: number | "x" | "y"]
  | readonly ["swap"]
  /** Runs the body for each item of the list `Moves`, from the front or from the back. */
  | readonly ["each" | "back", body: Program]
  /** Runs the body if the current item is this one. */
  | readonly ["on", item: string, body: Program];

export type Program = readonly Statement[];

function faultsOf(program: unknown): Fault[] {
  if (!Array.isArray(program)) return [{ message: "a body is a list of statements" }];
  return program.flatMap((statement) => {
    const [word, a, b] = Array.isArray(statement) ? statement : [];
    if (word === "each" || word === "back") return faultsOf(a);
    if (word === "on") return faultsOf(b);
    const isRegister = (name: unknown): boolean => name === "x" || name === "y";
    const adds = (word === "add" || word === "sub") && isRegister(a) && a !== b &&
      (isRegister(b) || typeof b === "number");
    return adds || word === "swap"
      ? []
      : [{ message: `${JSON.stringify(statement)} is no statement` }];
  });
}

/** The statements that remain once the loops are unrolled: the interpreter and the specializer in one. */
function unroll(program: Program, moves: readonly Value[], item?: Value): Program {
  return program.flatMap((statement): Program => {
    switch (statement[0]) {
      case "each":
      case "back":
        return (statement[0] === "each" ? moves : moves.toReversed()).flatMap((move) =>
          unroll(statement[1], moves, move)
        );
      case "on":
        return statement[1] === item ? unroll(statement[2], moves, item) : [];
      default:
        return [statement];
    }
  });
}

const toArrays = (value: Value): unknown =>
  value === null || isPair(value) ? unlist(value).items.map(toArrays) : value;
const toLists = (data: unknown): Value =>
  Array.isArray(data) ? list(data.map(toLists)) : data as Value;

export const lace: Language<Program> = {
  parse(source, _format, limits) {
    const program = toArrays(parseStore(source, limits).get("Program") ?? null);
    const faults = faultsOf(program).map((fault) => ({ ...fault, at: { source, offset: 0 } }));
    if (faults.length > 0) throw new VolteError(faults);
    return program as Program;
  },
  print: (program) =>
    `Program = '(\n${program.map((s) => `  ${printValue(toLists(s))}\n`).join("")})\n`,
  check: faultsOf,
  canonical: (program) => program,
  size: (program) => program.length,
  run(program, input) {
    const registers = { x: input.get("x") as number, y: input.get("y") as number };
    if (![registers.x, registers.y].every((n) => typeof n === "number" && n < 1000)) {
      throw new VolteError({ message: "x and y must be numbers below 1000" });
    }
    const moves = unlist(input.get("Moves") ?? null).items, steps = unroll(program, moves);
    for (const statement of steps) {
      if (statement[0] === "swap") [registers.x, registers.y] = [registers.y, registers.x];
      if (statement[0] !== "add" && statement[0] !== "sub") continue;
      const [word, name, operand] = statement,
        amount = typeof operand === "number" ? operand % 1000 : registers[operand];
      registers[name] = (registers[name] + (word === "add" ? amount : 1000 - amount)) % 1000;
    }
    // A turn of a loop counts as a jump.
    return {
      outcome: "halted",
      output: new Map([...input, ...Object.entries(registers)]),
      steps: steps.length,
      jumps: moves.length,
    };
  },
};

export const inverter: Inverter<Program> = {
  invert: (program) =>
    program.toReversed().map((statement): Statement => {
      switch (statement[0]) {
        case "add":
        case "sub":
          return [statement[0] === "add" ? "sub" : "add", statement[1], statement[2]];
        case "each":
        case "back":
          return [statement[0] === "each" ? "back" : "each", inverter.invert(statement[1])];
        case "on":
          return ["on", statement[1], inverter.invert(statement[2])];
        default:
          return statement;
      }
    }),
};

export const specializer: Specializer<Program> = {
  generate(program, given) {
    if (`${given}` !== "Moves") {
      throw new VolteError({ message: "lace specializes for Moves alone" });
    }
    return (store) => ({
      program: unroll(program, unlist(store.get("Moves")!).items),
      staticOutput: store,
      reachesExit: true,
      notes: [],
    });
  },
};
