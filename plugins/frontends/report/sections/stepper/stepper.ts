/** A run's input and outcome, around the player that steps through it. */
import {
  counted,
  type Fault,
  formatFault,
  grouped,
  type Language,
  type Store,
  type TapeRun,
  VolteError,
} from "../../../../kit/mod.ts";
import type { Result } from "../../../shared/experiments.ts";
import { type Content, type Html, markup } from "../../../shared/html.ts";
import type { Subject } from "../../../shared/programs.ts";
import { backwardFault, leftBy } from "../../../shared/run.ts";
import { clip, clipLine, clipLines, offer } from "../../bounds.ts";
import { inputMarks } from "../controls.ts";
import { jobOf, raised, type StepperJob } from "./job.ts";
import { player } from "./player.ts";
import { inputOf, MOST_STEPS, record, STRETCH, textsOf } from "./runs.ts";
import type { Direction, State } from "../../state.ts";
import type { View } from "../../view.ts";

type Titles = ReadonlyMap<Direction, string>;

const PLAIN: Titles = new Map([
  ["forward", "Run p"],
  ["undo", "Undo it with p⁻¹"],
  ["backward", "Run p⁻¹"],
]);
const EMBEDDED: Titles = new Map([
  ["given", "Run your machine"],
  ["forward", "Run its embedding p"],
  ["undo", "Undo the embedding with p⁻¹"],
]);

function titlesFor({ original }: Result): Titles {
  return original ? EMBEDDED : PLAIN;
}

/** Why a run did not halt. For a limit that can be raised, it gives the command. */
function faultBox(fault: Fault, { limits }: View, job?: StepperJob): Html {
  const { limit } = fault;
  const further = limit && limit !== "progress" && job?.line(...raised(limit, limits));
  // deno-fmt-ignore
  return markup`<div class="fault" role="alert">
    <pre>${clipLines(formatFault({ ...fault, hint: fault.hint?.trim() }))}</pre>
    ${further && markup`<p>To go further, run <code class="further">${further}</code></p>`}
  </div>`;
}

function ending(job: StepperJob, run: TapeRun): Html {
  const { outcome, steps, note } = run, after = `after ${counted(steps, "step")}`;
  if (outcome === "limit") return markup`It was stopped at a limit ${after}.`;
  const left = leftBy(job.subject, run), lines = left?.slice(0, -1).split("\n") ?? [];
  const whole = lines.map((line) => line || "nothing").join(" | "), shown = clipLine(whole);
  const rest = shown !== whole && (offer("output.txt", left!, "Save all of it.") ||
    markup`<code>${job.line()}</code> prints all of it.`);
  // deno-fmt-ignore
  return markup`It ${outcome === "halted" ? "halts" : `fails (${outcome})`} ${after}${
    left !== undefined && markup` with <code class="left">${shown}</code>`
  }. ${rest} ${note && `It ${clipLine(note.message)}.`}`;
}

/** One run: how it ends, and a stretch of its steps. */
function shownRun(
  direction: Direction,
  p: Subject,
  result: Result,
  view: View,
): Html {
  const { state } = view,
    limits = { ...view.limits, steps: Math.min(view.limits.steps, MOST_STEPS) };
  const title = titlesFor(result).get(direction);
  let job: StepperJob | undefined;
  const start = (way: Direction, input: Store): TapeRun => {
    job = jobOf(way, input, p, result, view);
    return job.subject.language.run(job.subject.program, input, limits);
  };
  const lead = (text: Content): Html => markup`<p class="outcome"><b>${title}.</b> ${text}</p>`;
  try {
    const typed = inputOf(result.original ?? p, state?.input, limits);
    const input = direction === "given" ? typed : result.embedding?.inputFor(typed) ?? typed;
    let run = start(direction === "undo" ? "forward" : direction, input);
    if (direction === "undo") {
      if (run.outcome !== "halted") {
        const why = run.outcome === "limit" ? "has not halted" : "fails";
        return markup`${lead(`There is nothing to undo, since p ${why} on this input.`)}${
          faultBox(run.fault ?? { message: run.outcome }, view, job)
        }`;
      }
      run = start(direction, run.output);
    }
    const { subject, input: given, backward, line } = job!, { steps } = run;
    const step = Math.min(state?.step ?? 0, steps);
    const from = Math.max(Math.ceil(step / STRETCH) - 1, 0) * STRETCH;
    const moments = record(subject, given, run, [from, from + STRETCH], limits);
    // A file cannot ask for more, so it holds the end as well.
    const cut = !state && steps > STRETCH;
    const end = cut ? record(subject, given, run, [steps - 1, steps], limits).slice(-1) : [];
    // deno-fmt-ignore
    return markup`${lead(ending(job!, run))}
      ${run.fault && faultBox(backward ? backwardFault(run) : run.fault, view, job)}
      ${moments.length > 0 && player(subject, moments, end, { direction, step, steps })}
      ${cut && markup`<p class="aside">
        This file holds the first ${grouped(STRETCH)} steps and the last.
        <code>${line("--trace")}</code> shows them all.
      </p>`}`;
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    return faultBox(error.faults[0], view, job);
  }
}

/** Buttons and fields here belong to the controls' form, so that neither loses what the other holds. */
function fields(texts: readonly string[], tapes: boolean, titles: Titles, state: State): Html {
  // deno-fmt-ignore
  return markup`<div class="inputs">
    ${texts.map((text, i) => markup`<label>
      ${tapes ? "Tape" : "Input"} ${texts.length > 1 && i + 1}
      <input form="setup" name="input" value="${text}" spellcheck="false" autocapitalize="off">
    </label>`)}
    ${inputMarks(texts, state.input && state.machine)}
    ${[...titles].map(([direction, title]) =>
      markup`<button form="setup" formaction="/#stepper" name="run" value="${direction}">${title}</button>`)}
    <button form="setup" formaction="/#stepper" name="run" hidden></button>
  </div>`;
}

/** A served page shows the run that was asked for, and an exported one all on the program's own input. */
export function stepper(L: Language, result: Result, view: View): Html {
  const { original, programs, config } = result, { state, limits } = view;
  const p = {
    name: result.program,
    languageName: config.L.use,
    language: L,
    program: programs.program,
  };
  // The reader types an embedded machine's input as the original takes it.
  const subject = original ?? p, titles = titlesFor(result);
  const own = textsOf(subject, inputOf(subject, undefined, limits));
  const run = (direction: Direction): Html => shownRun(direction, p, result, view);
  if (!state) {
    const directions = [...titles.keys()].filter((direction) => direction !== "backward");
    const input = clip(own.map((text) => text || "nothing").join(" | "), 200);
    return markup`<p>The input is <code>${input}</code>.</p>${directions.map(run)}`;
  }
  const texts = state.input ? own.map((_, i) => state.input![i] ?? "") : own;
  const [usual] = titles.keys(), { direction = usual } = state;
  return markup`${fields(texts, subject.language.tapes !== undefined, titles, state)}
    ${run(titles.has(direction) ? direction : usual)}`;
}
