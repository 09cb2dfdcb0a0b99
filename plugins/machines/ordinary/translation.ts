/** What the two translations into reversible machines share. */
import type { Limits, Store } from "../../kit/mod.ts";
import * as rtm from "../rtm/mod.ts";
import { IN_ARRAY, type Name, nameOf, type Word } from "../shared/mod.ts";
import { ownWord, typingOf, wordsIn } from "./input.ts";
import { alphabetOf, type Machine } from "./machine.ts";
import { namer } from "./printing.ts";

export function rtmMove(move: number): rtm.Move {
  return move < 0 ? "LEFT" : move > 0 ? "RIGHT" : "STAY";
}

/** Gives each key a state of its own, named `base` unless that is taken. */
export function stateNamer(): (key: string, base: string) => Name {
  const name = namer();
  return (key, base) => nameOf(name(key, base));
}

/** The tapes of a translation, and what its file records of the original. */
export function shapeOf(
  machine: Machine,
  embedded: boolean,
): Pick<rtm.Machine, "tapes" | "original"> {
  const tapes = embedded ? 2 * machine.tapes + 1 : machine.tapes;
  return { tapes, original: { ...typingOf(machine), embedded } };
}

/** The inputs that a translation is made for, the machine's own first, and all their symbols. */
export function inputsAndAlphabet(
  machine: Machine,
  inputs: readonly Store[],
  more: string,
  limits: Limits,
): { samples: Word[][]; alphabet: string[] } {
  const given = inputs.map((input) => wordsIn(machine, input, limits));
  const symbols = [...more.replace(/\s/g, ""), ...given.flat().flatMap(({ cells }) => cells)];
  return {
    samples: [[ownWord(machine, limits, 5 * IN_ARRAY)], ...given],
    alphabet: alphabetOf(machine, symbols),
  };
}

/** An input of the machine as its translation takes it. */
export function translateInput(machine: Machine, input: Store, embedded: boolean): Store {
  const shape = shapeOf(machine, embedded);
  return rtm.storeOf(shape, rtm.tapesFor(shape, wordsIn(machine, input)));
}
