/**
 * Holds the prover against sweeps, on changed interpreters. VOLTE_MUTANTS=1000 makes it a long run,
 * and VOLTE_SEED another one.
 */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  difference,
  experiment,
  generatingExtension,
  invert,
  load,
  printStore,
  prove,
  sweep,
} from "../mod.ts";
import { randomStream } from "../plugins/kit/mod.ts";
import { CONSTANTS, FIGURE_5, mutant, OURS } from "./mutants.ts";
import { arl, file, folder, ROOT, SHARED, store, testIf } from "./support.ts";

const COUNT = Number(Deno.env.get("VOLTE_MUTANTS") ?? 16);
const SEED = Number(Deno.env.get("VOLTE_SEED") ?? 1);
const SWEEPS = [
  { states: 4, symbols: 2 },
  { states: 5, symbols: 3, random: { count: 10_000, seed: SEED } },
];

/** Machines that sweeps never make: named as the mutants' constants, with STAY, or start = final. */
function* oddMachines(language, count) {
  for (let i = 0; i < count; i++) {
    const below = randomStream(SEED, i), names = CONSTANTS.slice(1).concat("q", "r");
    const name = () => names[below(names.length)];
    const action = () =>
      below(2)
        ? { moves: [["LEFT", "RIGHT", "STAY"][below(3)]] }
        : { read: [name()], write: [name()] };
    const machine = {
      start: name(),
      final: name(),
      rules: [],
      tapes: 1,
      samples: [],
      layout: "paper",
    };
    for (let from = machine.start, tries = 1 + below(6); tries > 0; tries--) {
      const rule = { from, action: action(), to: tries === 1 ? machine.final : name() };
      machine.rules.splice(below(machine.rules.length + 1), 0, rule);
      if (language.check(machine).length > 0) machine.rules.splice(machine.rules.indexOf(rule), 1);
      else if (below(4)) from = rule.to;
    }
    if (machine.rules.length > 0) yield machine;
  }
}

const inc = await load("inc"), storeOf = ({ language, program }) => store(language.print(program));
const ODD = await Array.fromAsync(oddMachines(inc.language, 1000), async (program) => {
  const machine = { ...inc, program };
  return [storeOf(await invert(machine)), storeOf(machine)];
});

/** A proof also claims that the growth rule never fires, so it is made as eager as it can be. */
async function assertOddMachinesAgree(text) {
  const int = await arl(text), given = ["Start", "Final", "Rules"], eager = { growth: 1 };
  const left = await generatingExtension(int, given, eager),
    right = await generatingExtension(await invert(int), given, eager);
  for (const [inverse, machine] of ODD) {
    const [a, b] = [left(inverse), right(machine)];
    const grew = [...a.notes, ...b.notes].some(({ message }) => /made dynamic/.test(message));
    const found = grew || difference(int.language, a.program, b.program);
    assert(!found, found && `${text}\n${printStore(machine)}`);
  }
}

for (
  const [which, [name, path, shape]] of [
    ["Volte's interpreter", join(ROOT, "plugins/machines/rtm/interpreter.rl"), OURS],
    ["Figure 5", join(SHARED, "paper/fig5.rl"), FIGURE_5],
  ].entries()
) {
  const title = `no sweep contradicts what is proved of a mutant of ${name}, and few stay unknown`;
  testIf(existsSync(path), "no ../shared folder", title, async () => {
    const files = folder(), config = { "L-int": join(files.path, "mutant.rl") };
    const tally = { proved: 0, trivial: 0, wrong: 0, unchecked: 0, refuted: 0, unknown: 0 };
    for (let i = 0; i < COUNT / 2; i++) {
      const how = { dynamic: i % 2 === 1, bothSides: i % 4 >= 2 };
      const text = mutant(file(path), shape, how, randomStream(SEED, 2 * i + which));
      files.write("mutant.rl", text);
      const result = await prove(config);
      tally[result.verdict]++;
      if (result.verdict === "refuted") {
        const machine = { name: "machine.rtm", text: result.counterexample };
        const [{ equivalent }] = await experiment(machine, config, { limits: { steps: 1e5 } });
        assert(!equivalent, `${text}\n${machine.text}`);
      }
      if (result.cases) await assertOddMachinesAgree(text);
      for (const size of result.cases ? SWEEPS : []) {
        const found = await sweep(size, config, { check: 0, workers: 1 });
        assert.equal(found.different, 0, `${text}\n${found.counterexamples[0]}`);
        if (result.trivial) assert.equal(found.trivial, found.machines, text);
      }
    }
    console.log(tally);
    assert(tally.proved > 0 && tally.refuted > 0);
    assert(tally.unknown < 0.05 * COUNT / 2);
  });
}
