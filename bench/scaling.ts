/** Every feature through each interface that has it, on a small input and on one ten times as large. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { load } from "../mod.ts";
import { FEATURES, type Input } from "./features.ts";
import { chain, fan, line, ordinary, storeOf } from "./inputs.ts";
import {
  duration,
  figure,
  heading,
  peakOf,
  ROOT,
  row,
  SCRATCH,
  scratch,
  time,
  timeVolte,
  withServer,
} from "./measure.ts";
import { type Workload, WORKLOADS } from "./workloads.ts";

/** Only the rows whose input and feature match are measured. */
const WANTED = new RegExp(Deno.env.get("VOLTE_ROWS") ?? "");

function growth([small, large]: readonly number[], show: (n: number) => string = duration): string {
  return small === undefined ? "" : `${show(small)} → ${show(large)} (${figure(large / small)}×)`;
}

/** The input of this size, which is also written to the files that commands name. */
async function inputOf({ format, text, stores }: Workload, size: number): Promise<Input> {
  const source = { name: `p.${format}`, text: text(size) };
  const [input, fixed] = stores?.(size) ?? ["", ""];
  scratch(source.name, source.text);
  scratch("input.spec", input);
  scratch("fixed.spec", fixed);
  return {
    size,
    source,
    subject: await load(source),
    input: storeOf(input),
    fixed: storeOf(fixed),
  };
}

async function measure(workload: Workload, feature: keyof typeof FEATURES): Promise<void> {
  const [call, command] = FEATURES[feature];
  const calls: number[] = [], commands: number[] = [], peaks: number[] = [];
  for (const size of [workload.size / 10, workload.size]) {
    const input = await inputOf(workload, size);
    if (call) calls.push(await time(() => call(input)));
    if (!command) continue;
    const args = command.replaceAll("FILE", input.source.name).replace("COUNT", `${size}`)
      .replace("CHECKED", `${size / 20}`).trim().split(" ");
    commands.push(await timeVolte(...args));
    peaks.push(peakOf(...args));
  }
  const megabytes = (mb: number): string => `${figure(mb)} MB`;
  row(workload.name, feature, growth(calls), growth(commands), growth(peaks, megabytes));
}

async function servedPages(page: (form: Record<string, string>) => Promise<void>): Promise<void> {
  const machines: [string, string, (n: number) => string, number][] = [
    ["chain of 100", "rtm", chain, 100],
    ["one state, 500 symbols", "rtm", fan, 500],
    ["1,000 states in a line", "rtm", line, 1000],
    ["an ordinary machine of 200 rules", "tm", (n) => ordinary(n, "tm"), 100],
  ];
  for (const [name, format, text, size] of machines) {
    if (!WANTED.test(`${name} serve`)) continue;
    const few = await time(() => page({ format, machine: text(size / 10) }));
    row(
      name,
      "serve",
      "",
      growth([few, await time(() => page({ format, machine: text(size) }))]),
      "",
    );
  }
}

export async function scaling(): Promise<void> {
  const columns = ["Input", "Feature", "Library", "Command line", "Its peak memory"];
  heading("From a tenth of the input to all of it", ...columns);
  cpSync(join(ROOT, "examples/starter"), join(SCRATCH, "starter"), { recursive: true });
  for (const workload of WORKLOADS) {
    for (const feature of workload.features) {
      if (WANTED.test(`${workload.name} ${feature}`)) await measure(workload, feature);
    }
  }
  await withServer(servedPages);
}
