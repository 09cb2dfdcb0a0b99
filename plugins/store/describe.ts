/** What the interpreter of a user's language is doing, in the terms of that language. */
import {
  type Description,
  equal,
  type Interpreter,
  type Inverter,
  isPair,
  list,
  type Origin,
  printValue,
  showStore,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";
import { Parts } from "./parts.ts";

/** The most characters that are shown of a part. */
const WIDTH = 60;

function shown(value: Value): string {
  return printValue(value, { width: WIDTH });
}

/** The atoms and numbers that stand directly in an instruction. */
function labelOf(instruction: Value): string {
  const { items, tail } = unlist(instruction);
  const words = [...items, tail].filter((item) => item !== null && !isPair(item)).slice(0, 4);
  return words.join(" ").match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "program";
}

/** Where instructions are atoms, the one at hand is in a variable that holds no list. */
function loose({ names, values }: Origin): Store {
  return new Map(
    names.flatMap((name, i) => values[i] === null || isPair(values[i]) ? [] : [[name, values[i]]]),
  );
}

export function describer(
  inverter: Inverter<Store>,
  variables: readonly string[],
): Interpreter<Store>["describe"] {
  const parts = new WeakMap<Store, Parts>(), inverses = new Map<string, Value | undefined>();
  const [variable] = variables;

  /** What the inverter makes of a program whose variables all hold this, unless it fails. */
  const inverted = (code: Value): Value | undefined => {
    try {
      return inverter.invert(new Map(variables.map((name) => [name, code]))).get(variable);
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
    }
  };
  // (up down) could be one instruction or two. An inverter of lists also takes the empty one.
  let takesLists: boolean | undefined;
  const isList = (): boolean => takesLists ??= inverted(null) === null;

  /** The inverse of one instruction, if that is one other instruction. */
  const inverseOf = (instruction: Value): Value | undefined => {
    const [inverse, ...more] = isList()
      ? unlist(inverted(list([instruction])) ?? null).items
      : [inverted(instruction)];
    return more.length > 0 || inverse === undefined || equal(inverse, instruction)
      ? undefined
      : inverse;
  };

  /** A block of the inverse interpreter does what the inverse instruction would. */
  const undoing = (instruction: Value): string => {
    const text = shown(instruction), isSmall = variables.length === 1 && text.length <= WIDTH;
    const inverse = isSmall
      ? inverses.getOrInsertComputed(text, () => inverseOf(instruction))
      : undefined;
    return inverse === undefined ? `undo_${labelOf(instruction)}` : labelOf(inverse);
  };

  return (origin, backward): Description => {
    const { program } = origin;
    const part = parts
      .getOrInsertComputed(
        program,
        () => new Parts(variables.map((name) => program.get(name)!), isList()),
      )
      .atHand(origin.values);
    const small = part ? undefined : loose(origin);
    if (small?.size === 0) return { label: "program", text: "no instruction" };
    const instruction = part?.value ??
      (small!.size === 1 ? [...small!.values()][0] : list([...small!.values()]));
    const text = part
      ? shown(part.value) + (part.outer ? ` in ${shown(part.outer.value)}` : "")
      : showStore(small!);
    return backward
      ? { label: undoing(instruction), text: `undoing ${text}` }
      : { label: labelOf(instruction), text };
  };
}
