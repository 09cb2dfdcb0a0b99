/**
 * Holds the prover against sweeps of long programs, on changes to the starter's interpreter and
 * inverter. VOLTE_MUTANTS=300 makes it a long run, and VOLTE_SEED another one.
 */
import assert from "node:assert/strict";
import { join } from "node:path";
import { experiment, prove, sweep } from "../mod.ts";
import { randomStream } from "../plugins/kit/mod.ts";
import { mutant, STARTER, STARTER_INVERTER } from "./mutants.ts";
import { example, folder } from "./support.ts";

const COUNT = Number(Deno.env.get("VOLTE_MUTANTS") ?? 12);
const SEED = Number(Deno.env.get("VOLTE_SEED") ?? 1);
const [INT, INV] = ["interpreter", "inverter"].map((name) => example(`starter/${name}.rl`));
const { instructions, sample } = JSON.parse(example("starter/config.json").text).L;
const GRAMMAR = `Program = '(nil (Instruction . Program))
Instruction = '((add . x) (sub . x) (add . y) (sub . y) (add . NUMBER) (sub . NUMBER))`;

/** A test that short sweeps seldom meet. `what` is an operand, and `done` lists those before it. */
function rare(what, done, below) {
  const pick = (items) => items[below(items.length)];
  const operand = () => pick(["x", "y", 1, 8, 1000, "z"]);
  const past = (count) => count === 0 ? done : `tl (${past(count - 1)} || '(nil))`;
  return pick([
    () => past(below(30)),
    () => `${what} = '${operand()}`,
    () =>
      `${what} = '${operand()} && hd (${done} || '(nil)) = '(${
        pick(["add", "sub"])
      } . ${operand()})`,
    () => `${what} = '${operand()} && ${past(below(20))}`,
  ])();
}

/** The inverter, which in a rare case turns the instruction that it has just inverted back again. */
function forgetful(below) {
  const test = rare("tl (hd Inverse)", "tl Inverse", below);
  const turning = (from, to) =>
    `(('${from} . What) . Inverse) <- Inverse
    Inverse <- (('${to} . What) . Inverse)  goto turned`;
  return INV.text.replace("from next else", "from checked else").replace(
    "else sub\n  goto loop",
    `else sub  if ${test} goto turn else checked
    turn: from next  if hd (hd Inverse) = 'add goto to_sub else to_add
    to_sub: from turn  ${turning("add", "sub")}
    to_add: from turn  ${turning("sub", "add")}
    turned: fi hd (hd Inverse) = 'sub from to_sub else to_add  goto checked
    checked: fi ${test} from turned else next  goto loop`,
  );
}

/** The interpreter, which in a rare case leaves an assertion before an instruction, or also after it. */
function wary(below) {
  const step = `assert(!(${rare("What", "Done", below)}) || x)`;
  const text = INT.text.replace("((Sign . What) . Program) <- Program", `$& ${step}`);
  return below(2) ? text : text.replace("Done <- ((Sign . What) . Done)", `${step} $&`);
}

const CHANGES = [
  (below) => ({ int: mutant(INT, STARTER, { dynamic: below(2), bothSides: false }, below) }),
  (below) => ({ inv: mutant(INV, STARTER_INVERTER, {}, below) }),
  (below) => ({ int: mutant(INT, STARTER, { dynamic: below(2), bothSides: true }, below) }),
  (below) => ({ inv: forgetful(below) }),
  (below) => ({ int: wary(below) }),
];

Deno.test("no sweep of long programs contradicts what is proved of a changed starter", async () => {
  const { path, write } = folder({ "grammar.spec": GRAMMAR });
  const tally = { proved: 0, trivial: 0, wrong: 0, unchecked: 0, refuted: 0, unknown: 0 };
  for (let i = 0; i < COUNT; i++) {
    const { int = INT.text, inv = INV.text } = CHANGES[i % CHANGES.length](randomStream(SEED, i));
    write("int.rl", int), write("inv.rl", inv);
    // An instruction is two forms of the grammar, so both sweeps go up to 60 instructions.
    const [programs, states] = i % 2
      ? [{ grammar: join(path, "grammar.spec") }, 121]
      : [{ instructions }, 60];
    const config = {
      L: { use: "store", sample, ...programs },
      "L-int": join(path, "int.rl"),
      "L-inv": join(path, "inv.rl"),
    };
    const result = await prove(config), told = `change ${i}:\n${int}\n${inv}`;
    tally[result.verdict]++;
    if (result.verdict === "refuted") {
      const [{ equivalent }] = await experiment(
        { name: "p.spec", text: result.counterexample },
        config,
      );
      assert(!equivalent, told);
    }
    if (!result.cases) continue;
    const random = { count: COUNT > 100 ? 1000 : 100, seed: SEED };
    const found = await sweep({ states, random }, config, { check: 0, workers: 1 });
    assert.deepEqual([found.machines, found.different], [random.count, 0], told);
  }
  console.log(tally);
  assert(tally.proved > 0 && tally.refuted > 0);
});
