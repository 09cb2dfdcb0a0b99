import {
  checkedResidual,
  costOf,
  equal,
  gives,
  type Options,
  printStore,
  type Residual,
  runResidual,
  sizeOf,
  type Store,
  VolteError,
} from "../../../kit/mod.ts";
import type { Cell, Table } from "../../shared/tables.ts";
import { slotFor } from "../../shared/transform.ts";
import type { Definition } from "../command.ts";
import { formatFlag } from "../flags.ts";
import type { Session } from "../session.ts";
import { showTable, tell } from "../terminal.ts";
import {
  DIVISION_FLAGS,
  type DivisionFlags,
  readStaticInput,
  type StaticInput,
} from "./static_input.ts";

async function residualOf(
  session: Session,
  { subject, store, given, dynamic }: StaticInput,
  options: Options,
): Promise<Residual> {
  const [specializer, name] = await slotFor(
    "R-spec",
    subject,
    session.configs,
    session.registry,
    options,
  );
  return checkedResidual(
    subject.language,
    specializer.generate(subject.program, given, dynamic)(store, session.limits),
    name,
  );
}

/** Runs the source, and its residual under each analysis with and without the optimizer. */
async function measure(session: Session, job: StaticInput, input: Store): Promise<number> {
  const { subject: { language, program, languageName }, store } = job, { output } = session;
  output.choose(["text", "csv", "latex"], session.registry);
  for (const [name, value] of input) {
    if (!store.has(name) || equal(store.get(name)!, value)) continue;
    throw new VolteError({
      message: `${name} has another value in the static store`,
      variable: name,
    });
  }
  const source = language.run(program, new Map([...store, ...input]), session.limits);
  if (source.fault) {
    tell([source.fault], "error");
    return source.outcome === "limit" ? 3 : 1;
  }
  const dynamicInput = new Map([...input].filter(([name]) => !store.has(name)));
  const rows = [{ name: "source", blocks: sizeOf(language, program), run: source }];
  for (
    const { name: bta } of session.registry.all("analysis").filter((plugin) =>
      plugin.language === languageName
    )
  ) {
    for (const optimize of [false, true]) {
      const residual = await residualOf(session, job, { bta, optimize });
      const run = runResidual(language, residual, dynamicInput, session.limits);
      rows.push({
        name: optimize ? `${bta}, optimized` : bta,
        blocks: sizeOf(language, residual.program),
        run,
      });
    }
  }
  const measurements = rows.map(({ name, blocks, run }) => ({
    name,
    blocks,
    steps: run.steps,
    jumps: run.jumps,
    cost: costOf(run),
    speedUp: Math.max(costOf(source), 1) / Math.max(costOf(run), 1),
    agrees: gives(run, source.output),
  }));
  const table = (speedUp: (ratio: number) => Cell): Table => ({
    columns: ["program", "blocks", "steps", "jumps", "cost", "speed-up", "output"],
    rows: measurements.map((m) => [
      m.name,
      m.blocks,
      m.steps,
      m.jumps,
      m.cost,
      speedUp(m.speedUp),
      m.agrees ? "same" : { text: "wrong", tone: "no" },
    ]),
  });
  await output.emitTable(
    () => showTable(table((ratio) => `${ratio.toFixed(2)}×`.padStart(8)), output.paint),
    () => ({ measurements }),
    () => table((ratio) => ratio),
  );
  return measurements.every(({ agrees }) => agrees) ? 0 : 1;
}

export const specialize: Definition<
  DivisionFlags & { optimize?: boolean; measure?: string; to?: string }
> = {
  operands: "PROGRAM STORE",
  summary: "print the residual of a program for the static inputs in a store",
  examples: [
    "specialize examples/cipher.rl examples/cipher-key.spec",
    "specialize examples/cipher.rl examples/cipher-key.spec --measure examples/cipher-text.spec",
  ],
  flags: {
    ...DIVISION_FLAGS,
    optimize: { help: "optimize the residual" },
    measure: { value: "INPUT", help: "run on this store, and compare costs under each analysis" },
    to: formatFlag("with --measure: text, csv or latex", "text"),
  },
  writes: "program",
  async run(session, operands, flags) {
    const job = await readStaticInput(session, operands, flags);
    if (flags.measure !== undefined) {
      return await measure(session, job, await session.inputs.store(flags.measure));
    }
    const { language, languageName } = job.subject;
    const format = session.output.chooseForProgram(job.subject, languageName, session.registry);
    const { program, staticOutput, notes } = await residualOf(session, job, {
      ...job.options,
      ...flags.optimize && { optimize: true },
    });
    tell(notes, "note");
    const changed = new Map(
      [...staticOutput].filter(([name, value]) =>
        !job.store.has(name) || !equal(job.store.get(name)!, value)
      ),
    );
    const comment = changed.size > 0
      ? `// Static output:\n${printStore(changed).replace(/[^\n]+/g, "//   $&")}\n`
      : "";
    const text = comment + language.print(program, format);
    session.output.emit(
      () => text,
      () => ({
        text,
        staticOutput: printStore(staticOutput),
        notes: notes.map(({ message }) => message),
      }),
    );
  },
};
