/** What the four printers share. */
import { type Place, VolteError } from "../../kit/mod.ts";
import { printCharacter } from "../shared/mod.ts";
import { alphabetOf, type Format, isExact, type Machine, type Rule, statesOf } from "./machine.ts";
import { stepsOf } from "./steps.ts";

export function cannotHold(format: Format, why: string, at?: Place, hint?: string): never {
  throw new VolteError({
    message: `the format ${format} cannot hold this machine: ${why}`,
    at,
    hint,
  });
}

/** Gives each key a name of its own: `base`, with primes added if that is taken. */
export function namer(): (key: string, base: string) => string {
  const names = new Map<string, string>(), taken = new Set<string>();
  return (key, base) =>
    names.getOrInsertComputed(key, () => {
      while (taken.has(base)) base += "'";
      taken.add(base);
      return base;
    });
}

/** The machine with the names that `base` gives its states, made distinct. */
export function renamed(
  machine: Machine,
  base: (state: string, index: number) => string,
): Machine {
  const name = namer(), states = statesOf(machine);
  const names = new Map(states.map((state, i) => [state, name(state, base(state, i))]));
  const own = (state: string | null): string | null => state === null ? null : names.get(state)!;
  return {
    ...machine,
    start: names.get(machine.start)!,
    rules: machine.rules.map((rule) => ({ ...rule, from: own(rule.from), to: own(rule.to) })),
    halting: new Set(states.filter((state) => machine.halting.has(state)).map((s) => own(s)!)),
  };
}

/** How a format with this blank writes the machine's symbols. It must allow each of the others. */
export function symbolWriter(
  machine: Machine,
  format: Format,
  blank: string,
  allowed: RegExp,
): (symbol: string) => string {
  // To each simulator, a character beyond U+FFFF is two.
  const fits = (own: string): boolean =>
    allowed.test(own) && (own.length === 1 || format === machine.format);
  const stray = alphabetOf(machine).slice(1).find((own) => own === blank || !fits(own));
  if (stray !== undefined) {
    const { at } = machine.rules.find(({ read, write }) =>
      write.includes(stray) || read.some((reading) =>
        reading?.symbol === stray
      )
    ) ?? machine;
    const why = stray === blank ? "would be the blank" : "is not allowed there";
    cannotHold(format, `the symbol ${printCharacter(stray)} ${why}`, at, "Rename the symbol.");
  }
  return (symbol) => symbol === machine.blank ? blank : symbol;
}

export function needOneTape({ tapes, at }: Machine, format: Format): void {
  if (tapes > 1) cannotHold(format, `it has ${tapes} tapes, and the format has one`, at);
}

export function needHeadAtStart({ head, at }: Machine, format: Format): void {
  if (head > 0) cannotHold(format, "its head starts inside its input", at, "Remove the * there.");
}

/** The rules for a format with one tape, no wildcard and, unless `stays`, no stay. */
export function plainRules(machine: Machine, format: Format, stays: boolean): Rule[] {
  needOneTape(machine, format);
  needHeadAtStart(machine, format);
  const wild = machine.rules.find((rule) => !isExact(rule));
  if (wild) {
    const hint = "Write a rule for each symbol instead.";
    cannotHold(format, "this rule reads any symbol, and the format has no wildcard", wild.at, hint);
  }
  return stepsOf(machine, []).map(({ rule, from, to, move }) => {
    if (move[0] !== 0 || stays) return { ...rule, from, to };
    // The last move of a run does not show in its output.
    if (machine.halting.has(to)) return { ...rule, from, to, move: [1] };
    cannotHold(
      format,
      "this rule leaves the head where it is, and the format must move it",
      rule.at,
    );
  }).toArray();
}
