import { type Slot, SLOTS, slots } from "../../../core/config/slots.ts";
import type { OptionSchema, Plugin, Registry } from "../../../core/registry.ts";

export const NAMES = { type: "array", items: { type: "string" } } as const;

/** The plugins that can take part in an experiment through this slot. */
export function occupants(registry: Registry, slot: Slot): Plugin[] {
  const side = slot.startsWith("L") ? "interprets" : "language";
  const languages = new Set(registry.all("interpreter").map((plugin) => plugin[side]));
  return registry.all(SLOTS[slot]).filter((plugin) =>
    plugin.kind === "interpreter" || languages.has(plugin.language ?? plugin.name)
  );
}

/** A plugin's options, with the choices filled in for those that name another plugin. */
export function optionSchemas(plugin: Plugin, registry: Registry): Record<string, OptionSchema> {
  return Object.fromEntries(
    Object.entries(plugin.options?.properties ?? {}).map(([name, { plugin: kind, ...schema }]) => [
      name,
      kind ? { ...schema, enum: registry.all(kind).map((choice) => choice.name) } : schema,
    ]),
  );
}

function oneOrMany(schema: object): object {
  return { anyOf: [schema, { type: "array", minItems: 1, items: schema }] };
}

/** The JSON Schema of configuration files, for completion in editors. */
export function configSchema(registry: Registry): object {
  const slotSchema = (slot: Slot): object => {
    const plugins = occupants(registry, slot);
    const name = { anyOf: plugins.map((p) => ({ const: p.name, description: p.summary })) };
    const options = Map.groupBy(
      plugins.flatMap((plugin) => Object.entries(optionSchemas(plugin, registry))),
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
