import assert from "node:assert/strict";
import { join } from "node:path";
import { defaultLimits, difference, experiment, list, optimize } from "../mod.ts";
import {
  arl,
  file,
  fixture,
  folder,
  outputOf,
  print,
  SHARED,
  sharedTest,
  store,
  volte,
} from "./support.ts";

const paper = (name) => join(SHARED, "paper", name);

sharedTest("specializing Figure 5 for Figure 3(b) gives Figure 7", async () => {
  const here = folder();
  assert.equal(
    (await here.volte("specialize", paper("fig5.rl"), paper("fig3-dec.spec"), "-o", "dec.rl")).code,
    0,
  );
  assert.equal((await here.volte("compare", "dec.rl", paper("fig7.rl"))).code, 0);
});

Deno.test("both residuals of the default experiment are the 22 blocks of the snapshot", async () => {
  const { code, out } = await volte(["experiment", "--json"]);
  const [{ program, equivalent, alternative, futamura, inversion }] = JSON.parse(out).results;
  assert.deepEqual([code, program, equivalent, alternative.equivalent], [0, "inc", true, true]);
  const snapshot = await arl(fixture("dec-residual.rl"));
  assert.deepEqual([futamura.text, futamura.blocks], [print(snapshot), 22]);
  const other = await arl(inversion.text);
  assert.equal(difference(snapshot.language, snapshot.program, other.program), undefined);
});

sharedTest("the snapshot is Figure 7", async () => {
  assert.equal(
    (await volte(["compare", "tests/programs/dec-residual.rl", paper("fig7.rl")])).code,
    0,
  );
});

sharedTest("the built-in inc and dec are Figure 3, and each other's inverse", async () => {
  assert.equal((await volte(["compare", "inc", paper("fig3-inc.spec")])).code, 0);
  const { out } = await volte(["invert", paper("fig3-inc.spec")]);
  assert.equal((await volte(["compare", "-", "dec", "--format", "spec"], { input: out })).code, 0);
});

Deno.test("keeping the rule order makes the residuals differ, and the output says where", async () => {
  const { code, out } = await volte(["experiment", "--set", "L-inv.order=keep"]);
  assert.equal(code, 1);
  assert.match(out, /> +goto state5_right +│ > +assert\(S = 'BLANK\)/);
  assert.match(out, /Left: +from interpreter\.rl:\d+:\d+: .*\n +for state 6, rule 6 _\/_ 5\n/);
  assert.match(
    out,
    /Right: from interpreter\.rl:\d+:\d+: .*\n +for state 6, rule 6 _\/_ 5, which undoes 5 _\/_ 6/,
  );
});

sharedTest("every shared machine passes the experiment", async () => {
  const names = [...Deno.readDirSync(join(SHARED, "machines"))].map(({ name }) => name).filter((
    name,
  ) => name.endsWith(".spec"));
  assert.equal(names.length, 6);
  for (const name of names) {
    const [result] = await experiment(file(join(SHARED, "machines", name)));
    for (const { equivalent, behaviour } of [result, result.alternative]) {
      assert(equivalent && behaviour.agrees && behaviour.halting > 0, name);
    }
  }
});

sharedTest("the universal machine's residual turns 0 0 1 1 back into 1 1 0 1", async () => {
  const path = join(SHARED, "machines/universal-3-tapes.spec"), here = folder();
  assert.equal((await here.volte("experiment", path, "--out", ".")).code, 0);
  const residual = await arl(here.read("inversion.rl")), given = store(file(path).text);
  assert.deepEqual([residual.program.inputs, residual.program.blocks.length], [[
    "S_right_t1",
    "S_right_t2",
    "S_right_t3",
  ], 2904]);
  const input = new Map([["S_right_t1", list([0, 0, 1, 1])], [
    "S_right_t2",
    given.get("S_right_t2"),
  ], ["S_right_t3", null]]);
  assert.match(outputOf(residual, input), /^S_right_t1 = '\(1 1 0 1\)\n/);
});

Deno.test(
  "the optimizer removes all six assertions of the snapshot, and keeps its partial function",
  async () => {
    const figure = await arl(fixture("dec-residual.rl")), optimized = await optimize(figure);
    assert.equal(print(figure).match(/assert/g).length, 6);
    assert.doesNotMatch(print(optimized), /assert/);
    const symbols = [0, 1, 2, null, "BLANK"], outcomes = new Set();
    for (let n = 0; n < 6 ** 4; n++) {
      const tape = [...n.toString(6)].flatMap((digit) => symbols.slice(+digit, +digit + 1));
      const input = new Map([["S_right", list(tape)]]), expected = outputOf(figure, input);
      assert.equal(outputOf(optimized, input), expected);
      outcomes.add(expected === "failed");
    }
    assert.equal(outcomes.size, 2);
    const [before, after] = [figure, optimized].map(({ language, program }) =>
      language.run(program, new Map([["S_right", list(Array(1000).fill(0))]]), defaultLimits).steps
    );
    assert(after <= 0.7 * before, `${before} to ${after}`);
  },
);
