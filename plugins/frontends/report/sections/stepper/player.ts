/** A recorded run, which the page's script steps through. */
import { printValue, type TapeMoment } from "../../../../kit/mod.ts";
import { type Html, markup } from "../../../shared/html.ts";
import type { Subject } from "../../../shared/programs.ts";
import { clip } from "../../bounds.ts";
import { surroundings } from "../neighbourhood.ts";
import { spacetime } from "./spacetime.ts";
import type { Direction } from "../../state.ts";

/** Cells on each side of the head in the tape that the reader sees. */
const REACH = 14;
const MOST_TAPES = 12, MOST_VARIABLES = 40;

/** Which run it is, the step to open at, and its last. */
interface Position {
  readonly direction: Direction;
  readonly step: number;
  readonly steps: number;
}

function cellsOf({ tapes, store = new Map() }: TapeMoment): string[][] {
  const shown = [...store].slice(0, MOST_VARIABLES)
    .map(([name, value]) => `${clip(name)} = ${clip(printValue(value, { width: 30 }))}`);
  return tapes?.slice(0, MOST_TAPES).map(({ first, head, cells }) =>
    Array.from({ length: 2 * REACH + 1 }, (_, i) => clip(cells[head - first - REACH + i] ?? "", 12))
  ) ?? [store.size > MOST_VARIABLES ? [...shown, "…"] : shown];
}

/** `end` holds moments that do not follow on the others. */
export function player(
  { language, program }: Subject,
  moments: readonly TapeMoment[],
  end: readonly TapeMoment[],
  position: Position,
): Html {
  const all = [...moments, ...end], { tapes } = moments[0];
  const labels = [...new Set(all.map(({ label }) => label))];
  const numbers = new Map(labels.map((label, i) => [label, i]));
  const diagram = language.diagram?.(program);
  const frames = all.map((
    moment,
  ) => [moment.steps, numbers.get(moment.label), clip(moment.action, 120), cellsOf(moment)]);
  const data = { ...position, frames, places: surroundings(labels, diagram), noun: diagram?.shape };
  const histories = tapes?.slice(0, MOST_TAPES).map((_, i) => moments.map((m) => m.tapes![i]));
  // deno-fmt-ignore
  return markup`<div class="stepper ${tapes && "tapes"} ${tapes && tapes.length > 1 && "several"}"
    data-run="${JSON.stringify(data)}">
    <div class="player">
      <div class="cells"></div>
      ${tapes && tapes.length > MOST_TAPES && markup`<p class="aside">These are the first ${MOST_TAPES} tapes.</p>`}
      <p class="moment" aria-live="polite"></p>
      <div class="buttons">
        <button data-by="-1e15" aria-label="First step">|◀</button>
        <button data-by="-1">◀ Back</button>
        <button data-by="1">Step ▶</button>
        <button data-by="1e15" aria-label="Last step">▶|</button>
        <label>Go to step <input type="number" min="0" max="${position.steps}" autocomplete="off"></label>
      </div>
      <input type="range" min="0" max="${all.length - 1}" value="0" aria-label="Step" autocomplete="off">
      ${diagram && markup`<div class="around" role="group" aria-label="The ways in and out"></div>`}
    </div>
    ${histories && spacetime(histories, moments[0].steps)}
  </div>`;
}
