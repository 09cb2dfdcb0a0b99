import { counted, type Diagram, grouped, VolteError } from "../../../kit/mod.ts";
import { bundled, MOST_PARALLEL, toDot } from "./dot.ts";

/** Graphviz needs seconds at this size, and far more beyond it. */
const MOST_PARTS = 2000;

let graphviz: ReturnType<typeof import("npm:@viz-js/viz@3.31.0").instance> | undefined;

/** The nodes and bundled edges that a layout has to place. */
export function partsOf(diagram: Diagram): number {
  return diagram.nodes.length + bundled(diagram).length;
}

export function summarize({ nodes, edges, shape }: Diagram): string {
  return `${counted(nodes.length, shape)} and ${
    counted(edges.length, shape === "state" ? "rule" : "jump")
  }`;
}

/** Lays a diagram out with Graphviz, and returns it in two of Graphviz's output formats. */
export async function layOut(diagram: Diagram): Promise<Record<"svg" | "json", string>> {
  const parts = partsOf(diagram);
  if (parts > MOST_PARTS) {
    throw new VolteError({
      message: `a diagram of ${summarize(diagram)} passes the limit of ${
        grouped(MOST_PARTS)
      } nodes and edges`,
      hint: "Write it with --to dot, and lay it out with Graphviz's sfdp.",
    }, "limit");
  }
  graphviz ??= import("npm:@viz-js/viz@3.31.0").then(({ instance }) => instance());
  // Fewer rounds of refinement keep large layouts near linear time.
  const graphAttributes = parts > 300 ? { nslimit: 1, nslimit1: 1, mclimit: 0.1 } : undefined;
  const { output, errors } = (await graphviz)
    .renderFormats(toDot(diagram, MOST_PARALLEL), ["svg", "json"], { graphAttributes });
  if (!output) throw new Error(`Graphviz failed: ${errors[0]?.message}`);
  return { svg: output.svg, json: output.json };
}
