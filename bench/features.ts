/** Each feature as a call of the library and as a command. */
import {
  type Config,
  createRegistry,
  defaultLimits,
  difference,
  experiment,
  generatingExtension,
  invert,
  load,
  optimize,
  prove,
  type Source,
  type Store,
  type Subject,
  sweep,
} from "../mod.ts";
import { renderReport } from "../plugins/frontends/report/mod.ts";
import { draw } from "../plugins/frontends/shared/drawing/mod.ts";
import { INTERPRETER } from "./peers.ts";
import { ROOT, SCRATCH } from "./measure.ts";

/** What a feature works on. In a command, FILE is its name, COUNT its size, and CHECKED a twentieth. */
export interface Input {
  readonly size: number;
  readonly source: Source;
  readonly subject: Subject;
  /** The stores `input.spec` and `fixed.spec`: a whole input, and its static part. */
  readonly input: Store;
  readonly fixed: Store;
}

type Feature = readonly [library?: (input: Input) => unknown, command?: string];

const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");
const offline = await registry.create("specializer", "offline");

function specializing(bta: string): Feature {
  return [
    async ({ subject, fixed }) =>
      (await generatingExtension(subject, [...fixed.keys()], { bta }))(fixed),
    `specialize FILE fixed.spec --bta ${bta}`,
  ];
}

function analysing(bta: string): Feature {
  return [
    async ({ subject: { program }, fixed }) =>
      (await registry.create("analysis", bta)).divide(program, [...fixed.keys()], []),
    `annotate FILE fixed.spec --bta ${bta}`,
  ];
}

function converting(format: string): Feature {
  return [
    ({ subject: { language, program } }) => language.print(program, format),
    `convert FILE --to ${format}`,
  ];
}

function drawing(format: "dot" | "svg"): Feature {
  return [
    ({ subject: { language, program } }) => draw(language.diagram!(program), format),
    `graph FILE --to ${format}`,
  ];
}

function experimenting(config: Config, flags: string): Feature {
  return [({ source }) => experiment(source, config), `experiment FILE ${flags}`];
}

function sweeping(config: Config, size: object, flags: string): Feature {
  return [
    ({ size: count }) =>
      sweep({ ...size, random: { count, seed: 1 } }, config, { workers: 1, check: count / 20 }),
    `sweep --random COUNT --workers 1 --check CHECKED ${flags}`,
  ];
}

const STARTER = {
  "L": "store",
  "L-int": `${ROOT}examples/starter/interpreter.rl`,
  "L-inv": `${ROOT}examples/starter/inverter.rl`,
};
const MACHINES = { states: 20, symbols: 3 };

export const FEATURES = {
  "parse": [({ source }) => load(source)],
  "check": [
    ({ subject: { language, program } }) => language.losses?.(program) ?? language.check(program),
    "check FILE",
  ],
  "normalize": [
    ({ subject: { language, program } }) => language.print(language.canonical(program)),
    "normalize FILE",
  ],
  "invert": [({ subject }) => invert(subject), "invert FILE"],
  "compare": [
    ({ subject: { language, program } }) => difference(language, program, program),
    "compare FILE FILE",
  ],
  "uniform analysis": analysing("uniform"),
  "pointwise analysis": analysing("pointwise"),
  "LaTeX listing": [undefined, "annotate FILE fixed.spec --to latex"],
  "specialize": specializing("uniform"),
  "specialize pointwise": specializing("pointwise"),
  "optimize": [({ subject }) => optimize(subject), "optimize FILE"],
  "run": [
    ({ subject: { language, program }, input }) => language.run(program, input, defaultLimits),
    "run FILE input.spec",
  ],
  "compile": [({ subject: { language, program } }) => language.compile!(program), "compile FILE"],
  "compile a generating extension": [
    ({ subject }) => offline.compile!(subject.program, ["k"]),
    "compile FILE --static k",
  ],
  "convert to .spec": converting("spec"),
  "convert to .yaml": converting("yaml"),
  "convert to .jff": converting("jff"),
  "embed": [
    ({ subject }) => bennett.translate(subject.program, [], defaultLimits),
    "convert FILE --embed",
  ],
  "graph": drawing("dot"),
  "graph as SVG": drawing("svg"),
  "experiment": experimenting({}, ""),
  "experiment, optimized": experimenting(
    { "R-spec": { optimize: true } },
    "--set R-spec.optimize=true",
  ),
  "experiment, interpreter from a file": experimenting(
    { "L-int": `${SCRATCH}/${INTERPRETER.name}` },
    `--set L-int=${INTERPRETER.name}`,
  ),
  "experiment, language from files": experimenting(STARTER, "--config starter/config.json"),
  "report": [
    async ({ subject }) =>
      renderReport(await experiment(subject), registry, defaultLimits, { flags: [], plugins: [] }),
    "report FILE",
  ],
  "prove": [
    ({ source }) => prove({ "L-int": `${SCRATCH}/${source.name}` }),
    "prove --set L-int=FILE",
  ],
  "sweep": sweeping({}, MACHINES, "--states 20 --symbols 3"),
  "sweep --halting": sweeping(
    {},
    { ...MACHINES, halting: true },
    "--states 20 --symbols 3 --halting",
  ),
  "sweep --each": [
    undefined,
    "sweep --random COUNT --workers 1 --check 0 --states 20 --symbols 3 --each each.csv",
  ],
  "sweep of ARL": sweeping({ L: "arl" }, {}, "--set L=arl"),
} satisfies Record<string, Feature>;
