/** The specializer of Janus, on a static input and on one ten times as large. */
import { defaultLimits, experiment, generatingExtension, load } from "../mod.ts";
import { chain } from "./inputs.ts";
import { duration, figure, heading, row, time } from "./measure.ts";

const LOOP = `procedure f(int n, int x, int y)
  iterate int i = 1 to n  x += y * i  x <=> y  end`;

async function unrolling(turns: number): Promise<number> {
  const subject = await load({ name: "loop.ja", text: LOOP }, { options: { procedure: "f" } });
  const extension = await generatingExtension(subject, ["n"]);
  return time(() =>
    subject.language.print(extension(new Map([["n", turns]]), defaultLimits).program)
  );
}

function experimenting(length: number): Promise<number> {
  const source = { name: "chain.rtm", text: chain(length) };
  return time(() => experiment(source, { R: "janus" }, { check: 0 }));
}

export async function online(): Promise<void> {
  heading("Specializing Janus", "Job", "A tenth of it", "All of it", "Ratio");
  const jobs = [
    ["A loop, unrolled 50,000 times", unrolling, 50_000],
    ["The four residuals for a chain of 500", experimenting, 500],
  ] as const;
  for (const [name, timeOf, size] of jobs) {
    const small = await timeOf(size / 10), large = await timeOf(size);
    row(name, duration(small), duration(large), `${figure(large / small)}×`);
  }
}
