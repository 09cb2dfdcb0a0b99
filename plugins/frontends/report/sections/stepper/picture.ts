/** Pictures that are boxes on a grid, as SVG and as TikZ. */
import { tikzDocument } from "../../../shared/drawing/mod.ts";
import { type Content, type Html, markup } from "../../../shared/html.ts";
import { tex } from "../../../shared/latex.ts";
import { visible } from "../../../shared/visible.ts";

/** The side of a cell in pixels. Whole numbers keep every edge crisp. */
export const CELL = 16;

/** Cells of one column. */
export interface Box {
  readonly x: number;
  readonly y: number;
  readonly height: number;
  /** Six hexadecimal digits. Without them, the box is an outline. */
  readonly colour?: string;
  /** Goes into its first cell. */
  readonly text?: string;
  /** Goes to its right. */
  readonly caption?: string;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly boxes: readonly Box[];
}

function boxSvg({ x, y, height, colour, text, caption }: Box): Html {
  const [left, top] = [x * CELL, y * CELL];
  // deno-fmt-ignore
  return markup`${colour
    ? markup`<rect x="${left}" y="${top}" width="${CELL - 1}" height="${height * CELL - 1}" fill="#${colour}"/>`
    : markup`<path d="M${left + 0.5} ${top + 0.5}h${CELL - 2}v${CELL - 2}h${2 - CELL}z" fill="none" stroke="#000"/>`
  }${text && markup`<text x="${left + CELL / 2}" y="${top + 12}" text-anchor="middle">${visible(text)}</text>`
  }${caption && markup`<text x="${left + CELL + 4}" y="${top + 12}">${visible(caption)}</text>`}`;
}

export function pictureSvg({ width, height, boxes }: Picture, more?: Content): Html {
  // deno-fmt-ignore
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width * CELL}" height="${height * CELL}"
    font-family="monospace" font-size="11"><rect width="100%" height="100%" fill="#fff"/>${boxes.map(boxSvg)}${more}</svg>`;
}

/** Cells are half as large as in SVG, so that the longest history stays within TeX's dimensions. */
export function pictureTikz({ boxes }: Picture): string {
  const colours = new Set(boxes.flatMap(({ colour }) => colour ?? []));
  const lines = boxes.flatMap(({ x, y, height, colour, text, caption }) => [
    `${colour ? `\\fill[c${colour}]` : "\\draw"} (${x},${y}) rectangle ++(0.94,${height - 1}.94);`,
    ...text ? [`\\node at (${x}.47,${y}.47) {${tex(text)}};`] : [],
    ...caption ? [`\\node[anchor=west] at (${x + 1}.3,${y}.47) {${tex(caption)}};`] : [],
  ]);
  return tikzDocument("x=8bp, y=-8bp, inner sep=0pt, font=\\ttfamily\\tiny", [
    ...[...colours].map((colour) => `\\definecolor{c${colour}}{HTML}{${colour.toUpperCase()}}`),
    ...lines,
  ]);
}
