/** How much of a text goes into a page, so that a page stays small whatever it is about. */
import { download, type Html } from "../shared/html.ts";

/** Lines of a listing, and characters of a text to download. */
export const MOST_LINES = 500, MOST_SAVED = 1e6;

/** Past this size, printing, drawing and optimizing a residual would cost more than making it. */
export const MOST_BLOCKS = 5000;

/** A name, or a line if `most` is larger. */
export function clip(text: string, most = 48): string {
  return text.length > most ? `${text.slice(0, most - 1).toWellFormed()}…` : text;
}

export function clipLine(text: string): string {
  return clip(text, 400);
}

/** The first lines of a text. */
export function clipLines(text: string): string {
  return text.split("\n", MOST_LINES).map(clipLine).join("\n");
}

/** A link that saves a text, unless that is too long. */
export function offer(file: string, text: string, label: string, most = MOST_SAVED): Html | false {
  return text.length <= most && download(file, text, label);
}
