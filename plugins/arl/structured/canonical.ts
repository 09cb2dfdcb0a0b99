import { type Difference, type Excerpt, printValue } from "../../kit/mod.ts";
import { excerptAt } from "../../statements/mod.ts";
import { declared, roles } from "../mod.ts";
import { linesOf } from "./print.ts";
import { Resolver } from "./resolve.ts";
import { type Case, keyOf, type Procedure, type Structured } from "./tree.ts";

/** A case with a pattern that has no key must stay last. */
function rankOf({ entry, exit }: Case): string {
  const key = keyOf(exit.pattern) && keyOf(entry.pattern);
  return key ? `${+key.isHead}${printValue(key.value)}` : "2";
}

/**
 * The program with its cases in the order of their keys, and its procedures in the order of their
 * first calls. Procedures are named p1, p2, … and variables x1, x2, … by first use.
 */
export function canonical(program: Structured, keepNames = false): Structured {
  const byName = new Map(program.procedures.map((procedure) => [procedure.name, procedure]));
  const order = new Map([["main", 0]]), numbers = new Map<string, number>();
  let count = 0;
  const numberOf = (name: string): number => numbers.getOrInsertComputed(name, () => ++count);
  const rename = (name: string): string =>
    keepNames ? (numberOf(name), name) : `x${numberOf(name)}`;
  const resolver = new Resolver(program, {
    declared: rename,
    own: (name) => keepNames ? name : `x${++count}`,
    procedure(name) {
      const number = order.getOrInsert(name, order.size);
      return keepNames || number === 0 ? name : `p${number}`;
    },
    cases: (cases) =>
      cases.map((own) => ({ own, rank: rankOf(own) })).sort((a, b) => a.rank < b.rank ? -1 : 1)
        .map(({ own }) => own),
  });
  const procedures: Procedure[] = [];
  const unseen = byName.keys().filter((name) => !order.has(name));
  // The iteration also meets the names that are added meanwhile.
  for (const name of order.keys()) {
    procedures.push(resolver.procedure(byName.get(name)!));
    const next = procedures.length === order.size && unseen.next().value;
    if (next) order.set(next, order.size);
  }
  const role = roles(program);
  declared(program).sort((a, b) => role(a) - role(b)).forEach(numberOf);
  const sorted = (names: readonly string[]): string[] =>
    names.toSorted((a, b) => numberOf(a) - numberOf(b)).map(rename);
  return {
    ...program,
    inputs: sorted(program.inputs),
    outputs: sorted(program.outputs),
    temporaries: sorted(program.temporaries),
    procedures,
    commented: false,
  };
}

/** The first line at which two programs differ in canonical order, if they are not equivalent. */
export function difference(left: Structured, right: Structured): Difference | undefined {
  const [a, b] = [left, right].map((program) => linesOf(canonical(program)));
  // The declaration sums up the rest, so it is judged last.
  const index = [...(a.length > b.length ? a : b).keys().drop(1), 0]
    .find((i) => a[i]?.text !== b[i]?.text);
  if (index === undefined) return undefined;
  const excerpt = (program: Structured): Excerpt =>
    excerptAt(linesOf(canonical(program, true)), index);
  return [excerpt(left), excerpt(right)];
}
