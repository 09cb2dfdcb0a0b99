import type { TapeView } from "../../core/mod.ts";
import { type Html, markup } from "./html.ts";

/** The side of a cell in pixels. Whole numbers keep every edge crisp. */
export const CELL = 16;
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

/** The tapes side by side, with time running down. Each symbol is written where it appears. */
export function spacetime(rows: readonly (readonly TapeView[])[]): Html {
  const colours = new Map<string, number>();
  let width = 0;
  const tapes = rows[0].map((_, tape) => {
    const views = rows.map((row) => row[tape]), stays = staysOf(views);
    const positions = stays.map(({ position }) => position),
      least = Math.min(...positions) - 1,
      most = Math.max(...positions) + 1;
    const left = width, x = (position: number): number => left + (position - least) * CELL;
    width = x(most) + 2 * CELL;
    const cells = stays.filter(({ symbol }) => symbol !== "").map(
      ({ position, symbol, since, until }) => {
        if (!colours.has(symbol)) colours.set(symbol, colours.size % COLOURS);
        return markup`<rect class="c${colours.get(symbol)}" x="${x(position)}" y="${
          since * CELL
        }" width="${CELL - 1}" height="${
          (until - since) * CELL - 1
        }"><title>${symbol}</title></rect><text x="${x(position) + CELL / 2 - 0.5}" y="${
          since * CELL + 12
        }">${[...symbol][0]}</text>`;
      },
    );
    const head = views.map(({ head }, time) =>
      head > least && head < most
        ? `M${x(head) + 0.5} ${time * CELL + 0.5}h${CELL - 2}v${CELL - 2}h${2 - CELL}z`
        : ""
    ).join("");
    return markup`<rect class="blank" x="${left}" width="${x(most + 1) - left}" height="${
      rows.length * CELL
    }"/>${cells}<path class="head" d="${head}"/>`;
  });
  return markup`<svg width="${width - CELL}" height="${
    rows.length * CELL
  }" role="img" aria-label="Space-time diagram: a row for each step, with the head boxed">${tapes}<rect class="now" width="${
    width - CELL
  }" height="${CELL}"/></svg>`;
}
