/** The self-interpreter's experiment, and the optimizer on what it must not be slow on. */
import { experiment, load, optimize, type Source } from "../mod.ts";
import { chain, diamonds } from "./inputs.ts";
import { duration, figure, heading, row, scratch, time, timeVolte } from "./measure.ts";
import { asSpec, INTERPRETER, PEARL, timePeer } from "./peers.ts";

/** 50 assertions of so many terms each. */
function assertions(terms: number): Source {
  const one = (a: number): string =>
    `assert(${Array.from({ length: terms }, (_, i) => `x > '${a + i}`).join(" && ")}) x += y`;
  const steps = Array.from({ length: 50 }, (_, a) => one(a)).join("\n");
  return { name: "assertions.rl", text: `(x y) -> (x y) s: entry ${steps} exit` };
}

function compare(work: string, ours: number, against: string, theirs: number): void {
  if (Number.isNaN(theirs)) return row(work, duration(ours), `${against}: skipped`, "");
  row(work, duration(ours), `${against}: ${duration(theirs)}`, `${figure(ours / theirs)}×`);
}

export async function self(): Promise<void> {
  heading("The self-interpreter", "Work", "Volte", "Against", "Ratio");
  const machine = scratch("chain.spec", await asSpec(chain(2)));
  const yardstick = await timePeer(PEARL, "spec", INTERPRETER.name, "out.rl", machine);
  const sample = scratch("sample.spec", `${await asSpec(chain(1))}S_right = '(1 1 0)\n`);
  for (const optimizing of [false, true]) {
    const set = ["--set", `R-spec.optimize=${optimizing}`], how = optimizing ? ", optimized" : "";
    compare(
      `\`experiment\` on the machines' interpreter${how}, process`,
      await timeVolte("experiment", INTERPRETER.name, "--input", sample, ...set),
      "PEARL, chain of 2",
      yardstick,
    );
    const onDiamonds = (n: number): Promise<number> =>
      time(() =>
        experiment({ name: "p.rl", text: diamonds(n) }, { "R-spec": { optimize: optimizing } })
      );
    const few = await onDiamonds(80);
    compare(`\`experiment\` on 2,401 blocks${how}`, await onDiamonds(800), "241 blocks", few);
  }
  const [short, long] = await Promise.all([90, 900].map((terms) => load(assertions(terms))));
  compare(
    "`optimize` on 50 assertions of 900 terms",
    await time(() => optimize(long)),
    "90 terms",
    await time(() => optimize(short)),
  );
}
