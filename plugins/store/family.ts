/** The programs that a proof is about: all lists of some instructions. */
import {
  capped,
  defaultLimits,
  type Family,
  type Fault,
  type Inverter,
  isPair,
  list,
  type Obstacle,
  parseBindings,
  printValue,
  type RuleKind,
  showStore,
  type Sort,
  type Source,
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

function placed({ message, variable, hint }: Beyond, source: Source): Fault {
  return { message, hint, at: parseBindings(source, defaultLimits).places.get(variable) };
}

export function storeFamily(
  options: StoreOptions,
  { samples: [rest], open, grammar, source }: Programs,
  inverter: Inverter<Store> & { variables: readonly string[] },
): Family<Store, Value> | Obstacle {
  const [variable] = open, unit = grammar ? largestForm(grammar) : 1;
  const beyond = (fault: Fault): Obstacle => ({
    faults: [fault],
    size: Math.max(options.length, NESTED * unit * open.length),
  });
  if (!grammar && !options.instructions) {
    throw new VolteError({
      message: "a proof needs L.instructions or L.grammar, which tell what programs there are",
      path: ["L"],
    });
  }
  if (open.length !== 1) {
    const fault = {
      message: `a proof lets one variable of a program vary, but L.sample leaves out ${
        open.join(" and ") || "none"
      }`,
      hint: "Give it all but the one that lists the instructions.",
    };
    if (grammar && open.length > 1) return beyond(fault);
    throw new VolteError({ ...fault, path: ["L", "sample"] });
  }
  const program = (_: unknown, items: readonly Value[]): Store =>
    new Map(rest).set(variable, list(items));
  let flat: Flat;
  try {
    flat = grammar ? flatten(grammar, variable) : {
      instructions: [
        ...new Map(instructionsIn(options.instructions).map((own) => [printValue(own), own]))
          .values(),
      ],
      empty: hasInverse(inverter, program([], [])),
    };
  } catch (error) {
    if (error instanceof Beyond) {
      return beyond(placed(error, source!));
    }
    throw error;
  }
  const { instructions, empty } = flat;
  const fixed = new Map([...rest].filter(([name]) => inverter.variables.includes(name)));
  const given = fixed.size > 0 ? ` with ${showStore(fixed)}` : "";
  return {
    name: `programs${given} that list ${
      empty ? "any number" : "one or more"
    } of the instructions of L.${grammar ? "grammar" : "instructions"}`,
    ends: 0,
    listing: { variable, fixed, empty, size: Math.max(options.length, LONG * unit) },
    kinds: () => instructions.map((form) => kindOf(form, grammar !== undefined)),
    program,
  };
}
