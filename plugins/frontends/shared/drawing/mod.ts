/** Draws any language's diagram. */
import type { Diagram } from "../../../kit/mod.ts";
import { toDot } from "./dot.ts";
import { layOut } from "./layout.ts";
import { toTikz } from "./tikz.ts";

export { toDot } from "./dot.ts";
export { partsOf, summarize } from "./layout.ts";

/** A diagram as the text of a DOT, SVG or TikZ file. */
export async function draw(diagram: Diagram, format: "dot" | "svg" | "tikz"): Promise<string> {
  return format === "dot"
    ? toDot(diagram)
    : await (format === "svg" ? layOut(diagram, "svg") : toTikz(diagram));
}
