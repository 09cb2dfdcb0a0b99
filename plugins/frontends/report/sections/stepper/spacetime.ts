/** Space-time diagrams: a tape with a row for each step. */
import { grouped, type TapeView } from "../../../../kit/mod.ts";
import { download, type Html, markup } from "../../../shared/html.ts";
import { clip } from "../../bounds.ts";
import { type Box, CELL, type Picture, pictureSvg, pictureTikz } from "./picture.ts";

const COLOURS = ["f6cf8a", "b9d4f6", "b4e2c6", "efbdd6", "d5c8f4", "d8d5cb"];
const MOST_NAMED = 24;

/** A symbol that stays in one cell from one step until another. */
interface Stay {
  readonly position: number;
  readonly symbol: string;
  readonly since: number;
  until: number;
}

/** A step changes at most one cell, so a tape's history is a few columns more than its steps. */
function staysOf(views: readonly TapeView[]): Stay[] {
  const current = new Map<number, Stay>(), all: Stay[] = [];
  const note = (position: number, symbol: string, time: number): void => {
    const old = current.get(position);
    if (old?.symbol === symbol) return;
    if (old) old.until = time;
    // A cell that comes into view has held its symbol all along.
    const stay = { position, symbol, since: old ? time : 0, until: views.length };
    current.set(position, stay);
    all.push(stay);
  };
  views.forEach(({ first, cells }, time) => {
    cells.forEach((symbol, i) => note(first + i, symbol, time));
    const left = views[time - 1]?.head;
    if (left !== undefined) note(left, cells[left - first] ?? "", time);
  });
  return all;
}

/** Each symbol's first character is written where it appears. */
function history(views: readonly TapeView[], colours: Map<string, string>): Picture {
  const stays = staysOf(views), positions = stays.map(({ position }) => position);
  const least = Math.min(...positions) - 1, most = Math.max(...positions) + 1;
  const cells = stays.filter(({ symbol }) => symbol !== "")
    .map(({ position, symbol, since, until }): Box => ({
      x: position - least,
      y: since,
      height: until - since,
      colour: colours.getOrInsert(symbol, COLOURS[colours.size % COLOURS.length]),
      text: String.fromCodePoint(symbol.codePointAt(0)!),
    }));
  const heads = views.map(({ head }, y): Box => ({ x: head - least, y, height: 1 }));
  return { width: most - least + 1, height: views.length, boxes: [...cells, ...heads] };
}

/** A box for each meaning, one under the other. */
function legendOf(colours: ReadonlyMap<string, string>): Box[] {
  const symbols = [...colours].slice(0, MOST_NAMED).sort().map(([symbol, colour]) => ({
    colour,
    caption: clip(symbol, 12),
  }));
  return [{ caption: "head" }, { colour: "ffffff", caption: "blank" }, ...symbols]
    .map((entry, y) => ({ ...entry, x: 0, y, height: 1 }));
}

/** A diagram for each tape's history, which starts at the step `from`. */
export function spacetime(histories: readonly (readonly TapeView[])[], from: number): Html {
  const colours = new Map<string, string>();
  const pictures = histories.map((views) => history(views, colours)), legend = legendOf(colours);
  const figures = pictures.map((picture, i) => {
    const { width, height, boxes } = picture, file = `space-time-${i + 1}`;
    const saved = {
      width: width + 9,
      height: Math.max(height, legend.length),
      boxes: [...boxes, ...legend.map((box) => ({ ...box, x: width + 1 }))],
    };
    const now = markup`<rect class="now" width="${width * CELL}" height="${CELL}"/>`;
    // deno-fmt-ignore
    return markup`<figure>
      <figcaption>
        Tape ${pictures.length > 1 && i + 1}
        ${download(`${file}.svg`, pictureSvg(saved).markup, "SVG")}
        ${download(`${file}.tex`, pictureTikz(saved), "TikZ")}
      </figcaption>
      <div class="spacetime" tabindex="0" role="img" aria-label="Space-time diagram of tape ${i + 1}"
        >${pictureSvg(picture, now)}</div>
    </figure>`;
  });
  const keys = legend.map(({ caption, colour }) => {
    const swatch = { width: 1, height: 1, boxes: [{ x: 0, y: 0, height: 1, colour }] };
    return markup`<span>${pictureSvg(swatch)}${caption}</span>`;
  });
  const steps = `${grouped(from)} to ${grouped(from + histories[0].length - 1)}`;
  // deno-fmt-ignore
  return markup`<div class="histories">
    <div>${figures}</div>
    <p class="legend"><span>Steps ${steps}, downward</span>${keys}${colours.size > MOST_NAMED && "…"}</p>
  </div>`;
}
