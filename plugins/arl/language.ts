import { counted, type Diagram, type Language, type Origin } from "../kit/mod.ts";
import { parseTree, printTree } from "./data/mod.ts";
import { compileProgram, runProgram } from "./engine/mod.ts";
import { guessInputs, randomPrograms } from "./generator/mod.ts";
import { SearchJumps } from "./searches/mod.ts";
import {
  block,
  canonical,
  check,
  compactor,
  difference,
  ends,
  parse,
  print,
  type Program,
  uniqueLabels,
} from "./syntax/mod.ts";

/** A block is named after its first real step; assertions are leftovers of its neighbours' tests. */
function relabel(program: Program, name: (origin: Origin) => string, forget = false): Program {
  const compact = forget && compactor();
  let last: Origin | undefined, label = "";
  const blocks = program.blocks.map((old) => {
    const { from, steps, jump, at, origin } = old;
    const telling = steps.find(({ kind }) => kind !== "assert")?.origin ?? jump?.origin ??
      from?.origin ?? origin;
    if (!telling || telling !== last) label = telling ? name(telling) : old.label;
    last = telling;
    return compact ? compact(old, label) : block(label, from, steps, jump, at, origin);
  });
  return { ...program, blocks };
}

function diagram(program: Program): Diagram {
  const labels = uniqueLabels(program);
  return {
    shape: "block",
    nodes: program.blocks.map(({ from, jump }, i) => ({
      label: labels[i],
      start: !from,
      final: !jump,
    })),
    edges: program.blocks.flatMap(({ jump }, from) =>
      ends(jump).map((to, arm, all) => ({ from, to, label: all.length > 1 ? "TF"[arm] : "" }))
    ),
  };
}

/** ARL, the paper's reversible flowchart language. */
export const arl: Language<Program> = {
  parse: (source, format, limits) => (format === "spec" ? parseTree : parse)(source, limits),
  print: (program, format) => (format === "spec" ? printTree : print)(program),
  check: (program) => check(program),
  run: (program, input, limits, trace) =>
    runProgram(
      program,
      input,
      limits,
      trace,
      (code, machine, horizon) => new SearchJumps(code, machine, limits, horizon),
    ),
  canonical,
  difference,
  size: ({ blocks }) => blocks.length,
  summarize: ({ blocks }) => counted(blocks.length, "block"),
  samples: guessInputs,
  guessesSamples: true,
  generator: randomPrograms,
  relabel,
  diagram,
  compile: compileProgram,
  comment: "//",
};
