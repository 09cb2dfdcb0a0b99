/** The self-interpreter's experiment, and the optimizer on what it must not be slow on. */
import { experiment, load, optimize, type Source } from "../mod.ts";
import { chain, diamonds } from "./inputs.ts";
import { compare, heading, scratch, time, timeVolte } from "./measure.ts";
import { asSpec, INTERPRETER, yardstick } from "./peers.ts";

/** 50 assertions of so many terms each. */
function assertions(terms: number): Source {
  const one = (a: number): string =>
    `assert(${Array.from({ length: terms }, (_, i) => `x > '${a + i}`).join(" && ")}) x += y`;
  const steps = Array.from({ length: 50 }, (_, a) => one(a)).join("\n");
  return { name: "assertions.rl", text: `(x y) -> (x y) s: entry ${steps} exit` };
}

export async function self(): Promise<void> {
  heading("The self-interpreter", "Work", "Volte", "Against", "Ratio");
  const unit = await yardstick();
  const sample = scratch("sample.spec", `${await asSpec(chain(1))}S_right = '(1 1 0)\n`);
  for (const optimizing of [false, true]) {
    const set = ["--set", `R-spec.optimize=${optimizing}`], how = optimizing ? ", optimized" : "";
    compare(
      `\`experiment\` on the machines' interpreter${how}, process`,
      await timeVolte("experiment", INTERPRETER.name, "--input", sample, ...set),
      "PEARL, chain of 2",
      unit,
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
