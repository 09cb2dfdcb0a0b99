/** The form that edits the machine, the interpreter and the six slots. */
import {
  type Config,
  type Fault,
  locate,
  type Registry,
  type Resolved,
  type Slot,
  slots,
  type Source,
} from "../../../kit/mod.ts";
import { showFault } from "../../shared/faults.ts";
import { type Content, type Html, markup } from "../../shared/html.ts";
import { firstCombination } from "../../shared/programs.ts";
import { clipLines } from "../bounds.ts";
import { takesStart } from "../reading.ts";
import { configure } from "../server/choices.ts";
import { option, slotFields } from "./slots.ts";
import { digest, EDITED, type ProgramText, type State } from "../state.ts";

/** What the page was made from, as far as it got. */
export interface Form {
  readonly state: State;
  readonly registry: Registry;
  readonly source?: ProgramText;
  /** The edited interpreter. */
  readonly file?: Source;
  /** The text of the interpreter, if it has not been edited but can be. */
  readonly editable?: string;
  /** The language of p, and the server's own configurations for it. */
  readonly L?: string;
  readonly defaults?: readonly Config[];
}

const MOST_FAULTS = 10;

function hidden(name: string, value?: string): Html {
  return markup`<input form="setup" type="hidden" name="${name}" value="${value}">`;
}

/** Tells the next page which input this one showed, and the machine if it was typed for that. */
export function inputMarks(texts: readonly string[], machine?: string): Content {
  return [hidden("shown", digest(texts)), machine && hidden("typed-for", digest(machine))];
}

/** A box for a text, and the faults that go with it. */
function editor(
  name: string,
  label: Html,
  text: Content,
  faults: readonly Fault[],
  file?: string,
): Html {
  const faultBox = (fault: Fault): Html => {
    const line = fault.at && fault.at.source.name === file && locate(fault.at).line;
    // deno-fmt-ignore
    return markup`<div class="fault" role="alert">
      ${line && markup`<button type="button" data-line="${line}" data-box="${name}">Line ${line}</button>`}
      <pre>${clipLines(showFault(fault))}</pre>
    </div>`;
  };
  // A browser drops the first line break in a textarea, so the text gets one to spare.
  // deno-fmt-ignore
  return markup`<label>
      <span>${label}</span>
      <textarea name="${name}" rows="9" wrap="off" spellcheck="false" autocapitalize="off">\n${text}</textarea>
    </label>
    ${faults.slice(0, MOST_FAULTS).map(faultBox)}
    ${faults.length > MOST_FAULTS && markup`<p>… and ${faults.length - MOST_FAULTS} more.</p>`}`;
}

/** They are buttons, so that the choices in the form go with them. */
function examples({ registry, source }: Form): Content {
  return registry.all("language").map(({ name, examples }) =>
    // deno-fmt-ignore
    examples && markup`<div class="examples" role="group" aria-label="${name}"><span>${name}</span><div>${
      Object.entries(examples).map(([program, { summary }]) => markup`
        <button name="program" value="${program}" title="${summary}"
          ${program === source?.name && markup`aria-current="true"`}>${program}</button>`)
    }</div></div>`
  );
}

function formatField({ registry, source, state }: Form): Html {
  const formats = new Set(registry.all("language").flatMap(({ formats = [] }) => formats));
  const current = source?.format ?? state.format;
  // deno-fmt-ignore
  return markup`<label class="option"><span>format</span>
    <select name="format">${[...formats].map((format) => option(format, `.${format}`, current))}</select>
  </label>`;
}

function startField({ registry, source }: Form): Content {
  // deno-fmt-ignore
  return source && takesStart(source.format, registry) && markup`<label class="option"><span>--start</span>
    <input name="start" value="${source.start}" placeholder="default" autocapitalize="off">
    <small>The state to start in.</small>
  </label>`;
}

function interpreterBox(form: Form, faults: readonly Fault[]): Content {
  const { state, file } = form, settings = new Map(state.settings);
  const edited = settings.get("L-int")?.split(",").includes(EDITED);
  const L = form.L ?? settings.get("L");
  const text = edited ? state.interpreter : form.editable;
  if (text === undefined) return undefined;
  const label = markup`<b>int</b> change a line, or paste your own`;
  // deno-fmt-ignore
  return markup`<details id="editor" ${edited && "open"}>
    <summary>Edit the interpreter</summary>
    ${editor("interpreter", label, text, faults, file?.name)}
    ${hidden("L", L)}
  </details>`;
}

/** `configs` are the server's own. */
export function controls(
  form: Form,
  configs: readonly Config[],
  faults: readonly Fault[] = [],
): Html {
  const { state, registry, source, file, L } = form;
  const defaults = firstCombination(form.defaults ?? configs, registry, L);
  // A choice of R changes what the other slots hold by default.
  const R = state.settings.filter(([key]) => key === "R");
  const underR = firstCombination(configure(form.defaults ?? configs, R, registry), registry, L);
  // Until p has been read, nobody knows what the slots on its side will hold.
  const usual = (slot: Slot): Resolved | undefined =>
    slot === "R" ? defaults : L || slot.startsWith("R") ? underR ?? defaults : undefined;
  const ofInterpreter = faults.filter(({ at }) => file && at?.source.name === file.name);
  const others = faults.filter((fault) => !ofInterpreter.includes(fault));
  const box = interpreterBox(form, ofInterpreter);
  const label = markup`<b>p</b> edit the machine, or paste one`;
  // Without a result there is no stepper to hold its input.
  const input = faults.length > 0 && state.input &&
    [state.input.map((text) => hidden("input", text)), inputMarks(state.input, source?.text)];
  // Enter presses a form's first button, which must not be an example's.
  // deno-fmt-ignore
  return markup`<aside id="controls" tabindex="-1"><form id="setup" method="post" action="/">
    <button hidden></button>
    <div class="fields">
      <h2>Change it</h2>
      ${examples(form)}
      ${editor("machine", label, source?.text ?? state.machine, others, source?.name)}
      ${formatField(form)}
      ${startField(form)}
      ${slots.map((slot) => slotFields(slot, form, usual(slot), slot === "L-int" && box))}
      ${input}
    </div>
    <div class="submit"><button class="primary">Run the experiment</button></div>
  </form></aside>`;
}
