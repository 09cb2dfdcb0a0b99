/** Large machines as whole processes, beside the yardstick: PEARL's time for the chain of 2. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { chain, ordinary } from "./inputs.ts";
import { duration, figure, heading, peakOf, row, scratch, timeVolte } from "./measure.ts";
import { asSpec, INTERPRETER, yardstick } from "./peers.ts";

export async function large(): Promise<void> {
  const unit = await yardstick();
  heading("Large machines", "Work", "Process", "Yardsticks", "Peak memory");
  const measure = async (work: string, ...args: string[]): Promise<void> => {
    const ms = await timeVolte(...args);
    const ratio = Number.isNaN(unit) ? "skipped" : figure(ms / unit);
    row(work, duration(ms), ratio, `${figure(peakOf(...args))} MB`);
  };
  for (const n of [256, 2048]) {
    const store = scratch("chain.spec", await asSpec(chain(n)));
    await measure(
      `\`specialize\`, chain of ${n.toLocaleString("en")}`,
      "specialize",
      INTERPRETER.name,
      store,
    );
  }
  const universal = join(Deno.env.get("PEARL_FORK_DIR") ?? "", "progs/RTM/ARL-URTM.spec");
  if (existsSync(universal)) {
    await measure("`experiment`, the fork's universal machine", "experiment", universal);
  }
  const machine = scratch("chain.rtm", chain(6250));
  await measure("`experiment`, chain of 6,250", "experiment", machine);
  await measure("`report`, chain of 6,250", "report", machine);
  const embedded = scratch("ordinary.tm", ordinary(2500, "tm"));
  await measure("`experiment`, embedding of 5,000 ordinary rules", "experiment", embedded);
}
