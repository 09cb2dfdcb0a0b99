/** Makes the interpreter for k tapes or counters out of the one that is written for one. */
import {
  binary,
  type Block,
  block,
  type Expression,
  type Link,
  link,
  mapBlock,
  mapStep,
  mentions,
  pair,
  partsOf,
  type Pattern,
  type Program,
  renamed,
  substitute,
  variable,
} from "../../arl/mod.ts";

export interface Repetition {
  /** The variables that each tape has its own of. */
  readonly variables: readonly string[];
  /** A variable's name for tape i, from 1. */
  name(variable: string, tape: number): string;
  /**
   * The blocks labelled `x` or `x_…` are a region, entered at its first block and left at its last.
   * It is repeated for each tape: going `up` from tape 1, or `down` to it.
   */
  readonly regions: Readonly<Record<string, "up" | "down">>;
}

/**
 * In a region, a step that concerns no tape is done once, with tape 1. Outside regions, a test on
 * a tape's variable must hold for every tape, and in a pattern such a variable stands for a tuple.
 */
export function repeatFor(
  program: Program,
  count: number,
  { variables, name, regions }: Repetition,
): Program {
  if (count === 1) return program;
  const own = new Set(variables);
  const tapes = Array.from({ length: count }, (_, i) => i + 1);
  const rename = (tape: number) => (v: string): string => own.has(v) ? name(v, tape) : v;
  const regionOf = program.blocks.map(({ label }) =>
    Object.keys(regions).find((r) => label === r || label.startsWith(`${r}_`))
  );
  const copiesOf = regionOf.map((region) =>
    !region ? [0] : regions[region] === "up" ? tapes : tapes.toReversed()
  );
  const firstOf: number[] = [];
  copiesOf.reduce((next, copies, b) => (firstOf[b] = next) + copies.length, 0);
  const lastOf = (b: number): number => firstOf[b] + copiesOf[b].length - 1;

  const forAll = (test: Expression | null): Expression | null =>
    test && mentions(test, own)
      ? tapes.map((tape) => renamed(test, rename(tape))).reduce((a, b) => binary("&&", a, b))
      : test;
  const tuples = <E extends Expression>(e: E): E =>
    substitute(
      e,
      (v) =>
        own.has(v.name)
          ? tapes.map((t): Pattern => variable(name(v.name, t), v.at)).reduceRight((tl, hd) =>
            pair(hd, tl)
          )
          : v,
    ) as E;
  const outer = (l: Link | null, end: (b: number) => number): Link | null =>
    l && link(forAll(l.test), end(l.yes), end(l.no), l.at);
  const goto = (b: number): Link => link(null, b, b);

  const blocks = program.blocks.flatMap((source, b): Block[] => {
    const from = outer(source.from, lastOf), jump = outer(source.jump, (to) => firstOf[to]);
    if (!regionOf[b]) {
      return [block(
        source.label,
        from,
        source.steps.map((step) => mapStep(step, tuples)),
        jump,
        source.at,
      )];
    }
    const head = regionOf.indexOf(regionOf[b]), tail = regionOf.lastIndexOf(regionOf[b]);
    return copiesOf[b].map((tape, i) => {
      const steps = source.steps.filter((step) =>
        tape === 1 || partsOf(step).some((part) => mentions(part, own))
      );
      const copy = mapBlock({ ...source, steps }, rename(tape), (end) => firstOf[end] + i);
      return block(
        name(source.label, tape),
        b !== head ? copy.from : i === 0 ? from : goto(firstOf[tail] + i - 1),
        copy.steps,
        b !== tail ? copy.jump : i === count - 1 ? jump : goto(firstOf[head] + i + 1),
        source.at,
      );
    });
  });
  const declare = (names: readonly string[]): string[] =>
    names.flatMap((v) => own.has(v) ? tapes.map((tape) => name(v, tape)) : [v]);
  return {
    inputs: declare(program.inputs),
    outputs: declare(program.outputs),
    temporaries: declare(program.temporaries),
    blocks,
    at: program.at,
  };
}
