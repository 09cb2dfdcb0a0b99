/** `volte prove` as a whole process, beside the yardstick: PEARL's time for the chain of 2. */
import { prove } from "../mod.ts";
import { duration, figure, heading, peakOf, row, time, timeVolte } from "./measure.ts";
import { INTERPRETER, shared, yardstick } from "./peers.ts";

export async function proofs(): Promise<void> {
  const unit = await yardstick();
  heading("Proofs", "Work", "Process", "Yardsticks", "Peak memory");
  const measure = async (work: string, ...flags: string[]): Promise<void> => {
    const ms = await timeVolte("prove", ...flags);
    const ratio = Number.isNaN(unit) ? "skipped" : figure(ms / unit);
    row(work, duration(ms), ratio, `${figure(peakOf("prove", ...flags))} MB`);
  };
  if (shared("paper/fig5.rl")) await measure("Figure 5", "--set", `L-int=${INTERPRETER.name}`);
  for (const tapes of [1, 2, 3, 4]) await measure(`tapes: ${tapes}`, "--set", `L.tapes=${tapes}`);
  await measure("counters: 2", "--set", "L=counter");
  await measure("counters: 20", "--set", "L=counter", "--width", "20");
  await measure("tapes: 3, saved", "--set", "L.tapes=3", "--out", "proof.json");
  await measure("tapes: 3, checked", "--check", "proof.json");

  heading("Verdicts through the library", "Verdict", "Time");
  for (const config of [{}, { "L-inv": { order: "keep" } }, { "R-spec": { bta: "pointwise" } }]) {
    row((await prove(config)).verdict, duration(await time(() => prove(config))));
  }
}
