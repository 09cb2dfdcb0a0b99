/** Each of PEARL's commands, as whole processes on the same files, from about where PEARL needs 0.2 s. */
import { generatingExtension, load, parseStore } from "../mod.ts";
import { chain, diamonds, LOOP, onesText } from "./inputs.ts";
import { duration, figure, heading, row, scratch, timeVolte } from "./measure.ts";
import { asSpec, FORK, INTERPRETER, PEARL, timePeer } from "./peers.ts";

export async function sideBySide(): Promise<void> {
  if (!PEARL) return console.log("\nSide by side with PEARL: skipped, since PEARL_BIN is not set.");
  heading("Side by side", "Job", "Volte", "PEARL", "Ratio", "Its fork", "Ratio");
  const job = async (name: string, ours: string[], theirs: string[]): Promise<void> => {
    const own = await timeVolte(...ours),
      peers = [await timePeer(PEARL, ...theirs), await timePeer(FORK, ...theirs)];
    row(
      name,
      duration(own),
      ...peers.flatMap((ms) =>
        Number.isNaN(ms) ? ["skipped", ""] : [duration(ms), `${figure(ms / own)}×`]
      ),
    );
  };
  const int = INTERPRETER.name, interpreter = await load(INTERPRETER);
  for (const n of [2, 3]) {
    const store = scratch("chain.spec", await asSpec(chain(n)));
    await job(`specialize, chain of ${n}`, ["specialize", int, store, "--bta", "pointwise"], [
      "spec",
      int,
      "out.rl",
      store,
    ]);
  }
  const loop = scratch("loop.rl", LOOP), turns = scratch("turns.spec", "n = '300");
  await job("specialize, 300 turns unrolled", ["specialize", loop, turns], [
    "spec",
    loop,
    "out.rl",
    turns,
    "-u",
  ]);
  for (const n of [300, 3000]) {
    const store = scratch("ones.spec", await asSpec(chain(1)) + onesText("S_right", n, true));
    await job(`run, inc on ${figure(n)} ones`, ["run", int, store], ["interpret", int, store]);
  }
  const many = scratch("many.spec", "n = '200000 x = '0");
  await job("run, a loop of 200,000 turns", ["run", loop, many], ["interpret", loop, many]);
  const compiler = await generatingExtension(interpreter, ["Start", "Final", "Rules"]);
  const residual = async (n: number): Promise<string> =>
    scratch(
      "residual.rl",
      interpreter.language.print(
        compiler(parseStore({ name: "chain", text: await asSpec(chain(n)) })).program,
      ),
    );
  for (const n of [32, 128]) {
    const file = await residual(n);
    for (const command of ["invert", "normalize"]) {
      await job(`${command}, ${figure(23 * n - 1)} blocks`, [command, file], [
        command,
        file,
        "out.rl",
      ]);
    }
  }
  for (const n of [16, 32, 64]) {
    await job(`optimize, ${23 * n - 1} blocks`, ["optimize", await residual(n)], [
      "optimize",
      "residual.rl",
      "out.rl",
    ]);
  }
  const deep = scratch("deep.rl", diamonds(500));
  await job("invert, 500 nested diamonds", ["invert", deep], ["invert", deep, "out.rl"]);
}
