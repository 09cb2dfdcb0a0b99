/**
 * A proof often fails far from its cause. This runs the static code of int on two small machines,
 * and finds the steps that do more than a scan of the rules does. No verdict depends on it.
 */
import {
  equal,
  type Fault,
  isPair,
  nounsOf,
  printValue,
  unlist,
  type Value,
} from "../../kit/mod.ts";
import { contains, RIGHT, type Walker } from "../symbolic/mod.ts";
import { isPlaceholder, type Model } from "./model.ts";
import type { Side } from "./side.ts";

/** Among fewer rules, any other order looks like a rotation. */
const RULES = 4;
/** A count of passes never repeats, so the run needs an end. */
const MOST_POINTS = 20_000;

/** int, or an inverter. */
type Scanner = Pick<Side, "walker" | "store"> & { readonly name: string };

/** A step has given a variable this value. */
interface Change {
  readonly point: number;
  readonly slot: number;
  readonly value: Value;
}

/** Follows both arms of each dynamic test, as the specializer does. */
function* changesFrom(walker: Walker, start: readonly Value[]): Generator<Change> {
  const open = [{ point: walker.entry, values: start }], joins = new Set<string>();
  for (let now, count = 0; count < MOST_POINTS && (now = open.pop()); count++) {
    const { point, values, length, end } = walker.walk(now.point, now.values, [], 1);
    for (const [slot, value] of values.entries()) {
      if (value !== now.values[slot]) yield { point: now.point, slot, value };
    }
    if (length > 0) open.push({ point, values });
    if (end.kind === "if") open.push({ point: end.no, values });
    if (end.kind === "fi") {
      const join = `${end.next} ${values.map((value) => printValue(value))}`;
      if (joins.has(join)) continue;
      joins.add(join);
    }
    if ("next" in end) open.push({ point: end.next, values });
  }
}

/** What was done to a list, if it has rules that are in order neither forwards nor backwards. */
function disorder(list: Value, rules: readonly Value[]): string | undefined {
  const indices = unlist(list).items.map((item) => rules.findIndex((rule) => equal(rule, item)))
    .filter((index) => index >= 0);
  const strides = indices.slice(1).map((index, i) => index - indices[i]);
  if (strides.every((by) => by >= 0) || strides.every((by) => by <= 0)) return undefined;
  const cyclic = (way: number): boolean => strides.every((by) => (by - way) % rules.length === 0);
  return cyclic(1) || cyclic(-1) ? "rotates" : "reorders";
}

/** A run of int on a machine of so many rules. */
function trial(model: Model, side: Scanner, length: number): { rules: Value[]; changes: Change[] } {
  const input = model.input(model.chain(length), RIGHT);
  const rules = unlist(input.get(model.ruleList)!).items;
  return { rules, changes: [...changesFrom(side.walker, side.store(input))] };
}

/** How many different values there are that hold no name and none of the `forms`, such as numbers. */
function counts(values: readonly Value[], forms: readonly Value[]): number {
  const isPart = (part: Value): boolean =>
    isPlaceholder(part) || forms.some((form) => equal(form, part));
  return new Set(
    values.filter((value) => !contains(value, isPart)).map((value) => printValue(value)),
  ).size;
}

/** The most items in one list that hold names of the machine, but are not its rules. */
function changedRules(values: readonly Value[], rules: readonly Value[]): number {
  const isChanged = (item: Value): boolean =>
    isPair(item) && contains(item, isPlaceholder) && !rules.some((rule) => equal(rule, item));
  return Math.max(...values.map((value) => unlist(value).items.filter(isChanged).length));
}

/** The steps at which int keeps an index, or rotates, reorders or changes its rules. */
export function diagnose(model: Model, side: Scanner): Fault[] {
  const trials = [RULES, RULES + 1].map((length) => trial(model, side, length));
  const [short, long] = trials.map(({ changes }) =>
    Map.groupBy(changes, ({ point, slot }) => `${point} ${slot}`)
  );
  /** The first step whose values have another measure on the longer machine. */
  const varying = (measure: (values: Value[], rules: Value[]) => number): Change | undefined =>
    long.entries().find(([step, changes]) => {
      const [few, many] = [short.get(step), changes].map((own, i) =>
        own && measure(own.map(({ value }) => value), trials[i].rules)
      );
      return few !== undefined && few !== many;
    })?.[1][0];
  const { names, points } = side.walker, [{ rules, changes }] = trials, faults: Fault[] = [];
  const report = ({ point }: Change, doing: string): void =>
    void faults.push({ message: `${side.name} ${doing}`, at: points[point].at });
  const index = varying((values) => counts(values, model.kinds[0].forms));
  const copy = varying(changedRules);
  const { part } = nounsOf(model.family);
  const move = changes.find(({ value }) => disorder(value, rules));
  if (index) report(index, `keeps an index or a count in ${names[index.slot]} here`);
  if (move) report(move, `${disorder(move.value, rules)} its list of ${part}s here`);
  if (copy) report(copy, `keeps changed copies of its ${part}s in ${names[copy.slot]} here`);
  return faults;
}
