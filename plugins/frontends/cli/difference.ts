import {
  type Fault,
  formatCalls,
  formatPlace,
  locate,
  type Place,
  type Trace,
} from "../../kit/mod.ts";
import type { Paint } from "./terminal.ts";

const COLUMN = 56;

/** A line in pieces that fit a column. */
function wrapped(line: string): string[] {
  const pieces: string[] = [];
  while (line.length > COLUMN && pieces.length < 8) {
    const space = line.lastIndexOf(" ", COLUMN), cut = space > COLUMN / 2 ? space : COLUMN;
    pieces.push(line.slice(0, cut));
    line = `      ${line.slice(cut).trimStart()}`;
  }
  return [...pieces, line.length > COLUMN ? `${line.slice(0, COLUMN - 1)}…` : line];
}

/** Two excerpts side by side, their differing lines level and marked, and where each came from. */
export function differenceLines(
  titles: readonly string[],
  sides: readonly Trace[],
  paint: Paint,
): string[] {
  const above = Math.max(...sides.map(({ line }) => line));
  const below = Math.max(...sides.map(({ lines, line }) => lines.length - line));
  const rows = [{ cells: [...titles], mark: " " }];
  for (let offset = -above; offset < below; offset++) {
    const [left, right] = sides.map(({ lines, line }) => wrapped(lines[line + offset] ?? ""));
    for (let i = 0; i < Math.max(left.length, right.length); i++) {
      rows.push({ cells: [left[i] ?? "", right[i] ?? ""], mark: offset === 0 ? ">" : " " });
    }
  }
  const width = Math.max(...rows.map(({ cells }) => cells[0].length));
  const lines = rows.map(({ cells, mark }, i) => {
    const text = `${mark} ${cells[0].padEnd(width)} │ ${mark} ${cells[1]}`.trimEnd();
    return i === 0 ? paint("bold", text) : mark === ">" ? paint("red", text) : text;
  });
  const origins = sides.flatMap(({ at, serves }, i) => [
    ...at
      ? [
        `${["Left: ", "Right:"][i]} from ${formatPlace(at)}: ${
          locate(at).text.trim().slice(0, 120)
        }`,
        ...formatCalls(at).map((call) => `       ${call}`),
      ]
      : [],
    ...serves ? [`${at ? "      " : ["Left: ", "Right:"][i]} for ${serves}`] : [],
  ]);
  const more = [...origins, ...sides[0].summary ? [sides[0].summary] : []];
  return more.length > 0 ? [...lines, "", ...more] : lines;
}

function callsOf(at?: Place): string[] | undefined {
  return at?.caller && formatCalls(at);
}

/** A fault for --json. */
export function faultObject({ message, at }: Fault): object {
  return { message, source: at && formatPlace(at), calls: callsOf(at) };
}

/** A difference for --json. */
export function differenceObject(sides: readonly Trace[] | undefined): object[] | undefined {
  return sides?.map(({ lines, line, at, serves, summary }) => ({
    text: lines[line].trim(),
    source: at && formatPlace(at),
    calls: callsOf(at),
    serves,
    summary,
  }));
}
