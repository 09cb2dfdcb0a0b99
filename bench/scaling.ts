/** Every feature through each interface that has it, on a small input and on one ten times as large. */
import {
  defaultLimits,
  difference,
  experiment,
  generatingExtension,
  invert,
  load,
  optimize,
  parseStore,
  type Source,
  type Subject,
  sweep,
} from "../mod.ts";
import { renderReport } from "../plugins/frontends/report/mod.ts";
import { draw } from "../plugins/frontends/shared/drawing/mod.ts";
import { createRegistry } from "../plugins/mod.ts";
import { chain, diamonds, fan, line, LOOP, onesText, ordinary, variables, WIDE } from "./inputs.ts";
import {
  duration,
  figure,
  heading,
  peakOf,
  row,
  scratch,
  time,
  timeVolte,
  withServer,
} from "./measure.ts";

interface Shape {
  readonly name: string;
  readonly format: string;
  /** The large size. */
  readonly size: number;
  text(n: number): string;
  /** A whole input, and its static part. */
  stores?(n: number): [input: string, fixed: string];
}

/** A feature: its call in the library, made ready for one input, and its command. */
type Feature = [
  library: (subject: Subject, source: Source, stores: string[]) => unknown,
  command?: string,
];

const storeOf = (text: string): ReturnType<typeof parseStore> =>
  parseStore({ name: "store", text });
const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");

const specialize = (bta: string): Feature => [
  async (subject, _, [, fixed]) =>
    (await generatingExtension(subject, [...storeOf(fixed).keys()], { bta }))(storeOf(fixed)),
  `specialize FILE fixed.spec --bta ${bta}`,
];

const analyse = (bta: string): Feature => [
  async ({ program }, _, [, fixed]) =>
    (await registry.create("analysis", bta)).divide(program, [...storeOf(fixed).keys()], []),
  `annotate FILE fixed.spec --bta ${bta}`,
];

const FEATURES: Readonly<Record<string, Feature>> = {
  "parse": [(_, source) => load(source)],
  "check": [
    ({ language, program }) => language.losses?.(program) ?? language.check(program),
    "check FILE",
  ],
  "print": [({ language, program }) => language.print(program), "normalize FILE"],
  "invert": [(subject) => invert(subject), "invert FILE"],
  "compare": [
    ({ language, program }) => difference(language, program, program),
    "compare FILE FILE",
  ],
  "uniform analysis": analyse("uniform"),
  "pointwise analysis": analyse("pointwise"),
  "specialize": specialize("uniform"),
  "specialize pointwise": specialize("pointwise"),
  "optimize": [(subject) => optimize(subject), "optimize FILE"],
  "run": [
    ({ language, program }, _, [input]) => language.run(program, storeOf(input), defaultLimits),
    "run FILE input.spec",
  ],
  "compile": [({ language, program }) => language.compile!(program), "compile FILE"],
  "convert": [({ language, program }) => language.print(program, "spec"), "convert FILE --to spec"],
  "embed": [
    ({ program }) => bennett.translate(program, [], defaultLimits),
    "convert FILE --embed",
  ],
  "graph": [({ language, program }) => draw(language.diagram!(program), "dot"), "graph FILE"],
  "graph as SVG": [
    ({ language, program }) => draw(language.diagram!(program), "svg"),
    "graph FILE --to svg",
  ],
  "experiment": [(subject) => experiment(subject), "experiment FILE"],
  "report": [
    async (subject) =>
      renderReport(await experiment(subject), registry, defaultLimits, { flags: [], plugins: [] }),
    "report FILE",
  ],
};

const TRANSFORMS = ["parse", "check", "print", "invert", "compare"];
const SPECIALIZING = [
  "uniform analysis",
  "pointwise analysis",
  "specialize",
  "specialize pointwise",
  "optimize",
  "run",
];
const three = (n: number): [string, string] => [`k = '2 x = '${n} y = '0`, "k = '2"];
const turns = (n: number): [string, string] => [`n = '${n} x = '0`, `n = '${n}`];
const tape = (): [string, string] => ["S_right = '(1)", ""];

const WORK: readonly [Shape, string[]][] = [
  [{ name: "20,000 nested diamonds", format: "rl", size: 20_000, text: diamonds, stores: three }, [
    ...TRANSFORMS,
    ...SPECIALIZING,
    "compile",
    "graph",
  ]],
  [{ name: "10,000 variables", format: "rl", size: 10_000, text: variables, stores: three }, [
    "parse",
    "compare",
    ...SPECIALIZING,
  ]],
  [{
    name: "a loop unrolled 100,000 times",
    format: "rl",
    size: 1e5,
    text: () => LOOP,
    stores: turns,
  }, ["specialize", "specialize pointwise"]],
  [{ name: "10^8 turns of a loop", format: "rl", size: 1e8, text: () => LOOP, stores: turns }, [
    "run",
  ]],
  [{ name: "10^6 turns above 2^53", format: "rl", size: 1e6, text: () => WIDE, stores: turns }, [
    "run",
  ]],
  [{ name: "50,000 rules", format: "rtm", size: 6250, text: chain, stores: tape }, [
    ...TRANSFORMS,
    "run",
    "convert",
    "graph",
  ]],
  [{
    name: "inc on 10^6 ones",
    format: "rtm",
    size: 1e6,
    text: () => chain(1),
    stores: (n) => [onesText("S_right", n), ""],
  }, ["run"]],
  [{ name: "chain of 100", format: "rtm", size: 100, text: chain }, [
    "graph as SVG",
    "experiment",
    "report",
  ]],
  [{ name: "one state, 500 symbols", format: "rtm", size: 500, text: fan }, [
    "experiment",
    "report",
  ]],
  [{ name: "10,000 states in a line", format: "rtm", size: 10_000, text: line }, ["experiment"]],
  ...(["tm", "yaml", "jff"] as const).map((format): [Shape, string[]] => [
    {
      name: `20,000 rules, .${format}`,
      format,
      size: 10_000,
      text: (n) => ordinary(n, format),
      stores: () => ["tape = 'nil", ""],
    },
    ["parse", "print", "compare", "run", ...format === "tm" ? ["embed"] : []],
  ]),
];

function growth([small, large]: readonly number[], show: (n: number) => string = duration): string {
  return small === undefined ? "" : `${show(small)} → ${show(large)} (${figure(large / small)}×)`;
}

export async function scaling(): Promise<void> {
  heading(
    "From a tenth of the input to all of it",
    "Input",
    "Feature",
    "Library",
    "Command line",
    "Its peak memory",
  );
  for (const [shape, features] of WORK) {
    for (const name of features) {
      const [call, command] = FEATURES[name], figures: number[][] = [[], [], []];
      for (const n of [shape.size / 10, shape.size]) {
        const source = { name: `input.${shape.format}`, text: shape.text(n) },
          stores = shape.stores?.(n) ?? ["", ""];
        const subject = await load(source);
        figures[0].push(await time(() => call(subject, source, stores)));
        if (!command) continue;
        scratch("input.spec", stores[0]);
        scratch("fixed.spec", stores[1]);
        const args = command.replaceAll("FILE", scratch(source.name, source.text)).split(" ");
        figures[1].push(await timeVolte(...args));
        figures[2].push(peakOf(...args));
      }
      row(
        shape.name,
        name,
        growth(figures[0]),
        growth(figures[1]),
        growth(figures[2], (mb) => `${figure(mb)} MB`),
      );
    }
  }
  const sweeps: number[][] = [[], [], []];
  for (const count of [2000, 20_000]) {
    const args = [
      "sweep",
      "--states",
      "20",
      "--symbols",
      "3",
      "--random",
      `${count}`,
      "--workers",
      "1",
    ];
    sweeps[0].push(
      await time(() =>
        sweep({ states: 20, symbols: 3, random: { count, seed: 1 } }, {}, { workers: 1 })
      ),
    );
    sweeps[1].push(await timeVolte(...args));
    sweeps[2].push(peakOf(...args));
  }
  row(
    "20,000 random machines",
    "sweep",
    growth(sweeps[0]),
    growth(sweeps[1]),
    growth(sweeps[2], (mb) => `${figure(mb)} MB`),
  );

  heading("The served page", "Input", "A tenth → all");
  await withServer(async (page) => {
    const machines: [string, string, (n: number) => string, number][] = [
      ["chain of 100", "rtm", chain, 100],
      ["one state, 500 symbols", "rtm", fan, 500],
      ["1,000 states in a line", "rtm", line, 1000],
      ["an ordinary machine of 200 rules", "tm", (n) => ordinary(n, "tm"), 100],
    ];
    for (const [name, format, text, size] of machines) {
      row(
        name,
        growth([
          await time(() => page({ format, machine: text(size / 10) })),
          await time(() => page({ format, machine: text(size) })),
        ]),
      );
    }
  });
}
