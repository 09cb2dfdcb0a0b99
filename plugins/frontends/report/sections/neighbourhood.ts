/** The parts of a diagram that lie near a node. */
import type { Diagram } from "../../../kit/mod.ts";
import { clip } from "../bounds.ts";

/** Nodes in the drawing of a neighbourhood, and ways in or out that the stepper shows. */
const MOST_NODES = 24, MOST_WAYS = 5;

/** The nodes nearest to the start, and the edges among them. */
export function nearStart({ shape, nodes, edges }: Diagram): Diagram {
  const leaving = Map.groupBy(edges, ({ from }) => from);
  const near = new Map([[Math.max(nodes.findIndex(({ start }) => start), 0), 0]]);
  for (const node of near.keys()) {
    for (const { to } of leaving.get(node) ?? []) {
      if (near.size < MOST_NODES) near.getOrInsert(to, near.size);
    }
  }
  return {
    shape,
    nodes: [...near.keys()].map((i) => nodes[i]),
    edges: edges.filter(({ from, to }) => near.has(from) && near.has(to))
      .map(({ from, to, label }) => ({ from: near.get(from)!, to: near.get(to)!, label })),
  };
}

/** An edge's label, and the node at its other end. */
type Way = readonly [label: string, other: string];

/** Each of these nodes by name, with the ways in and the ways out. */
export function surroundings(
  labels: readonly string[],
  { nodes, edges }: Pick<Diagram, "nodes" | "edges"> = { nodes: [], edges: [] },
): [name: string, entering: Way[], leaving: Way[]][] {
  const ways = new Map(labels.map((label): [string, Way[][]] => [label, [[], []]]));
  for (const { from, to, label } of edges) {
    ways.get(nodes[to].label)?.[0].push([label, nodes[from].label]);
    ways.get(nodes[from].label)?.[1].push([label, nodes[to].label]);
  }
  const few = (all: readonly Way[]): Way[] => [
    ...all.slice(0, MOST_WAYS).map(([label, other]): Way => [clip(label), clip(other)]),
    ...all.length > MOST_WAYS ? [[`${all.length - MOST_WAYS} more`, "…"] as const] : [],
  ];
  return [...ways].map(([name, [entering, leaving]]) => [clip(name), few(entering), few(leaving)]);
}
