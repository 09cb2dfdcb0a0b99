import { type Diagram, VolteError } from "../../../kit/mod.ts";
import { tex, unicodeFallbacks } from "../latex.ts";
import { bundled } from "./dot.ts";

const LARGEST = 16_000;

/** What is used of Graphviz's JSON. Positions are in points, sizes in inches. */
interface Layout {
  readonly bb: string;
  readonly objects: readonly { name: string; pos: string; width: string; height: string }[];
  readonly edges?: readonly { id?: string; pos?: string; lp?: string }[];
}

/** A spline is `e,TIP` and then a start point and three points for each cubic piece. */
function path(spline: string): string {
  const [tip, first, ...rest] = spline.replace(/^e,/, "").split(" ").map((point) => `(${point})`);
  const pieces = rest.map((point, i) => `${[".. controls", "and", ".."][i % 3]} ${point}`);
  return `${first} ${pieces.join(" ")} -- ${tip}`;
}

/** A LaTeX document of class `standalone` that holds one `tikzpicture`. */
export function tikzDocument(options: string, lines: readonly string[]): string {
  return [
    "\\documentclass[tikz, border=4pt]{standalone}",
    "\\usetikzlibrary{arrows.meta, shapes.geometric}",
    ...unicodeFallbacks(lines),
    "\\begin{document}",
    `\\begin{tikzpicture}[${options}]`,
    ...lines.map((line) => `  ${line}`),
    "\\end{tikzpicture}",
    "\\end{document}",
    "",
  ].join("\n");
}

/** The diagram as such a document, given its layout in Graphviz's JSON. */
export function toTikz(diagram: Diagram, json: string): string {
  const { bb, objects, edges = [] }: Layout = JSON.parse(json);
  if (bb.split(",").some((extent) => Number(extent) > LARGEST)) {
    throw new VolteError({
      message: "the drawing passes TeX's limit of 16,000 points",
      hint: "Draw it with --to svg.",
    }, "limit");
  }
  const bundles = bundled(diagram),
    shape = diagram.shape === "state" ? "ellipse" : "rounded corners=3bp";
  const nodes = objects.flatMap(({ name, pos, width, height }) => {
    if (name === "start") return [`\\fill (${pos}) circle (2.5);`];
    const { label, final } = diagram.nodes[Number(name.slice(1))];
    return [
      `\\node[draw, ${shape}, ${
        final ? "double, " : ""
      }minimum width=${width}in, minimum height=${height}in] at (${pos}) {};`,
      `\\node at (${pos}) {${tex(label)}};`,
    ];
  });
  const arrows = edges.flatMap(({ id, pos, lp }) => [
    ...pos ? [`\\draw[->] ${path(pos)};`] : [],
    ...id && lp
      ? [
        `\\node[align=center] at (${lp}) {${
          bundles[Number(id.slice(1))].lines.map(tex).join("\\\\")
        }};`,
      ]
      : [],
  ]);
  return tikzDocument(
    "x=1bp, y=1bp, >=Stealth, inner sep=0pt, font=\\ttfamily\\fontsize{12}{13}\\selectfont",
    [...nodes, ...arrows],
  );
}
