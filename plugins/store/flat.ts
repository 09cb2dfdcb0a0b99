/** Finds out whether a grammar's programs are just the lists of some instructions. */
import { type Fault, grouped, isPair, list, printValue, unlist, type Value } from "../kit/mod.ts";
import { type Grammar, holesOf } from "./grammar.ts";

/** All lists of these instructions, in which `NAME` and `NUMBER` are the only holes. */
export interface Flat {
  readonly instructions: readonly Value[];
  /** Whether the empty list is among them. */
  readonly empty: boolean;
}

/** Why a grammar is beyond the prover. `variable` is the nonterminal at fault. */
export class Beyond implements Fault {
  constructor(readonly message: string, readonly variable: string, readonly hint?: string) {}
}

/** Instructions, characters in one, and ways in which a list can go on. */
const MOST_INSTRUCTIONS = 1000, LONGEST = 10_000, MOST_RESTS = 100;

const FLAT = "A proof covers all lists of instructions that do not nest, such as " +
  "Program = '(nil (Instruction . Program)).";

class Reader {
  readonly #written = new Map<Value, ReadonlyMap<string, Value>>();

  constructor(readonly grammar: Grammar, readonly start: string) {}

  #formsOf(form: Value): readonly Value[] | undefined {
    return typeof form === "string" ? this.grammar.get(form) : undefined;
  }

  /** What these forms can be, with each that is only a nonterminal written out. */
  choices(forms: Iterable<Value>): Value[] {
    const all = new Set(forms);
    for (const form of all) for (const own of this.#formsOf(form) ?? []) all.add(own);
    return [...all].filter((form) => !this.#formsOf(form));
  }

  /** The symbols that can occur inside these forms, however deep. */
  inside(forms: readonly Value[]): Set<string> {
    const holes = (form: Value): string[] => holesOf(form, this.grammar);
    const all = new Set(forms.flatMap(holes));
    for (const name of all) {
      for (const hole of this.#formsOf(name)?.flatMap(holes) ?? []) all.add(hole);
    }
    return all;
  }

  /** The values that a form stands for, by their texts. No nonterminal in it may be recursive. */
  written(form: Value): ReadonlyMap<string, Value> {
    return this.#written.getOrInsertComputed(form, () => this.all(this.#ways(form)));
  }

  all(values: Iterable<Value>): ReadonlyMap<string, Value> {
    const all = new Map<string, Value>();
    for (const value of values) {
      const text = printValue(value, { width: LONGEST });
      if (text.length >= LONGEST) {
        throw new Beyond("an instruction is too large for a proof", this.start);
      }
      if (all.set(text, value).size <= MOST_INSTRUCTIONS) continue;
      throw new Beyond(
        `the grammar has over ${
          grouped(MOST_INSTRUCTIONS)
        } kinds of instruction, too many for a proof`,
        this.start,
        "NAME or NUMBER stands for many values in one kind.",
      );
    }
    return all;
  }

  *#ways(form: Value): Generator<Value> {
    const forms = this.#formsOf(form);
    if (forms) { for (const own of forms) yield* this.written(own).values(); }
    else if (!isPair(form)) yield form;
    else {
      const { items, tail } = unlist(form);
      const parts = [...items, tail].map((part) => [...this.written(part).values()]);
      // The parts are counted through like the digits of a number.
      for (let index = 0, carry = 0; carry === 0; index++) {
        carry = index;
        const chosen = parts.map((part) => {
          const value = part[carry % part.length];
          carry = Math.floor(carry / part.length);
          return value;
        });
        if (carry === 0) yield list(chosen.slice(0, -1), chosen.at(-1));
      }
    }
  }

  /** Whether each of so many instructions can come first, and each or the end can follow any list. */
  isFree(instructions: number): boolean {
    const rests: Value[][] = [[this.start]];
    for (const [i, rest] of rests.entries()) {
      const choices = this.choices(rest), after = new Map<string, Value[]>();
      for (const { hd, tl } of choices.filter(isPair)) {
        for (const text of this.written(hd).keys()) after.getOrInsert(text, []).push(tl);
      }
      const canEnd = i === 0 || choices.includes(null);
      if (!canEnd || after.size < instructions || rests.length > MOST_RESTS) return false;
      for (const tails of after.values()) {
        const next = [...new Set(tails)];
        const isNext = (old: Value[], j: number): boolean =>
          j > 0 && old.length === next.length && old.every((tail) => next.includes(tail));
        if (!rests.some(isNext)) rests.push(next);
      }
    }
    return true;
  }
}

/** The values of the nonterminal `start` are exactly these lists, or else it throws `Beyond`. */
export function flatten(grammar: Grammar, start: string): Flat {
  const reader = new Reader(grammar, start), rests = new Set<Value>([start]), heads: Value[] = [];
  let isList = true;
  for (const rest of rests) {
    for (const choice of reader.choices([rest])) {
      if (isPair(choice)) heads.push(choice.hd), rests.add(choice.tl);
      else isList &&= choice === null;
    }
  }
  const nesting = reader.inside(heads).values()
    .find((name) => reader.inside(grammar.get(name) ?? []).has(name));
  if (nesting !== undefined) {
    const message = `${nesting} can contain itself, and a grammar that nests is beyond the prover`;
    throw new Beyond(message, nesting, FLAT);
  }
  const instructions = reader.all(heads.values().flatMap((head) => reader.written(head).values()));
  if (!isList || instructions.size === 0 || !reader.isFree(instructions.size)) {
    const message = `${start} is no list in which any instruction may follow any other`;
    throw new Beyond(`${message}, and that is beyond the prover`, start, FLAT);
  }
  return {
    instructions: [...instructions.values()],
    empty: reader.choices([start]).includes(null),
  };
}
