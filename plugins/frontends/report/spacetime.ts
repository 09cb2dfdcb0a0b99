import type { TapeView } from "../../kit/mod.ts";
import { type Html, markup } from "../shared/html.ts";

/** The side of a cell in pixels. Whole numbers keep every edge crisp. */
const CELL = 16;
const COLOURS = 6;
/** Columns that a tape may take, around where its head starts the stretch. */
const REACH = 150;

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
    if (old?.symbol === symbol || Math.abs(position - views[0].head) > REACH) return;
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

/** One tape's history, from the pixel `left` on, and the pixel at which it ends. */
function column(
  views: readonly TapeView[],
  left: number,
  colours: Map<string, number>,
): [Html, number] {
  const stays = staysOf(views), positions = stays.map(({ position }) => position);
  const least = Math.min(...positions) - 1, most = Math.max(...positions) + 1;
  const xOf = (position: number): number => left + (position - least) * CELL;
  const cells = stays.filter(({ symbol }) => symbol !== "").map(
    ({ position, symbol, since, until }) => {
      const colour = colours.getOrInsert(symbol, colours.size % COLOURS),
        x = xOf(position),
        y = since * CELL;
      // deno-fmt-ignore
      return markup`<rect class="c${colour}" x="${x}" y="${y}" width="${CELL - 1}"
      height="${until * CELL - y - 1}"><title>${symbol}</title></rect>
      <text x="${x + CELL / 2 - 0.5}" y="${y + 12}">${[...symbol][0]}</text>`;
    },
  );
  const box = `h${CELL - 2}v${CELL - 2}h${2 - CELL}z`;
  const heads = views.map(({ head }, time) =>
    head > least && head < most && `M${xOf(head) + 0.5} ${time * CELL + 0.5}${box}`
  );
  const right = xOf(most + 1), height = views.length * CELL;
  const blanks = markup`<rect class="blank" x="${left}" width="${
    right - left
  }" height="${height}"/>`;
  return [markup`${blanks}${cells}<path class="head" d="${heads}"/>`, right];
}

/** The tapes side by side, with time running down. Each symbol is written where it appears. */
export function spacetime(rows: readonly (readonly TapeView[])[]): Html {
  const colours = new Map<string, number>(), tapes: Html[] = [];
  let width = -CELL;
  for (const tape of rows[0].keys()) {
    [tapes[tape], width] = column(rows.map((row) => row[tape]), width + CELL, colours);
  }
  // deno-fmt-ignore
  return markup`<svg width="${width}" height="${rows.length * CELL}" role="img"
    aria-label="Space-time diagram: a row for each step, with the head boxed">
    ${tapes}<rect class="now" width="${width}" height="${CELL}"/>
  </svg>`;
}
