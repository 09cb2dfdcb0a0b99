/** The form that edits the machine and the six slots. Its fields come from the plugins' schemas. */
import {
  combinations,
  type Config,
  type Fault,
  formatFault,
  locate,
  occupants,
  type OptionSchema,
  optionSchemas,
  type Registry,
  type Resolved,
  type Slot,
  SLOTS,
  slots,
  VolteError,
} from "../../core/mod.ts";
import { type Content, type Html, markup } from "./html.ts";
import { addressOf, type ProgramText, type State } from "./state.ts";

const ROLES: Readonly<Record<Slot, string>> = {
  "L": "the machine's language",
  "L-int": "the interpreter of L, written in R",
  "L-inv": "the inverter of L",
  "R": "the interpreter's language",
  "R-inv": "the inverter of R",
  "R-spec": "the specializer of R",
};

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
  return markup`<select name="${name}">${
    values.map((v) =>
      markup`<option value="${v}"${v === current && markup` selected`}>${label(v)}</option>`
    )
  }</select>`;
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
  return markup`<label class="option" title="${schema.description}"><span>${
    name.split(".")[1]
  }</span>${field}</label>`;
}

/** What each slot holds where the reader chooses nothing, if the configuration has any answer. */
function defaultsOf(
  configs: readonly Config[],
  registry: Registry,
  language?: string,
): Resolved | undefined {
  try {
    return combinations(configs, registry, language)[0];
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
  }
}

function faultAt(fault: Fault, source?: ProgramText): Html {
  const own = fault.at && fault.at.source.name === source?.name;
  const { line = 0, column = 0 } = own ? locate(fault.at) : {};
  return markup`<div class="fault" role="alert">${
    own &&
    markup`<button type="button" data-line="${line}" data-column="${column}">Line ${line}</button>`
  }<pre>${formatFault(fault)}</pre></div>`;
}

function faultList(faults: readonly Fault[], source?: ProgramText): Content {
  return [
    faults.slice(0, 10).map((fault) => faultAt(fault, source)),
    faults.length > 10 && markup`<p>… and ${faults.length - 10} more.</p>`,
  ];
}

/** `configs` are the server's own; `config` is the first that the page was made with, if it could be. */
export function controls(
  registry: Registry,
  configs: readonly Config[],
  state: State,
  { source, config, faults = [] }: {
    source?: ProgramText;
    config?: Resolved;
    faults?: readonly Fault[];
  },
): Html {
  const settings = new Map(state.settings), defaults = defaultsOf(configs, registry, config?.L.use);
  const fieldsets = slots.map((slot) => {
    const chosen = settings.get(slot) ?? "", plugins = occupants(registry, slot);
    const names = chosen ? chosen.split(",") : [(config ?? defaults)?.[slot].use];
    const options = new Map(
      registry.all(SLOTS[slot]).filter(({ name }) => names.includes(name)).flatMap((plugin) =>
        Object.entries(optionSchemas(plugin, registry))
      ),
    );
    // The options of a language only shape the machines that sweeps make.
    const fields = SLOTS[slot] === "language"
      ? []
      : [...options].map(([option, schema]) =>
        optionField(
          `${slot}.${option}`,
          schema,
          settings.get(`${slot}.${option}`) ?? "",
          defaults?.[slot][option] ?? schema.default,
        )
      );
    return markup`<div class="slot"><label title="${ROLES[slot]}"><b>${slot}</b>${
      select(
        slot,
        plugins.map(({ name }) => name),
        chosen,
        `default: ${defaults?.[slot].use ?? "any that fits"}`,
      )
    }</label>${fields}</div>`;
  });
  const languages = registry.all("language"), sides = occupants(registry, "R");
  const formats = languages.filter((plugin) => !sides.includes(plugin)).flatMap((
    { formats = [], name },
  ) => formats.map((format) => [format, name]));
  const examples = languages.flatMap(({ name: language, examples = {} }) =>
    Object.entries(examples).map(([program, { summary }]) => {
      // Another language's plugins would not fit.
      const fitting = state.settings.filter(([key]) =>
        language === config?.L.use || key.startsWith("R")
      );
      return markup`<a href="${addressOf({ program, settings: fitting })}" title="${summary}"${
        program === source?.name && markup` aria-current="page"`
      }>${program}</a>`;
    })
  );
  // Without a result there is no stepper to hold its input.
  const kept = !config &&
    state.input?.map((text) => markup`<input type="hidden" name="input" value="${text}">`);
  return markup`<aside id="controls"><form id="setup" method="post" action="/">
<h2>Change it</h2><nav aria-label="Built-in machines">${examples}</nav>
<label><span><b>p</b> edit the machine, or paste one</span><textarea name="machine" rows="9" wrap="off" spellcheck="false" autocapitalize="off">
${source?.text ?? state.machine}</textarea></label>
${faultList(faults, source)}${kept}
${
    faults.some(({ at }) => at) && markup`<p class="aside">The text was read in this format:</p>`
  }<label class="option"><span>format</span><select name="format">${
    formats.map(([format, name]) =>
      markup`<option value="${format}"${
        format === (source?.format ?? state.format) && markup` selected`
      }>.${format} (${name})</option>`
    )
  }</select></label>
${fieldsets}<div class="submit"><button class="primary">Run the experiment</button></div></form></aside>`;
}
