/**
 * A third party's language that lowers to ARL. Its first line names the variables, and each other
 * line is `add a b`, `take a b`, `swap a b` or `need a`. Stores are written `a: 1`.
 */
import { defaultLimits, VolteError } from "../../mod.ts";
import { arl, parse } from "../../plugins/arl/mod.ts";

const STEPS = {
  add: (a, b) => `${a} += ${b}`,
  take: (a, b) => `${a} -= ${b}`,
  swap: (a, b) => `(${a} . ${b}) <- (${b} . ${a})`,
  need: (a) => `assert(${a} > '0)`,
};

/** Names in capitals are another program's business, and stay as they are. */
const inner = (name) => name.replace(/^[a-z]/, "v_$&"), outer = (name) => name.replace(/^v_/, "");
const renamed = (store, rename) => new Map([...store].map(([name, v]) => [rename(name), v]));

function lower({ lines: [names, ...steps] }) {
  const declared = names.words.map(inner).join(" ");
  const body = steps.map(({ words: [word, ...rest] }) => STEPS[word](...rest.map(inner)));
  const text = [`(${declared}) -> (${declared}) main: entry`, ...body, "exit"].join("\n");
  return parse({ name: "generated.rl", text }, defaultLimits);
}

function sourcePlace({ lines }, { source, offset }) {
  return lines[source.text.slice(0, offset).split("\n").length - 1]?.at;
}

const tally = {
  parse: (source) => ({
    lines: [...source.text.matchAll(/^.+/gm)]
      .map(({ 0: line, index: offset }) => ({ words: line.split(" "), at: { source, offset } })),
  }),
  print: ({ lines }) => lines.map(({ words }) => `${words.join(" ")}\n`).join(""),
  check: () => [],
  canonical: (program) => program,
  run(program, input, limits, trace) {
    const result = arl.run(lower(program), renamed(input, inner), limits, trace);
    return { ...result, output: renamed(result.output, outer) };
  },
  stores: {
    parse(source) {
      const all = [...source.text.matchAll(/(\w+): (-?\d+)/g)];
      if (all.length === 0) throw new VolteError({ message: "write a: 1" });
      return { store: new Map(all.map(([, name, n]) => [name, Number(n)])), places: new Map() };
    },
    print: (store) => [...store].map(([name, n]) => `${name}: ${n}\n`).sort().join(""),
  },
};

export default [
  { kind: "language", name: "tally", summary: "", formats: ["tally"], create: () => tally },
  {
    kind: "translator",
    name: "tally-lowering",
    summary: "",
    language: "tally",
    into: "arl",
    create: () => ({
      translate: lower,
      translateInput: (_, input) => renamed(input, inner),
      translateOutput: (_, output) => renamed(output, outer),
      sourcePlace,
    }),
  },
];
