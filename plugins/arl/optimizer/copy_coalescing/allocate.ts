/** Gives the registers of one block their names. */
import {
  type Block,
  block,
  constant,
  eachLeaf,
  type Expression,
  type Link,
  link,
  mapStep,
  MinHeap,
  NIL,
  pair,
  partsOf,
  type Pattern,
  replacement,
  type Step,
  substitute,
  variable,
  variablesOf,
} from "../../mod.ts";
import {
  type FieldRegisters,
  type ParallelMove,
  Register,
  type RegisterBlock,
} from "../scalar_replacement/mod.ts";
import type { FieldNames } from "./naming.ts";

export type Half = [left: Pattern, right: Pattern];

function registersOf(patterns: readonly Expression[]): Register[] {
  const registers: Register[] = [];
  for (const p of patterns) eachLeaf(p, (leaf) => leaf instanceof Register && registers.push(leaf));
  return registers;
}

export function paired(patterns: readonly Pattern[]): Pattern {
  const middle = patterns.length >> 1;
  return middle
    ? pair(paired(patterns.slice(0, middle)), paired(patterns.slice(middle)))
    : patterns[0];
}

/** The variable, if all that this half does is to check that it is nil. */
function nilChecked([left, right]: Half): string | undefined {
  const isCheck = left.kind === "constant" && left.value === null && right.kind === "variable";
  return isCheck ? right.name : undefined;
}

/** One step for these halves. Their order is that of the declaration, whatever the source's was. */
function joined(halves: readonly Half[], { by }: ParallelMove, naming: FieldNames): Step[] {
  const receivers = new Set(halves.flatMap(([left]) => variablesOf(left)));
  // A variable that receives a value is checked to be nil anyway.
  const needed = halves.filter((half) => !receivers.has(nilChecked(half)!));
  if (needed.length === 0) return [];
  const sorted = needed.map((half) => {
    const [name] = variablesOf(...half);
    return { half, rank: 2 * naming.rank(name) + (half[0].kind === "constant" ? 1 : 0) };
  }).sort((a, b) => a.rank - b.rank);
  const side = (i: number): Pattern => paired(sorted.map(({ half }) => half[i]));
  return [replacement(side(0), side(1), by.at, by.origin)];
}

/**
 * Where a block that has no move gets one: after it has uncomputed temporaries, and before it
 * computes those that cross its jump. An assertion at either end of a block stays there, since it
 * may be about to become a test again.
 */
function placeForMove({ from, jump }: Block, { start, steps }: RegisterBlock): number {
  if (!from && jump) return 0;
  const held = new Set<Expression>(start.map(([, register]) => register));
  const last = steps.findLastIndex((step) =>
    step.kind === "update" && (!jump || held.has(step.target))
  );
  return Math.max(last + 1, from && !from.test && steps[0]?.kind === "assert" ? 1 : 0);
}

/**
 * Names are fixed at the block's start and end. A register keeps its name in between, however the
 * source moved its value, and the last move puts each register where the end wants it.
 */
export function allocateRegisters(source: Block, plan: RegisterBlock, naming: FieldNames): Block {
  const namesAt = (end: FieldRegisters, isOuter: boolean): Map<Register, string> =>
    new Map(
      end.map(([field, register]) => [register, isOuter ? field.variable : naming.of(field)]),
    );
  const names = namesAt(plan.start, !source.from), wanted = namesAt(plan.end, !source.jump);
  const holders = new Map([...names].map(([register, name]) => [name, register]));
  const isMisplaced = ([name, register]: [string, Register]): boolean =>
    register.nilAtExit ? naming.outputs.has(name) : (wanted.get(register) ?? name) !== name;

  // The free scratch name with the least number is one that was released, or else the next one.
  const numbers = new Map<string, number>(), vacated = new MinHeap();
  const scratch = (register: Register): string => {
    for (;;) {
      const number = vacated.pop() ?? numbers.size, name = naming.scratch(number, register.name);
      numbers.set(name, number);
      if (!holders.has(name)) return name;
    }
  };
  const claim = (register: Register, checked: readonly string[] = []): void => {
    const fits = (name?: string): name is string =>
      name !== undefined && !holders.has(name) && !(register.nilAtExit && naming.outputs.has(name));
    const name = [wanted.get(register), names.get(register.hint!)].find(fits) ??
      checked.find(fits) ??
      scratch(register);
    names.set(register, name);
    holders.set(name, register);
  };
  const named = <E extends Expression>(e: E): E =>
    substitute(e, (register) => {
      if (!(register instanceof Register)) return register;
      if (!names.has(register)) claim(register);
      return variable(names.get(register)!);
    }) as E;
  /** A register that nothing has named yet is still nil. */
  const released = (pattern: Pattern): Pattern =>
    substitute(pattern, (register) => {
      const name = names.get(register as Register);
      if (name === undefined) return NIL;
      holders.delete(name);
      if (numbers.has(name)) vacated.push(numbers.get(name)!);
      return variable(name);
    }) as Pattern;

  const moved = (move: ParallelMove, later?: readonly (Step | ParallelMove)[]): Step[] => {
    const halves = move.halves.map(([left, right]): Half => [left, released(right)]);
    const misplaced = later ? [...holders].filter(isMisplaced) : [];
    const used = misplaced.some(([, register]) => register.nilAtExit) &&
      new Set(registersOf(later!.flatMap((step) => partsOf(step as Step))));
    for (const [, register] of misplaced) {
      const isDone = used && register.nilAtExit && !used.has(register);
      halves.push([isDone ? constant(null) : register, released(register)]);
    }
    const made = registersOf(halves.map(([left]) => left));
    const checked = halves.flatMap((half) => nilChecked(half) ?? []);
    for (const register of made) if (wanted.has(register)) claim(register, checked);
    for (const register of made) if (!wanted.has(register)) claim(register, checked);
    return joined(halves.map(([left, right]) => [named(left), right]), move, naming);
  };
  const relinked = (l: Link | null, test: Expression | null): Link | null =>
    l && test ? link(named(test), l.yes, l.no, l.at, l.origin) : l;

  let { steps } = plan, last = steps.findLastIndex(({ kind }) => kind === "move");
  if (last < 0 && [...holders].some(isMisplaced)) {
    last = placeForMove(source, plan);
    const by = source.steps.findLast(({ kind }) => kind === "replace") ?? source;
    steps = steps.toSpliced(last, 0, { kind: "move", halves: [], by });
  }
  const from = relinked(source.from, plan.fi);
  const own = steps.flatMap((step, i) =>
    step.kind !== "move"
      ? mapStep(step, named)
      : moved(step, i === last ? steps.slice(i + 1) : undefined)
  );
  return block(source.label, from, own, relinked(source.jump, plan.if), source.at, source.origin);
}
