/** Diagrams and listings. Of a large one, the page shows a part. */
import { type Annotation, counted, type Diagram, unlessRefused } from "../../../kit/mod.ts";
import { layOut, partsOf, summarize, toDot, toTikz } from "../../shared/drawing/mod.ts";
import { type Content, Html, markup } from "../../shared/html.ts";
import { clip, clipLine, clipLines, MOST_LINES, offer } from "../bounds.ts";
import { nearStart } from "./neighbourhood.ts";
import { Recent } from "../recent.ts";

/** Nodes and edges that Graphviz lays out in a moment. */
const MOST_PARTS = 300;

/** Drawings by their DOT text. The interpreter's is the same on nearly every page. */
const drawn = new Recent<{ svg: string; tikz?: string }>(64);

async function drawingOf(diagram: Diagram, dot: string): Promise<{ svg: string; tikz?: string }> {
  if (drawn.has(dot)) return drawn.get(dot)!;
  const { svg, json } = await layOut(diagram);
  const tikz = unlessRefused(() => toTikz(diagram, json));
  if (dot.length < 1e5) drawn.set(dot, { svg, tikz });
  return { svg, tikz };
}

function clipped({ shape, nodes, edges }: Diagram): Diagram {
  return {
    shape,
    nodes: nodes.map((node) => ({ ...node, label: clip(node.label) })),
    edges: edges.map((edge) => ({ ...edge, label: clip(edge.label) })),
  };
}

export async function figure(
  whole: Diagram | undefined,
  caption: Content,
  file: string,
): Promise<Content> {
  if (!whole) return undefined;
  const fits = whole.nodes.length <= MOST_PARTS && partsOf(whole) <= MOST_PARTS;
  const diagram = clipped(fits ? whole : nearStart(whole)), dot = toDot(diagram);
  const { svg, tikz } = await drawingOf(diagram, dot);
  // Ids would repeat between the page's drawings, and titles only hold node numbers.
  const inline = svg.replace(/^.*?(?=<svg)|<!--.*?-->|<title>.*?<\/title>/gs, "")
    .replace(/(<g) id="\w+"/g, "$1");
  // deno-fmt-ignore
  return markup`<figure>
    <figcaption>
      ${caption} ${offer(`${file}.svg`, svg, "SVG")} ${tikz && offer(`${file}.tex`, tikz, "TikZ")}
      ${offer(`${file}.dot`, dot, "DOT")}
      <button class="zoom" aria-pressed="false">Full size</button>
    </figcaption>
    <div class="drawing" tabindex="0" role="img"
      aria-label="A diagram of ${summarize(diagram)}">${new Html(inline)}</div>
    ${!fits && markup`<p class="aside">
      Of ${summarize(whole)}, these are nearest to the start. <code>volte graph</code> gives them all.
    </p>`}
  </figure>`;
}

/** The first lines of the spans. Each piece of a line is clipped by itself, and keeps its mark. */
function marked(spans: Annotation["spans"]): Content {
  let room = MOST_LINES;
  return spans.map(({ text, static: known }) => {
    if (room <= 0) return undefined;
    const lines = text.split("\n", room + 1), own = lines.slice(0, room).map(clipLine).join("\n");
    room -= lines.length - 1;
    return known && own ? markup`<u>${own}</u>` : own;
  });
}

/** A program's text. Static spans are coloured and underlined. `elsewhere` tells where it is whole. */
export function listing(
  spans: Annotation["spans"],
  caption: Content,
  file: string,
  elsewhere: Html,
): Html {
  const text = spans.map((span) => span.text).join("");
  const link = offer(file, text, "text"), more = text.split("\n").length - 1 - MOST_LINES;
  // deno-fmt-ignore
  return markup`<figure>
    <figcaption>${caption} ${link}</figcaption>
    <pre class="listing" tabindex="0">${marked(spans)}${more > 0 && `\n… and ${counted(more, "more line")}`}</pre>
    ${clipLines(text) !== text && markup`<p class="aside">${link ? "The download is whole." : elsewhere}</p>`}
  </figure>`;
}
