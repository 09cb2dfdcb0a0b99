/** Draws any language's diagram. */
import type { Diagram } from "../../../kit/mod.ts";
import { toDot } from "./dot.ts";
import { layOut } from "./layout.ts";
import { toTikz } from "./tikz.ts";

export { toDot } from "./dot.ts";
export { layOut, partsOf, summarize } from "./layout.ts";
export { tikzDocument, toTikz } from "./tikz.ts";

/** A diagram as the text of a DOT, SVG or TikZ file. */
export async function draw(diagram: Diagram, format: "dot" | "svg" | "tikz"): Promise<string> {
  if (format === "dot") return toDot(diagram);
  const { svg, json } = await layOut(diagram);
  return format === "svg" ? svg : toTikz(diagram, json);
}
