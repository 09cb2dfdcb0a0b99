/** Diagrams and listings that stay readable, or else give way to a summary and a download. */
import { type Annotation, counted, type Diagram } from "../../kit/mod.ts";
import { draw, partsOf, summarize, toDot } from "../shared/drawing/mod.ts";
import { type Content, download, Html, markup } from "../shared/html.ts";

/** Nodes and edges, and points. */
const READABLE_PARTS = 220, READABLE_WIDTH = 4000;
export const READABLE_LINES = 400;

/** Layouts by their DOT text. The interpreter's is the same on nearly every page. */
const drawn = new Map<string, string>();

async function svgOf(diagram: Diagram, dot: string): Promise<Html> {
  let svg = drawn.get(dot);
  if (!svg) {
    // Ids would repeat between the page's drawings, and titles only hold node numbers.
    svg = (await draw(diagram, "svg")).replace(/^.*?(?=<svg)|<!--.*?-->|<title>.*?<\/title>/gs, "")
      .replace(/(<g) id="\w+"/g, "$1");
    if (drawn.size >= 64) drawn.delete(drawn.keys().next().value!);
    if (svg.length < 1e6) drawn.set(dot, svg);
  }
  return new Html(svg);
}

export async function figure(
  diagram: Diagram | undefined,
  caption: Content,
  file: string,
): Promise<Content> {
  if (!diagram) return undefined;
  const dot = toDot(diagram), size = summarize(diagram);
  const laidOut = partsOf(diagram) <= READABLE_PARTS ? await svgOf(diagram, dot) : undefined;
  const width = Number(/width="(\d+)/.exec(laidOut?.markup ?? "")?.[1]);
  // A drawing shrinks to fit its box, unless that would make its labels too small.
  const svg = width <= READABLE_WIDTH && laidOut, wide = width > 1000;
  // deno-fmt-ignore
  return markup`<figure>
    <figcaption>${caption} ${download(`${file}.dot`, dot, "DOT")}</figcaption>
    ${svg
      ? markup`<div class="drawing ${diagram.shape} ${wide && "wide"}" tabindex="0" role="img"
          aria-label="A diagram of ${size}">${svg}</div>`
      : markup`<p class="summary">${size}: too many to read as a picture.</p>`}
  </figure>`;
}

/** A program's text. Static spans are coloured and underlined. */
export function listing(spans: Annotation["spans"], caption: Content, file: string): Html {
  const text = spans.map((span) => span.text).join("");
  const lines = text.split("\n").length - 1;
  let room = READABLE_LINES;
  const shown = spans.map((span) => {
    const kept = room > 0 ? span.text.split("\n", room) : [];
    room -= kept.length === room ? room : Math.max(kept.length - 1, 0);
    return span.static && kept.length > 0 ? markup`<u>${kept.join("\n")}</u>` : kept.join("\n");
  });
  const rest = lines > READABLE_LINES &&
    `\n… and ${counted(lines - READABLE_LINES, "more line")} in the download`;
  // deno-fmt-ignore
  return markup`<figure>
    <figcaption>${caption} ${download(file, text, "text")}</figcaption>
    <pre class="listing" tabindex="0">${shown}${rest}</pre>
  </figure>`;
}
