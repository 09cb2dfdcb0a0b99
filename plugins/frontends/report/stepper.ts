import {
  counted,
  grouped,
  type Language,
  type Limits,
  parseStore,
  printStore,
  printValue,
  type Run,
  type Store,
  type TapeMoment,
  tapesOf,
  VolteError,
} from "../../kit/mod.ts";
import type { Result } from "../shared/experiments.ts";
import { showFault } from "../shared/faults.ts";
import { type Content, type Html, markup } from "../shared/html.ts";
import { spacetime } from "./spacetime.ts";
import { type Direction, MOST_PAGES, type State } from "./state.ts";

/** Steps on one page, and in the run that finds the outcome. */
const STRETCH = 1000, MOST_STEPS = 1e7;
/** Cells on each side of the head in the tape that the reader sees. */
const REACH = 14;

const DOING: Readonly<Record<Direction, string>> = {
  forward: "Running p",
  backward: "Running p⁻¹",
  undo: "Running p⁻¹ on the output of p",
};

/** What the script shows for a moment: step, state, last rule, and rows of cells. */
function frameOf({ steps, label, action, tapes, store }: TapeMoment): unknown[] {
  const rows =
    tapes?.map(({ first, head, cells }) =>
      Array.from({ length: 2 * REACH + 1 }, (_, i) => cells[head - first - REACH + i] ?? "")
    ) ??
      [[...store ?? []].map(([name, value]) => `${name} = ${printValue(value, { width: 30 })}`)];
  return [steps, label, action, rows];
}

/** The input that these fields give; without any, the program's own. */
function inputOf(
  language: Language,
  program: unknown,
  texts: readonly string[] | undefined,
  limits: Limits,
): Store {
  if (!texts) {
    return language.samples?.(program)[0] ?? tapesOf(language)?.input(program, []) ?? new Map();
  }
  if (!tapesOf(language)) return parseStore({ name: "input", text: texts[0] }, limits);
  return tapesOf(language)!.input(
    program,
    texts.map((text, i) => ({ name: `tape ${i + 1}`, text })),
  );
}

function textsOf(language: Language, program: unknown, store: Store): string[] {
  const tapes = tapesOf(language);
  return (tapes?.spell ?? tapes?.print)?.(store, program) ??
    [printStore(store).trimEnd().replaceAll("\n", " ")];
}

function outcomeOf(L: Language, program: unknown, { outcome, steps, output, fault }: Run): Content {
  if (outcome === "limit") return `It has not halted after ${counted(steps, "step")}.`;
  if (outcome !== "halted") return `It fails: ${fault?.message ?? outcome}. ${fault?.hint ?? ""}`;
  const texts = textsOf(L, program, output).map((text) =>
    text.length > 200 ? `${text.slice(0, 200)}…` : text || "nothing"
  );
  return markup`It halts after ${counted(steps, "step")} with <code>${texts.join(" | ")}</code>.`;
}

/** Buttons and fields here belong to the controls' form, so that neither loses what the other holds. */
function button(direction: Direction, page: number, text: string): Html {
  const value = page > 0 ? `${direction}.${page}` : direction;
  return markup`<button form="setup" formaction="/#stepper" name="run" value="${value}">${text}</button>`;
}

function fields(
  texts: readonly string[],
  own: readonly string[],
  tapes: boolean,
  embedded: boolean,
): Html {
  // deno-fmt-ignore
  const field = (text: string, i: number): Html => markup`<label>
    ${tapes ? "Tape" : "Input"} ${texts.length > 1 && i + 1}
    <input form="setup" name="input" value="${text}" spellcheck="false" autocapitalize="off">
    <input form="setup" name="own" value="${own[i]}" type="hidden">
  </label>`;
  const buttons = [
    button("forward", 0, "Run p"),
    button("undo", 0, "Undo it with p⁻¹"),
    !embedded && button("backward", 0, "Run p⁻¹"),
  ];
  return markup`<div class="inputs">${texts.map(field)}${buttons}</div>`;
}

function player(moments: readonly TapeMoment[]): Html {
  const diagram = moments[0].tapes && spacetime(moments.map(({ tapes }) => tapes!));
  // deno-fmt-ignore
  return markup`<div class="stepper ${diagram && "tapes"}" data-frames="${JSON.stringify(moments.map(frameOf))}">
    <div class="player">
      <div class="cells"></div>
      <p class="moment" aria-live="polite"></p>
      <div class="buttons">
        <button data-by="-1e9" aria-label="First step">|◀</button>
        <button data-by="-1">◀ Back</button>
        <button data-by="1">Step ▶</button>
        <button data-by="1e9" aria-label="Last step">▶|</button>
      </div>
      <input type="range" min="0" max="${moments.length - 1}" value="0" aria-label="Step">
    </div>
    ${diagram && markup`<div class="spacetime" tabindex="0">${diagram}</div>`}
  </div>`;
}

/** A recorded run, which the page's script steps through. `state` is absent in an exported page. */
export function stepper(
  L: Language,
  { programs, original, embedding }: Result,
  limits: Limits,
  state?: State,
): Html {
  // The reader types an embedded machine's input as the original takes it.
  const { language, program: typedFor } = original ?? { language: L, program: programs.program };
  const own = textsOf(language, typedFor, inputOf(language, typedFor, undefined, limits));
  const texts = state?.input && own.map((_, i) => state.input![i] ?? "");
  const form = state &&
    fields(texts ?? own, own, tapesOf(language) !== undefined, original !== undefined);
  const page = state?.page ?? 0,
    from = page * STRETCH,
    budget = { ...limits, steps: Math.min(limits.steps, MOST_STEPS) };
  let direction = state?.direction ?? "forward", input: Store, run: Run;
  try {
    input = inputOf(language, typedFor, texts, limits);
    input = embedding?.inputFor(input) ?? input;
    run = L.run(direction === "backward" ? programs.inverse : programs.program, input, budget);
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    return markup`${form}<pre class="fault" role="alert">${showFault(error.faults[0])}</pre>`;
  }
  if (direction === "undo" && run.outcome !== "halted") direction = "forward";
  if (direction === "undo") run = L.run(programs.inverse, input = run.output, budget);

  const moments: TapeMoment[] = [];
  L.run(direction === "forward" ? programs.program : programs.inverse, input, {
    ...limits,
    steps: from + STRETCH,
  }, (moment) => {
    if (moment.steps >= Math.min(from, run.steps)) moments.push(moment);
  });
  const earlier = state && page > 0 && button(direction, page - 1, "Earlier");
  const later = state && run.steps > from + STRETCH && page < MOST_PAGES &&
    button(direction, page + 1, "Later");
  const [first, last] = [moments[0], moments.at(-1)].map((moment) => grouped(moment?.steps ?? 0));
  const partial = moments.length > 0 && (page > 0 || run.steps > STRETCH);
  // deno-fmt-ignore
  return markup`${form}
    <p class="outcome">
      ${DOING[direction]}. ${outcomeOf(L, programs.program, run)}
      ${partial && markup`Shown: steps ${first} to ${last}. ${earlier} ${later}`}
    </p>
    ${moments.length > 0 && player(moments)}`;
}
