/** Inputs that grow in different ways, and the features to try on each. */
import type { FEATURES } from "./features.ts";
import * as inputs from "./inputs.ts";

type Name = keyof typeof FEATURES;

export interface Workload {
  readonly name: string;
  readonly format: string;
  /** The large size. */
  readonly size: number;
  text(n: number): string;
  /** A whole input, and its static part. */
  stores?(n: number): [input: string, fixed: string];
  readonly features: readonly Name[];
}

const TRANSFORMS: Name[] = ["parse", "check", "normalize", "invert", "compare"];
const SPECIALIZING: Name[] = ["specialize", "specialize pointwise"];
const ANALYSING: Name[] = ["uniform analysis", "pointwise analysis"];
const COMPILING: Name[] = ["compile", "compile a generating extension"];
const SELF: Name[] = ["experiment", "experiment, optimized"];

const three = (n: number): [string, string] => [`k = '2 x = '${n} y = '0`, "k = '2"];
const turns = (n: number): [string, string] => [`n = '${n} x = '0`, `n = '${n}`];

function workload(
  name: string,
  format: string,
  size: number,
  text: Workload["text"],
  features: Name[],
  stores?: Workload["stores"],
): Workload {
  return { name, format, size, text, features, stores };
}

export const WORKLOADS: readonly Workload[] = [
  workload("20,000 nested diamonds", "rl", 20_000, inputs.diamonds, [
    ...TRANSFORMS,
    ...ANALYSING,
    ...SPECIALIZING,
    ...COMPILING,
    "LaTeX listing",
    "optimize",
    "run",
    "convert to .spec",
    "graph",
  ], three),
  workload("10,000 variables", "rl", 10_000, inputs.variables, [
    "parse",
    "compare",
    ...ANALYSING,
    ...SPECIALIZING,
    ...COMPILING,
    "optimize",
    "run",
  ], three),
  workload("20,000 loops in a row", "rl", 20_000, inputs.loops, ["optimize"]),
  workload("5,000 loops with own counters", "rl", 5000, (n) => inputs.loops(n, n), ["optimize"]),
  workload("5,000 temporaries and swaps", "rl", 5000, inputs.swaps, ["optimize"]),
  workload("500 nested diamonds", "rl", 500, inputs.diamonds, SELF),
  workload("200 variables", "rl", 200, inputs.variables, SELF),
  workload("5,000 steps in one block", "rl", 5000, inputs.steps, [...SELF, "optimize"]),
  workload("an unreachable ring of 20,000", "rl", 20_000, inputs.ring, ["normalize", "compare"]),
  workload("200 nested growing loops", "rl", 200, inputs.growing, ["specialize"]),
  workload("a loop unrolled 100,000 times", "rl", 1e5, () => inputs.LOOP, SPECIALIZING, turns),
  workload("10^8 turns of a loop", "rl", 1e8, () => inputs.LOOP, ["run"], turns),
  workload(
    "200 rounds of scans of 32,000 items",
    "rl",
    32_000,
    () => inputs.SCANS,
    ["run"],
    (n) => [`${inputs.onesText("L", n)}n = '200`, ""],
  ),
  workload("10^6 turns above 2^53", "rl", 1e6, () => inputs.WIDE, ["run"], turns),
  workload("an interpreter of 2,000 more blocks", "rl", 2000, inputs.padded, ["prove"]),
  workload("10,000 instructions", "spec", 10_000, inputs.instructions, [
    "experiment, language from files",
  ]),
  workload("50,000 rules", "rtm", 6250, inputs.chain, [
    ...TRANSFORMS,
    "run",
    "convert to .spec",
    "graph",
  ], () => ["S_right = '(1)", ""]),
  workload(
    "inc on 10^6 ones",
    "rtm",
    1e6,
    () => inputs.chain(1),
    ["run"],
    (n) => [inputs.onesText("S_right", n), ""],
  ),
  workload("chain of 100", "rtm", 100, inputs.chain, ["graph as SVG", "report"]),
  workload("chain of 1,000", "rtm", 1000, inputs.chain, [
    ...SELF,
    "experiment, interpreter from a file",
  ]),
  workload("one state, 5,000 symbols", "rtm", 5000, inputs.fan, ["experiment", "report"]),
  workload("10,000 states in a line", "rtm", 10_000, inputs.line, ["experiment"]),
  workload("10,000 counter rules", "rcm", 10_000, inputs.counting, [...TRANSFORMS, "experiment"]),
  ...(["tm", "yaml", "jff"] as const).map((format) =>
    workload(`20,000 rules, .${format}`, format, 10_000, (n) => inputs.ordinary(n, format), [
      "parse",
      "normalize",
      "compare",
      "run",
      ...format === "tm" ? ["embed"] as const : ["convert to .yaml", "convert to .jff"] as const,
    ], () => ["tape = 'nil", ""])
  ),
  workload("20,000 reversible rules, .tm", "tm", 10_000, inputs.flipping, ["check", "invert"]),
  workload("20,000 random machines", "rtm", 20_000, () => inputs.chain(1), [
    "sweep",
    "sweep --halting",
    "sweep --each",
  ]),
  workload("200 random programs", "rl", 200, () => inputs.LOOP, ["sweep of ARL"]),
];
