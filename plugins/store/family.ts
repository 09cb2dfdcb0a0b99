/** The programs that a proof is about: all lists of some instructions. */
import {
  capped,
  defaultLimits,
  type Family,
  type Inverter,
  isPair,
  list,
  type Obstacle,
  parseBindings,
  printValue,
  type RuleKind,
  showStore,
  type Sort,
  type Store,
  unlist,
  type Value,
  VolteError,
} from "../kit/mod.ts";
import { Beyond, type Flat, flatten } from "./flat.ts";
import { type Grammar, holesOf, NAME, NUMBER, smallestSizes } from "./grammar.ts";
import { instructionsIn } from "./lists.ts";
import type { Programs, StoreOptions } from "./options.ts";

/** Where a proof fails, programs are tried that have about so many instructions, or nested parts. */
const LONG = 40, NESTED = 10;

/** An instruction, in which each `NAME` and `NUMBER` is a hole if it is `open`. */
function kindOf(form: Value, open: boolean): RuleKind<Value> {
  const holes = open ? holesOf(form, new Map()) : [];
  return {
    name: printValue(form, { width: 60 }),
    names: holes.length,
    sorts: holes.map((hole): Sort => hole === NAME ? "atom" : "number"),
    apart: [],
    rule(names): Value {
      let next = 0;
      const fill = (part: Value): Value => {
        if (!isPair(part)) return part === NAME || part === NUMBER ? names[next++] : part;
        const { items, tail } = unlist(part);
        return list(items.map(fill), fill(tail));
      };
      return holes.length > 0 ? fill(form) : form;
    },
  };
}

/** The fewest forms that the most demanding form of a grammar takes. */
function largestForm(grammar: Grammar): number {
  const sizes = smallestSizes(grammar);
  const sizeOf = (form: Value): number =>
    holesOf(form, grammar).reduce((sum, hole) => sum + sizes.get(hole)!, 1);
  return [...grammar.values()].flat().reduce<number>(
    (most, form) => Math.max(most, sizeOf(form)),
    0,
  );
}

/** `instructions` does not say whether the empty list is a program. It is, if it has an inverse. */
function hasInverse(inverter: Inverter<Store>, program: Store): boolean {
  try {
    inverter.invert(program, capped(defaultLimits, 1e6));
    return true;
  } catch (error) {
    if (error instanceof VolteError) return false;
    throw error;
  }
}

/** The lists of `L.instructions`, or else of the grammar. */
function flatOf(
  { instructions }: StoreOptions,
  { samples: [rest], open, grammar }: Programs,
  inverter: Inverter<Store>,
): Flat {
  if (!grammar && !instructions) {
    const message = "a proof needs L.instructions or L.grammar, which tell what programs there are";
    throw new VolteError({ message, path: ["L"] });
  }
  if (open.length !== 1) {
    const names = open.join(" and ") || "none";
    const message = `a proof lets one variable of a program vary, but L.sample leaves out ${names}`;
    const hint = "Give it all but the one that lists the instructions.";
    if (grammar && open.length > 1) throw new Beyond(message, open[1], hint);
    throw new VolteError({ message, hint, path: ["L", "sample"] });
  }
  if (grammar) return flatten(grammar, open[0]);
  const byText = new Map(instructionsIn(instructions).map((own) => [printValue(own), own]));
  return {
    instructions: [...byText.values()],
    empty: hasInverse(inverter, new Map(rest).set(open[0], null)),
  };
}

export function storeFamily(
  options: StoreOptions,
  programs: Programs,
  inverter: Inverter<Store> & { variables: readonly string[] },
): Family<Store, Value> | Obstacle {
  const { samples: [rest], open, grammar, source } = programs, [variable] = open;
  const sizeFor = (parts: number): number =>
    Math.max(options.length, parts * (grammar ? largestForm(grammar) : 1));
  let flat: Flat;
  try {
    flat = flatOf(options, programs, inverter);
  } catch (error) {
    if (!(error instanceof Beyond)) throw error;
    const at = parseBindings(source!, defaultLimits).places.get(error.variable);
    const { message, hint } = error;
    return { faults: [{ message, at, hint }], size: sizeFor(NESTED * open.length) };
  }
  const { instructions, empty } = flat;
  const fixed = new Map([...rest].filter(([name]) => inverter.variables.includes(name)));
  const given = fixed.size > 0 ? ` with ${showStore(fixed)}` : "";
  const count = empty ? "any number" : "one or more", option = grammar ? "grammar" : "instructions";
  // The statement lists the instructions, where these two would read as they do in a grammar.
  const plain = grammar ? [] : [...new Set(holesOf(list(instructions), new Map()))];
  const aside = plain.map((atom) => `, where ${atom} is just that atom`).join("");
  return {
    name: `programs${given} that list ${count} of the instructions of L.${option}${aside}`,
    ends: 0,
    listing: { variable, fixed, empty, size: sizeFor(LONG) },
    kinds: () => instructions.map((form) => kindOf(form, grammar !== undefined)),
    program: (_, items) => new Map(rest).set(variable, list(items)),
  };
}
