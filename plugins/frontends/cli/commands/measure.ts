/** `specialize --measure`: what a program costs, and what its residuals do. */
import {
  costOf,
  equal,
  gives,
  type Options,
  optionSchemas,
  type Residual,
  runResidual,
  sizeOf,
  type Store,
  VolteError,
  withDefaults,
} from "../../../kit/mod.ts";
import type { Cell, Table } from "../../shared/tables.ts";
import { choiceFor, optimizerOf } from "../../shared/transform.ts";
import type { Session } from "../session.ts";
import { showTable, tell } from "../terminal.ts";
import { analysisOption, residualOf, type StaticInput } from "./static_input.ts";

/** The specializer under each analysis, if it has a choice of them. Names show its other settings. */
function variants({ configs, registry }: Session, { subject }: StaticInput): [string, Options][] {
  const { plugin, options } = choiceFor("R-spec", subject, configs, registry);
  const key = analysisOption(plugin), defaults = withDefaults(plugin, {});
  const settings = Object.entries(options)
    .flatMap(([name, value]) => name === key || value === defaults[name] ? [] : `${name}=${value}`);
  const named = (name: unknown): string => [name, ...settings].join(", ");
  if (!key) return [[named(plugin.name), {}]];
  return optionSchemas(plugin, registry)[key].enum!.map((name) => [named(name), { [key]: name }]);
}

/** Runs the source, and each of its residuals with and without the optimizer. */
export async function measure(session: Session, job: StaticInput, input: Store): Promise<number> {
  const { subject: { language, program, languageName }, store } = job;
  const { output, registry, limits } = session;
  output.choose(["text", "csv", "latex"], registry);
  for (const [name, value] of input) {
    if (!store.has(name) || equal(store.get(name)!, value)) continue;
    throw new VolteError({
      message: `${name} has another value in the static store`,
      variable: name,
    });
  }
  const source = language.run(program, new Map([...store, ...input]), limits);
  if (source.fault) {
    tell([source.fault], "error");
    return source.outcome === "limit" ? 3 : 1;
  }
  const dynamicInput = new Map([...input].filter(([name]) => !store.has(name)));
  const rows = [{ name: "source", blocks: sizeOf(language, program), run: source }];
  const add = (name: string, residual: Residual): void => {
    const run = runResidual(language, residual, dynamicInput, limits);
    if (run.outcome === "limit") throw new VolteError(run.fault!, "limit");
    rows.push({ name, blocks: sizeOf(language, residual.program), run });
  };
  const optimizer = await optimizerOf(languageName, registry);
  for (const [name, options] of variants(session, job)) {
    const residual = await residualOf(session, { ...job, options });
    add(name, residual);
    if (!optimizer) continue;
    add(`${name}, optimized`, {
      ...residual,
      program: optimizer.optimize(residual.program, limits),
    });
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
