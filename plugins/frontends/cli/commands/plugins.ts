import {
  configSchema,
  occupants,
  optionSchemas,
  type Plugin,
  type Registry,
  slots,
} from "../../../../core/mod.ts";
import type { Definition } from "../command.ts";
import { table } from "../terminal.ts";

function rowsOf(plugin: Plugin, registry: Registry): string[][] {
  const subject = plugin.interprets
    ? `${plugin.interprets} in ${plugin.language}`
    : plugin.language;
  const formats = plugin.formats?.map((format) => `.${format}`).join(" ");
  return [
    [`  ${plugin.name}`, `${plugin.summary} (${subject ?? formats ?? "no files"})`],
    ...Object.entries(optionSchemas(plugin, registry)).map(([name, schema]) => [
      `    .${name}=${schema.default ?? ""}`,
      `${schema.description ?? ""}${schema.enum ? ` One of ${schema.enum.join(", ")}.` : ""}`
        .trim(),
    ]),
  ];
}

export const plugins: Definition<{ schema?: boolean }> = {
  operands: "",
  summary: "list what each slot can hold, and the built-in programs",
  examples: ["plugins", "plugins --schema -o volte.schema.json"],
  flags: {
    schema: { help: "print the JSON Schema of configuration files" },
  },
  run(session, _, { schema }) {
    const { registry, paint } = session;
    if (schema) {
      return session.emit(
        () => `${JSON.stringify(configSchema(registry), null, 2)}\n`,
        () => configSchema(registry),
      );
    }
    const groups: [string, Plugin[]][] = slots.map((slot) => [slot, occupants(registry, slot)]);
    const placed = new Set(groups.flatMap(([, members]) => members));
    groups.push(
      ["analyses", registry.all("analysis")],
      ["optimizers", registry.all("optimizer")],
      ["other languages", registry.all("language").filter((plugin) => !placed.has(plugin))],
    );
    const programs = registry.all("language").flatMap(({ name: language, examples = {} }) =>
      Object.entries(examples).map(([name, { summary }]) => ({ name, language, summary }))
    );
    const rows = [
      ...groups.flatMap((
        [title, members],
      ) => [[title, ""], ...members.flatMap((plugin) => rowsOf(plugin, registry))]),
      ["programs", ""],
      ...programs.map(({ name, language, summary }) => [`  ${name}`, `${summary} (${language})`]),
    ];
    const describe = (plugin: Plugin): object => {
      const { name, summary, language, interprets, formats } = plugin;
      return {
        name,
        summary,
        language,
        interprets,
        formats,
        options: optionSchemas(plugin, registry),
      };
    };
    session.emit(
      () =>
        table(rows, {
          dress: (text, _, column) => column === 0 && text[0] !== " " ? paint("bold", text) : text,
        }),
      () => ({
        ...Object.fromEntries(groups.map(([title, members]) => [title, members.map(describe)])),
        programs,
      }),
    );
  },
};
