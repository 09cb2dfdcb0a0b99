import {
  counted,
  formatFault,
  grouped,
  type Language,
  type Limits,
  type Moment,
  parseStore,
  printStore,
  printValue,
  type Result,
  type Run,
  type Store,
  VolteError,
} from "../../core/mod.ts";
import { type Content, type Html, markup } from "./html.ts";
import { spacetime } from "./spacetime.ts";
import { addressOf, fieldsOf, type State } from "./state.ts";

/** Steps on one page, and in the run that finds the outcome. */
const STRETCH = 1000, MOST_STEPS = 1e7;
/** Cells on each side of the head in the tape that the reader sees. */
const REACH = 14;

/** What the script shows for a moment: step, state, last rule, and rows of cells with one marked. */
function frameOf({ steps, label, action, tapes, store }: Moment): unknown[] {
  const rows =
    tapes?.map(({ first, head, cells }) =>
      Array.from({ length: 2 * REACH + 1 }, (_, i) => cells[head - first - REACH + i] ?? "")
    ) ??
      [[...store ?? []].map(([name, value]) => `${name} = ${printValue(value, { width: 30 })}`)];
  return [steps, label, action, rows];
}

function inputOf(
  L: Language,
  program: unknown,
  texts: readonly string[] | undefined,
  limits: Limits,
): Store {
  const sources = texts?.map((text, i) => ({ name: L.tapes ? `tape ${i + 1}` : "input", text }));
  if (!sources) return L.samples?.(program)[0] ?? new Map();
  return L.tapes ? L.tapes.input(program, sources) : parseStore(sources[0], limits);
}

/** The fields that would give this input. */
function textsOf(L: Language, input: Store): string[] {
  return L.tapes ? L.tapes.print(input) : [printStore(input).trimEnd().replaceAll("\n", " ")];
}

function outcomeOf(L: Language, { outcome, steps, output, fault }: Run): Content {
  if (outcome === "limit") return `It has not halted after ${counted(steps, "step")}.`;
  if (outcome !== "halted") return `It fails: ${fault?.message ?? outcome}.`;
  return markup`It halts after ${counted(steps, "step")} with ${
    textsOf(L, output).map((text, i) =>
      markup`${i > 0 && " | "}<code>${
        text.length > 200 ? `${text.slice(0, 200)}…` : text || "nothing"
      }</code>`
    )
  }.`;
}

function form(state: State, texts: readonly string[], tapes: boolean): Html {
  const kept = fieldsOf({ ...state, input: [], backward: false, page: 0 });
  return markup`<form method="post" action="/#stepper" class="inputs">
${kept.map(([name, value]) => markup`<input type="hidden" name="${name}" value="${value}">`)}
${
    texts.map((text, i) =>
      markup`<label>${
        tapes ? `Tape${texts.length > 1 ? ` ${i + 1}` : ""}` : "Input"
      } <input name="input" value="${text}" spellcheck="false" autocapitalize="off"></label>`
    )
  }
<button>Run p</button><button name="backward" value="1">Run p⁻¹</button></form>`;
}

/** A recorded run, which the page's script steps through. `state` is absent in an exported page. */
export function stepper(L: Language, { programs }: Result, limits: Limits, state?: State): Html {
  const program = state?.backward ? programs.inverse : programs.program;
  const page = state?.page ?? 0, from = page * STRETCH;
  const fields = (input: Store): Content =>
    state && form(state, state.input ?? textsOf(L, input), L.tapes !== undefined);
  const moments: Moment[] = [];
  let input: Store = new Map(), run: Run;
  try {
    input = inputOf(L, program, state?.input, limits);
    run = L.run(program, input, { ...limits, steps: Math.min(limits.steps, MOST_STEPS) });
    L.run(
      program,
      input,
      { ...limits, steps: from + STRETCH },
      (moment) => moment.steps >= Math.min(from, run.steps) && moments.push(moment),
    );
  } catch (error) {
    if (!(error instanceof VolteError) || error.kind === "limit") throw error;
    return markup`${fields(input)}<pre class="fault" role="alert">${
      formatFault(error.faults[0])
    }</pre>`;
  }
  const other = (to: number, text: string): Content =>
    state && markup` <a href="${addressOf({ ...state, page: to })}#stepper">${text}</a>`;
  const partial = (page > 0 || run.steps > STRETCH) && moments.length > 0 &&
    markup` Shown: steps ${grouped(moments[0].steps)} to ${grouped(moments.at(-1)!.steps)}.${
      page > 0 && other(page - 1, "Earlier")
    }${run.steps > from + STRETCH && page < 99 && other(page + 1, "Later")}`;
  return markup`${fields(input)}<p class="outcome">Running <b>${
    state?.backward ? "p⁻¹" : "p"
  }</b>. ${outcomeOf(L, run)}${partial}</p>
${
    moments.length > 0 &&
    markup`<div class="stepper${L.tapes ? " tapes" : ""}" data-frames="${
      JSON.stringify(moments.map(frameOf))
    }">
<div class="player"><div class="cells"></div><p class="moment" aria-live="polite"></p>
<div class="buttons"><button data-by="-1e9" aria-label="First step">|◀</button><button data-by="-1">◀ Back</button><button data-by="1">Step ▶</button><button data-by="1e9" aria-label="Last step">▶|</button></div>
<input type="range" min="0" max="${moments.length - 1}" value="0" aria-label="Step"></div>
${
      moments[0].tapes &&
      markup`<div class="spacetime" tabindex="0">${
        spacetime(moments.map(({ tapes }) => tapes!))
      }</div>`
    }</div>`
  }`;
}
