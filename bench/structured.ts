/** Structured ARL: lowering, deep recursion, and its interpreter of Turing machines. */
import { defaultLimits, experiment, type Source } from "../mod.ts";
import { lower, parse, sarl } from "../plugins/arl/structured/mod.ts";
import { chain } from "./inputs.ts";
import { compare, figure, heading, time } from "./measure.ts";

function procedures(count: number, body: (i: number) => string): Source {
  const all = Array.from({ length: count }, (_, i) => `procedure p${i}(a) ${body(i)}`);
  return { name: "p.sarl", text: `(x) -> (x) procedure main() call p0(x)\n${all.join("\n")}` };
}

const PROGRAMS: Readonly<Record<string, (count: number) => Source>> = {
  "that each call the next twice": (count) =>
    procedures(count, (i) => i + 1 < count ? `call p${i + 1}(a) call p${i + 1}(a)` : "a += '1"),
  "in one recursion, with `match`": (count) =>
    procedures(count, (i) => `match a case 'nil case (h . t) call p${(i + 1) % count}(t) end`),
};

const SUM = `(n sum) -> (n sum) procedure main() call add(n)
  procedure add(k) if k > '0 then sum += k call add(k - '1) fi k > '0`;

export async function structured(): Promise<void> {
  heading("Structured ARL", "Work", "Volte", "Against", "Ratio");
  const tenfold = async (
    what: (size: string) => string,
    size: number,
    work: (size: number) => () => unknown,
  ): Promise<number> => {
    const small = await time(work(size / 10)), large = await time(work(size));
    compare(what(figure(size)), large, "a tenth", small);
    return large;
  };
  for (const [which, make] of Object.entries(PROGRAMS)) {
    await tenfold((n) => `Read and lower ${n} procedures ${which}`, 10_000, (count) => {
      const source = make(count);
      return () => lower(parse(source, defaultLimits));
    });
  }
  const sum = parse({ name: "sum.sarl", text: SUM }, defaultLimits);
  await tenfold(
    (n) => `Run a recursion ${n} calls deep`,
    1e6,
    (n) => () => sarl.run(sum, new Map([["n", n], ["sum", 0]]), defaultLimits),
  );
  const experimentBy = (interpreter: string) => (n: number) => {
    const source = { name: "chain.rtm", text: chain(n) };
    return () => experiment(source, { "L-int": interpreter });
  };
  const what = (n: string): string => `\`experiment\` on a chain of ${n}, structured interpreter`;
  const own = await tenfold(what, 1000, experimentBy("rtm-structured-interpreter"));
  compare(what("1,000"), own, "the default", await time(experimentBy("rtm-interpreter")(1000)));
}
