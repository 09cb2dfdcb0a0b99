/**
 * Fits an interpreter of ARL, which takes and returns a list, to a program's inputs and outputs.
 */
import {
  defaultLimits,
  type Description,
  type Interpreter,
  isPair,
  list,
  type Origin,
  printValue,
  type Source,
  VolteError,
} from "../../kit/mod.ts";
import { encode } from "../data/mod.ts";
import { invertStep } from "../inverters/mod.ts";
import { lower, parse } from "../structured/mod.ts";
import {
  block,
  constant,
  declared,
  freshNames,
  mapBlock,
  pair,
  type Program,
  replacement,
  type Step,
  update,
  variable,
} from "../syntax/mod.ts";
import text from "./interpreter.sarl" with { type: "text" };

export const source: Source = { name: "self-interpreter.sarl", text };

/** The interpreter for one declaration, and what its own variables are called there. */
interface Fitted {
  readonly program: Program;
  nameOf(own: string): string;
}

/**
 * Adds steps that put the inputs into `Value` at the entry, and take the outputs out at the exit.
 */
function fit(interpreter: Program, { inputs, outputs }: Program): Fitted {
  const theirs = new Set([...inputs, ...outputs]), own = declared(interpreter);
  const fresh = freshNames([...theirs, ...own]);
  const names = new Map(own.map((name) => [name, theirs.has(name) ? fresh(name) : name]));
  const nameOf = (name: string): string => names.get(name) ?? name;
  const { at } = interpreter, value = variable(nameOf("Value"));
  const order = constant(list([...theirs].sort()));
  const unpack = (variables: readonly string[]): Step[] => [
    ...variables.map((name) => replacement(pair(variable(name), value), value, at)),
    ...names.has("Order") ? [update(variable(nameOf("Order")), "^", order, at)] : [],
  ];
  const before = unpack(inputs).map(invertStep).reverse(), after = unpack(outputs);
  const blocks = interpreter.blocks.map((source) => {
    const { label, from, steps, jump, at } = mapBlock(source, nameOf, (index) => index);
    return block(label, from, [...from ? [] : before, ...steps, ...jump ? [] : after], jump, at);
  });
  return {
    nameOf,
    program: {
      inputs: [nameOf("Program"), ...inputs],
      outputs: [nameOf("Program"), ...outputs],
      temporaries: [value.name, ...interpreter.temporaries.map(nameOf)],
      blocks,
      at,
    },
  };
}

/** The block of the interpreted program that is in hand: the last one that was passed. */
function describe({ names, values }: Origin, variable: string): Description {
  const passed = values[names.indexOf(variable)], block = isPair(passed) ? passed.hd : null;
  if (!isPair(block)) return { label: "start", text: "the program's inputs and outputs" };
  const label = printValue(block.hd, { width: 40 });
  return { label, text: `the block ${label}` };
}

/** The interpreter is Volte's own, or a changed copy. */
export function selfInterpreter(
  interpreter: Program = lower(parse(source, defaultLimits)),
): Interpreter<Program, Program> {
  const { inputs, outputs, at } = interpreter;
  if ([inputs, outputs].some((names) => `${names.toSorted()}` !== "Program,Value")) {
    throw new VolteError({
      message: "an interpreter of ARL must declare (Program Value) -> (Program Value)",
      at,
      hint: "volte plugins --source arl-interpreter prints one to start from.",
    });
  }
  const byDeclaration = new Map<string, Fitted>();
  const fitted = (program: Program): Fitted =>
    byDeclaration.getOrInsertComputed(
      `${program.inputs} ${program.outputs}`,
      () => fit(interpreter, program),
    );
  return {
    programFor: (program) => fitted(program).program,
    encode: (program) => new Map([[fitted(program).nameOf("Program"), encode(program)]]),
    describe: (origin) => describe(origin, fitted(origin.program).nameOf("Passed")),
  };
}
