import type { Diagram } from "../../../kit/mod.ts";
import { visible } from "../visible.ts";

/** Parallel edges that one label lists before it counts the rest. */
export const MOST_PARALLEL = 8;

/** Graphviz reads backslashes and HTML entities inside strings. */
function quoted(lines: readonly string[]): string {
  const escaped = lines.map((line) =>
    visible(line).replace(/[\\"]/g, "\\$&").replaceAll("&", "&amp;")
  );
  return `"${escaped.join("\\n")}"`;
}

/** One edge for each pair of nodes, with a line for each of the diagram's. */
export function bundled(
  { edges }: Diagram,
  most: number = MOST_PARALLEL,
): { from: number; to: number; lines: string[] }[] {
  return [...Map.groupBy(edges, ({ from, to }) => `${from} ${to}`).values()].map((all) => {
    const lines = all.map(({ label }) => label).filter(Boolean);
    const shown = lines.length > most
      ? [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`]
      : lines;
    return { from: all[0].from, to: all[0].to, lines: shown };
  });
}

/** The diagram in Graphviz's language. Nodes are named by number; labels are only ever text. */
export function toDot(diagram: Diagram, mostLines = Infinity): string {
  const { shape, nodes } = diagram;
  const round = nodes.every(({ label }) => label.length <= 3) ? "circle" : "ellipse";
  const [graph, node] = shape === "state"
    ? ["rankdir=LR ranksep=0.3", `shape=${round} margin=0.03 width=0.4 height=0.4`]
    : ["rankdir=TB ranksep=0.22", 'shape=box style=rounded margin="0.08,0.03" height=0.26'];
  return [
    "digraph {",
    `  graph [${graph} nodesep=0.25 bgcolor=transparent]`,
    `  node [${node} fontname=Courier fontsize=12]`,
    "  edge [fontname=Courier fontsize=12 arrowsize=0.7]",
    "  start [shape=point width=0.08]",
    ...nodes.map(({ label, final }, i) =>
      `  n${i} [label=${quoted([label])}${final ? " peripheries=2" : ""}]`
    ),
    ...nodes.flatMap(({ start }, i) => start ? [`  start -> n${i}`] : []),
    ...bundled(diagram, mostLines).map(({ from, to, lines }, i) =>
      `  n${from} -> n${to} [id=e${i}${lines.length > 0 ? ` label=${quoted(lines)}` : ""}]`
    ),
    "}",
    "",
  ].join("\n");
}
