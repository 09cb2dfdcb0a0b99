import {
  HELPERS,
  NAMES,
  optionSchemas,
  pluginsFor,
  type Registry,
  type Slot,
  SLOTS,
  slots,
} from "../../kit/mod.ts";
import { loadedFormats } from "./slot_files.ts";

function oneOrMany(schema: object): object {
  return { anyOf: [schema, { type: "array", minItems: 1, items: schema }] };
}

/** The JSON Schema of configuration files, for completion in editors. */
export function configSchema(registry: Registry): object {
  const slotSchema = (slot: Slot): object => {
    const plugins = pluginsFor(registry, slot);
    const loaders = registry.all("loader").filter(({ loads }) => loads === SLOTS[slot]);
    const files = [...new Set(loaders.flatMap((loader) => loadedFormats(loader, registry)))]
      .map((format) => ({ type: "string", pattern: `\\.${format}$`, description: "A file." }));
    const name = {
      anyOf: [...plugins.map((p) => ({ const: p.name, description: p.summary })), ...files],
    };
    const options = Map.groupBy(
      [...plugins, ...loaders].flatMap((plugin) => Object.entries(optionSchemas(plugin, registry))),
      ([option]) => option,
    );
    const properties = Object.fromEntries([
      ["use", oneOrMany(name)],
      ...[...options].map(([option, all]) => [option, oneOrMany({ anyOf: all.map((o) => o[1]) })]),
    ]);
    return oneOrMany({
      anyOf: [name, { type: "object", properties, additionalProperties: false }],
    });
  };
  const config = {
    type: "object",
    properties: {
      $schema: { type: "string" },
      ...Object.fromEntries(slots.map((slot) => [slot, slotSchema(slot)])),
      ...Object.fromEntries(HELPERS.map((kind) => [kind, {
        enum: registry.all(kind).map(({ name }) => name),
        description: `The ${kind} to use, in place of the one that was loaded last.`,
      }])),
      programs: { ...NAMES, description: "Files or built-in names." },
      plugins: { ...NAMES, description: "Modules to load. They run with Volte's permissions." },
    },
    additionalProperties: false,
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "Volte configuration",
    definitions: { config },
    ...oneOrMany({ $ref: "#/definitions/config" }),
  };
}
