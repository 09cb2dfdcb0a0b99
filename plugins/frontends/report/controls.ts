/** The form that edits the machine and the six slots. Its fields come from the plugins' schemas. */
import {
  type Config,
  type Fault,
  locate,
  type OptionSchema,
  optionSchemas,
  pluginsFor,
  type Registry,
  type Resolved,
  type Slot,
  SLOTS,
  slots,
} from "../../kit/mod.ts";
import { showFault } from "../shared/faults.ts";
import { type Content, type Html, markup } from "../shared/html.ts";
import { firstCombination } from "../shared/programs.ts";
import { addressOf, type ProgramText, type State } from "./state.ts";

const ROLES: Readonly<Record<Slot, string>> = {
  "L": "the machine's language",
  "L-int": "the interpreter of L, written in R",
  "L-inv": "the inverter of L",
  "R": "the interpreter's language",
  "R-inv": "the inverter of R",
  "R-spec": "the specializer of R",
};

function option(value: string, label: string, current?: string): Html {
  return markup`<option value="${value}" ${value === current && "selected"}>${label}</option>`;
}

/** An empty value leaves the choice to the configuration. A list of values makes a matrix. */
function select(
  name: string,
  choices: readonly string[],
  current: string,
  automatic: string,
): Html {
  const all = choices.length > 1 ? [choices.join(",")] : [];
  const values = [...new Set(["", ...choices, ...all, current])];
  const label = (value: string): string =>
    value === "" ? automatic : value === all[0] ? "each in turn" : value;
  return markup`<select name="${name}">${values.map((v) => option(v, label(v), current))}</select>`;
}

function optionField(
  name: string,
  schema: OptionSchema,
  current: string,
  inherited: unknown,
): Html {
  const choices = schema.enum?.map(String) ??
    (schema.type === "boolean" ? ["false", "true"] : undefined);
  const field = choices
    ? select(name, choices, current, `default: ${inherited}`)
    : markup`<input name="${name}" value="${current}" placeholder="${`${inherited ?? ""}`}">`;
  const [, label] = name.split(".");
  return markup`<label class="option" title="${schema.description}"><span>${label}</span>${field}</label>`;
}

function faultBox(fault: Fault, source?: ProgramText): Html {
  const line = fault.at && fault.at.source.name === source?.name && locate(fault.at).line;
  // deno-fmt-ignore
  return markup`<div class="fault" role="alert">
    ${line && markup`<button type="button" data-line="${line}">Line ${line}</button>`}
    <pre>${showFault(fault)}</pre>
  </div>`;
}

/** A slot's menu, and the options of the plugins that it holds now. */
function slotFields(
  slot: Slot,
  registry: Registry,
  state: State,
  config?: Resolved,
  defaults?: Resolved,
): Html {
  const settings = new Map(state.settings), chosen = settings.get(slot) ?? "";
  const held = chosen ? chosen.split(",") : [(config ?? defaults)?.[slot].use];
  // The options of a language only shape the machines that sweeps make.
  const plugins = registry.all(SLOTS[slot]).filter(({ kind, name }) =>
    kind !== "language" && held.includes(name)
  );
  const schemas = new Map(
    plugins.flatMap((plugin) => Object.entries(optionSchemas(plugin, registry))),
  );
  const options = [...schemas].map(([name, schema]) => {
    const key = `${slot}.${name}`;
    return optionField(
      key,
      schema,
      settings.get(key) ?? "",
      defaults?.[slot][name] ?? schema.default,
    );
  });
  const names = [...new Set(pluginsFor(registry, slot).map(({ name }) => name))];
  const menu = select(slot, names, chosen, `default: ${defaults?.[slot].use ?? "any that fits"}`);
  return markup`<div class="slot"><label title="${
    ROLES[slot]
  }"><b>${slot}</b>${menu}</label>${options}</div>`;
}

function exampleLinks(registry: Registry, state: State, current?: string, L?: string): Content {
  return registry.all("language").map(({ name: language, examples = {} }) => {
    // Another language's plugins would not fit.
    const settings = state.settings.filter(([key]) => language === L || key.startsWith("R"));
    // deno-fmt-ignore
    return Object.entries(examples).map(([program, { summary }]) => markup`
      <a href="${addressOf({ program, settings })}" title="${summary}"
        ${program === current && markup`aria-current="page"`}>${program}</a>`);
  });
}

/** What the page was made from, as far as it got. */
interface Made {
  readonly source?: ProgramText;
  /** Its first combination, if there was a result. */
  readonly config?: Resolved;
  readonly faults?: readonly Fault[];
}

/** `configs` are the server's own. */
export function controls(
  registry: Registry,
  configs: readonly Config[],
  state: State,
  { source, config, faults = [] }: Made,
): Html {
  const defaults = firstCombination(configs, registry, config?.L.use);
  // A language that only interpreters are written in has no programs to try.
  const [L, R] = [pluginsFor(registry, "L"), pluginsFor(registry, "R")];
  const formats = registry.all("language").filter((plugin) =>
    L.includes(plugin) || !R.includes(plugin)
  )
    .map(({ formats = [], name }) =>
      formats.map((format) =>
        option(format, `.${format} (${name})`, source?.format ?? state.format)
      )
    );
  // Without a result there is no stepper to hold its input.
  const input = !config &&
    state.input?.map((text) => markup`<input type="hidden" name="input" value="${text}">`);
  // A browser drops the first line break in a textarea, so the text gets one to spare.
  // deno-fmt-ignore
  return markup`<aside id="controls"><form id="setup" method="post" action="/">
    <h2>Change it</h2>
    <nav aria-label="Built-in machines">${exampleLinks(registry, state, source?.name, config?.L.use)}</nav>
    <label>
      <span><b>p</b> edit the machine, or paste one</span>
      <textarea name="machine" rows="9" wrap="off" spellcheck="false"
        autocapitalize="off">\n${source?.text ?? state.machine}</textarea>
    </label>
    ${faults.slice(0, 10).map((fault) => faultBox(fault, source))}
    ${faults.length > 10 && markup`<p>… and ${faults.length - 10} more.</p>`}
    ${faults.some(({ at }) => at) && markup`<p class="aside">The text was read in this format:</p>`}
    <label class="option"><span>format</span><select name="format">${formats}</select></label>
    ${slots.map((slot) => slotFields(slot, registry, state, config, defaults))}
    ${input}
    <div class="submit"><button class="primary">Run the experiment</button></div>
  </form></aside>`;
}
