/** The language of `volte new --nested`: its random programs, and their direct translation to ARL. */
import { join } from "node:path";
import { createRegistry, defaultLimits, printStore, unlist } from "../mod.ts";
import { BRIEF } from "../plugins/frontends/shared/effort.ts";
import { readSlotFiles, withFiles } from "../plugins/frontends/shared/slot_files.ts";
import {
  combinations,
  createSetup,
  Judge,
  performExperiment,
  randomStream,
} from "../plugins/kit/mod.ts";
import { file, ROOT } from "./support.ts";

export const NESTED = join(ROOT, "examples/nested");

const { L } = JSON.parse(file(join(NESTED, "config.json")).text);

/** The example's configuration, as the library takes it. */
export const CONFIG = {
  L: { ...L, grammar: join(NESTED, L.grammar) },
  "L-int": join(NESTED, "interpreter.sarl"),
  "L-inv": join(NESTED, "inverter.sarl"),
};

/**
 * The experiments on so many different programs of up to `length` forms, drawn as a sweep draws them.
 * The library's `experiment` would read and prepare the interpreter anew for each.
 */
export async function* experimentsOnDrawn(count, length, config, sampling) {
  const builtins = await createRegistry(), read = (name) => Promise.resolve(file(name));
  const registry = withFiles(builtins, await readSlotFiles([config], builtins, read));
  const setup = await createSetup(combinations([config], registry)[0], registry);
  const judge = new Judge(setup, defaultLimits, BRIEF), seen = new Set();
  const seed = Number(Deno.env.get("VOLTE_SEED") ?? 1);
  for (let i = 0; seen.size < count; i++) {
    const program = setup.L.generator.random(length, 1, randomStream(seed, i));
    if (seen.size === seen.add(printStore(program)).size) continue;
    yield performExperiment(judge, program, sampling);
  }
}

const OPERATORS = { plus: "+", times: "*", less: "<", equal: "=" };

function expression(term) {
  const [kind, a, b] = unlist(term).items;
  if (kind === "number") return `'${a}`;
  return kind === "get" ? a : `(${expression(a)} ${OPERATORS[kind]} ${expression(b)})`;
}

/**
 * A program in ARL, as a person would write it: one step for each update or swap, one `if` and one
 * `fi` for each test or loop, and no block that does nothing.
 */
export function translation(program) {
  const blocks = [];
  const open = (from = [], fi) => {
    const block = { label: `b${blocks.length}`, from, fi, steps: [], to: [] };
    for (const before of from) before.to.push(block);
    return blocks.push(block), block;
  };

  /** Adds a statement to a block, and returns the block in which it ends. */
  function add(statement, block) {
    const [kind, a, b, c, d] = unlist(statement).items;
    if (kind === "seq") return add(b, add(a, block));
    if (kind === "add" || kind === "sub") {
      const term = expression(b), sign = kind === "add" ? "+" : "-";
      block.steps.push(term.includes(a) ? "assert('nil)" : `${a} ${sign}= ${term}`);
    } else if (kind === "swap" && a !== b) block.steps.push(`(${a} . ${b}) <- (${b} . ${a})`);
    else if (kind === "if") {
      const arms = [open([block]), open([block])], lasts = [add(b, arms[0]), add(c, arms[1])];
      if (!arms.every(isEmpty) || lasts.some((last, i) => last !== arms[i])) {
        block.if = expression(a);
        return open(lasts, expression(d));
      }
      blocks.length -= 2;
      block.to = [];
      block.steps.push(`assert(!${expression(a)} = !${expression(d)})`);
    } else if (kind === "from") {
      const head = open([block], expression(a)), middle = add(b, head), done = open([middle]);
      const last = add(c, open([middle]));
      middle.if = expression(d);
      last.to.push(head);
      head.from.push(last);
      return done;
    }
    return block;
  }
  const isEmpty = ({ from, steps, to }) => from.length < 2 && steps.length === 0 && to.length < 2;

  add(program, open());
  const needed = blocks.filter((block) => {
    const { from: [before], to: [after] } = block;
    if (!isEmpty(block) || !before || !after || before.to.includes(after)) return true;
    before.to[before.to.indexOf(block)] = after;
    after.from[after.from.indexOf(block)] = before;
  });
  const link = ([yes, no], none, one, two) =>
    !yes ? none : no ? `${two} ${one} ${yes.label} else ${no.label}` : `${one} ${yes.label}`;
  const lines = needed.map(({ label, from, fi, steps, if: test, to }) =>
    `${label}: ${link(from, "entry", "from", `fi ${fi}`)} ${steps.join(" ")} ${
      link(to, "exit", "goto", `if ${test}`)
    }`
  );
  return `(x y z) -> (x y z)\n${lines.join("\n")}\n`;
}
