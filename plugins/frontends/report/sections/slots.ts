/** The fields for the six slots. They come from the plugins' schemas. */
import {
  type OptionSchema,
  optionSchemas,
  type Plugin,
  pluginIn,
  pluginsFor,
  type Resolved,
  type Slot,
} from "../../../kit/mod.ts";
import { type Content, type Html, markup } from "../../shared/html.ts";
import type { Form } from "./controls.ts";
import { EDITED } from "../state.ts";

const ROLES: Readonly<Record<Slot, string>> = {
  "L": "the language of p, which its text decides",
  "L-int": "the interpreter of L, written in R",
  "L-inv": "the inverter of L",
  "R": "the interpreter's language",
  "R-inv": "the inverter of R",
  "R-spec": "the specializer of R",
};

export function option(value: string, label: string, current?: string): Html {
  return markup`<option value="${value}" ${value === current && "selected"}>${label}</option>`;
}

/** An empty value leaves the choice to the configuration. A list of values makes a matrix. */
function select(
  name: string,
  choices: readonly string[],
  current: string,
  usual: unknown,
  more: readonly string[] = [],
): Html {
  const all = choices.length > 1 ? [choices.join(",")] : [];
  const label = (value: string): string =>
    value === ""
      ? `default${usual === undefined ? "" : `: ${usual}`}`
      : value === all[0]
      ? "each in turn"
      : value;
  const values = [...new Set(["", ...choices, ...all, ...more, current])];
  return markup`<select name="${name}">${values.map((v) => option(v, label(v), current))}</select>`;
}

function optionField(key: string, schema: OptionSchema, current: string, usual: unknown): Html {
  const choices = schema.enum?.map(String) ??
    (schema.type === "boolean" ? ["false", "true"] : undefined);
  return choices
    ? select(key, choices, current, usual)
    : markup`<input name="${key}" value="${current}" placeholder="${`${usual ?? ""}`}">`;
}

/** What may fill a slot, by the name that the menu gives it. */
function offered(slot: Slot, { registry, L }: Form): Map<string, Plugin> {
  const plugins = new Map(
    pluginsFor(registry, slot).flatMap(({ name }) => {
      const plugin = pluginIn(slot, name, { L }, registry);
      return plugin ? [[name, plugin] as const] : [];
    }),
  );
  const loader = slot === "L-int" &&
    registry.all("loader").find(({ interprets }) => interprets && interprets === (L ?? interprets));
  return loader ? plugins.set(EDITED, loader) : plugins;
}

/** A slot's menu and all its options. The script offers those of the plugins that are chosen. */
export function slotFields(slot: Slot, form: Form, defaults?: Resolved, box?: Content): Html {
  const settings = new Map(form.state.settings), plugins = offered(slot, form);
  const chosen = settings.get(slot) ?? "", usual = defaults?.[slot].use;
  const head = markup`<span><b>${slot}</b> ${ROLES[slot]}</span>`;
  if (slot === "L") return markup`<div class="slot">${head}<output>${form.L ?? "?"}</output></div>`;

  const all = [...plugins].flatMap(([owner, plugin]) =>
    Object.entries(optionSchemas(plugin, form.registry))
      .map(([name, schema]) => ({ owner, name, schema }))
  );
  const options = [...Map.groupBy(all, ({ name }) => name)].map(([name, uses]) => {
    const key = `${slot}.${name}`, [{ schema }] = uses;
    const owners = uses.flatMap(({ owner }) =>
      owner === (usual ?? owner) && owner !== EDITED ? [owner, ""] : owner
    );
    const inherited = defaults?.[slot][name] ?? schema.default;
    // deno-fmt-ignore
    return markup`<label class="option" data-owners="${JSON.stringify(owners)}">
      <span>${name}</span>${optionField(key, schema, settings.get(key) ?? "", inherited)}
      <small>${schema.description}</small>
    </label>`;
  });
  const names = [...plugins.keys()].filter((name) => name !== EDITED);
  const menu = names.length === 1 && !box && (chosen || usual) === names[0]
    ? markup`<output>${names[0]}</output>`
    : select(slot, names, chosen, usual, box ? [EDITED] : []);
  return markup`<div class="slot"><label>${head}${menu}</label>${options}${box}</div>`;
}
