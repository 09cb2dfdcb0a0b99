import { isPair, type Value } from "../../kit/mod.ts";
import { binary, constant, type Expression, Node, replacement, variable } from "../mod.ts";

/** A path that ends where static variables become dynamic, with their values. */
export interface Arrival {
  readonly node: Node;
  readonly values: readonly Value[];
}

function balanced(operator: "&&" | "||", terms: readonly Expression[]): Expression {
  if (terms.length === 1) return terms[0];
  const half = terms.length >> 1;
  return binary(
    operator,
    balanced(operator, terms.slice(0, half)),
    balanced(operator, terms.slice(half)),
  );
}

/** The indices at which the arrivals' interned values are not all the same. */
export function differing(arrivals: readonly Arrival[]): number[] {
  const [{ values }] = arrivals;
  return [...values.keys()].filter((i) => arrivals.some((other) => other.values[i] !== values[i]));
}

/** Indices whose values tell all arrivals apart: few, and of atoms first, since each test repeats them. */
function distinguishing(arrivals: readonly Arrival[]): number[] {
  const pairsAt = (i: number): number => arrivals.filter(({ values }) => isPair(values[i])).length;
  const chosen: number[] = [];
  let groups = [arrivals];
  for (const [i] of differing(arrivals).map((i) => [i, pairsAt(i)]).sort((a, b) => a[1] - b[1])) {
    const finer = groups.flatMap((group) => {
      // `Map.groupBy` would keep standalone compilers from running on Node 20.
      const parts = new Map<Value, Arrival[]>();
      for (const own of group) {
        parts.get(own.values[i])?.push(own) ?? parts.set(own.values[i], [own]);
      }
      return [...parts.values()];
    });
    if (finer.length > groups.length) chosen.push(i);
    groups = finer;
  }
  return chosen;
}

/**
 * Sets `names` on each path, and leads all paths to `target`. Forgetting static values is not
 * injective, so the paths meet in a balanced tree of `fi` tests on those values. Its leaves are
 * in the order of the residual's own graph, true arms first, whatever the source's labels and order.
 */
export function mergePaths(
  arrivals: readonly Arrival[],
  names: readonly string[],
  target: Node,
): void {
  const { label, at, origin } = target;
  for (const { node, values } of arrivals) {
    names.forEach((name, i) => {
      if (values[i] !== null) {
        node.steps.push(replacement(variable(name), constant(values[i]), at, origin));
      }
    });
  }
  if (arrivals.length === 1) return arrivals[0].node.connect(true, target, true);
  const telling = distinguishing(arrivals);
  const tests = arrivals.map(({ values }) =>
    balanced("&&", telling.map((i) => binary("=", variable(names[i]), constant(values[i]))))
  );
  const meet = (from: number, to: number): Node => {
    if (to - from === 1) return arrivals[from].node;
    const middle = (from + to) >> 1;
    const node = new Node(label, at, origin);
    node.fi = { test: balanced("||", tests.slice(from, middle)), at, origin };
    meet(from, middle).connect(true, node, true);
    meet(middle, to).connect(true, node, false);
    return node;
  };
  meet(0, arrivals.length).connect(true, target, true);
}
