import {
  type Kind,
  optionSchemas,
  type Plugin,
  pluginsFor,
  type Registry,
  type Slot,
  SLOTS,
  slots,
  sourceOf,
  VolteError,
} from "../../../kit/mod.ts";
import { loweredUnless } from "../../shared/lowering.ts";
import { extensionOf, formatOf, readProgram } from "../../shared/programs.ts";
import { configSchema } from "../../shared/schema.ts";
import type { Definition } from "../command.ts";
import type { Session } from "../session.ts";
import { table } from "../terminal.ts";

function slotOf(kind: Kind): Slot | undefined {
  return slots.find((slot) => SLOTS[slot] === kind);
}

function rowsOf(plugin: Plugin, registry: Registry): string[][] {
  const subject = plugin.interprets
    ? `${plugin.interprets} in ${plugin.language}`
    : plugin.into
    ? `${plugin.language} into ${plugin.into}`
    : plugin.language;
  const formats = plugin.formats?.map((format) => `.${format}`).join(" ");
  return [
    [
      `  ${plugin.loads ? `${slotOf(plugin.loads)}=FILE.${plugin.formats?.[0]}` : plugin.name}`,
      `${plugin.summary} (${subject ?? formats ?? "no files"})`,
    ],
    ...Object.entries(optionSchemas(plugin, registry)).map(([name, schema]) => [
      `    .${name}=${schema.default ?? ""}`,
      `${schema.description ?? ""}${schema.enum ? ` One of ${schema.enum.join(", ")}.` : ""}`
        .trim(),
    ]),
  ];
}

async function printSource({ registry, output, limits }: Session, name: string): Promise<void> {
  const offered = registry.all().filter(({ source }) => source);
  const source = await sourceOf(offered.find((plugin) => plugin.name === name));
  if (!source) {
    throw new VolteError({
      message: `there is no source of ${JSON.stringify(name)} to print`,
      hint: `Choose from ${[...new Set(offered.map(({ name }) => name))].join(", ")}.`,
    });
  }
  const written = await readProgram(source, registry), own = formatOf(source.name);
  const { language, languageName, program } = await loweredUnless(false, written, registry, limits);
  const format = output.choose([...new Set([own, extensionOf(languageName, registry)])], registry);
  output.emit(() => format === own ? source.text : language.print(program));
}

export const plugins: Definition<{ schema?: boolean; source?: string }> = {
  operands: "",
  summary: "list what each slot can hold, and the built-in programs",
  examples: [
    "plugins",
    "plugins --schema -o volte.schema.json",
    "plugins --source rtm-interpreter -o mine.rl",
  ],
  flags: {
    schema: { help: "print the JSON Schema of configuration files" },
    source: { value: "NAME", help: "print a built-in interpreter, to copy and change" },
  },
  writes: "program",
  run(session, _, { schema, source }) {
    const { registry } = session, { paint } = session.output;
    if (source !== undefined) return printSource(session, source);
    session.output.choose(["text"], registry);
    if (schema) {
      return session.output.emit(
        () => `${JSON.stringify(configSchema(registry), null, 2)}\n`,
        () => configSchema(registry),
      );
    }
    const groups: [string, Plugin[]][] = slots.map((slot) => [slot, pluginsFor(registry, slot)]);
    const placed = new Set(groups.flatMap(([, members]) => members));
    groups.push(
      ["files", registry.all("loader")],
      ["analyses", registry.all("analysis")],
      ["optimizers", registry.all("optimizer")],
      ["provers", registry.all("prover")],
      ["translators", registry.all("translator")],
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
    session.output.emit(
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
