import assert from "node:assert/strict";
import { join } from "node:path";
import { printStore } from "../mod.ts";
import { bash, folder, SHARED, sharedTest, store } from "./support.ts";

const OUTCOMES = { 1: "fail", 2: "reject", 3: "limit" };

const cases = (kind) => JSON.parse(Deno.readTextFileSync(join(SHARED, `cases/${kind}.json`)));

/** Applies a case's command through the command line, runs the result, and adds any static output. */
async function outcomeOf({ command, program, input, static: fixed = "" }, flags) {
  const { volte, write } = folder({ "p.rl": program, "input.spec": input, "static.spec": fixed });
  let staticOutput = "";
  if (command !== "run") {
    const { code, out } = await volte(
      command,
      "p.rl",
      ...command === "specialize" ? ["static.spec"] : [],
      "--json",
      ...flags,
    );
    if (code !== 0) return `${command} ${OUTCOMES[code]}`.replace(/.* reject/, "reject");
    const result = JSON.parse(out);
    write("p.rl", result.text);
    staticOutput = result.staticOutput ?? "";
  }
  const { code, out } = await volte("run", "p.rl", "input.spec", "--max-steps", "1e6");
  return OUTCOMES[code] ?? printStore(store(out + staticOutput));
}

sharedTest("every shared ARL case holds, the specializations under both analyses", async (t) => {
  for (const example of cases("arl")) {
    const expected = Object.values(OUTCOMES).includes(example.expect)
      ? example.expect
      : printStore(store(example.expect));
    for (
      const flags of example.command === "specialize"
        ? [["--bta", "uniform"], ["--bta", "pointwise"]]
        : [[]]
    ) {
      await t.step(
        [example.name, ...flags].join(" "),
        async () => assert.equal(await outcomeOf(example, flags), expected, example.why),
      );
    }
  }
});

for (const kind of ["commands", "verdicts"]) {
  sharedTest(`every shared command line of ${kind}.json ends as it should`, async (t) => {
    for (const example of cases(kind)) {
      const { name, why, files = {}, run, exit, stdout, output = "", keeps = [] } = example;
      await t.step(name, async () => {
        const here = folder(files), { code, out, err } = await bash(here, run);
        assert([exit].flat().includes(code), `${why} It ended with ${code}: ${out}${err}`);
        if (stdout !== undefined) assert.equal(out, stdout, why);
        assert.match(out + err, new RegExp(output), why);
        assert.doesNotMatch(out + err, /Uncaught|\n {4}at /);
        for (const kept of keeps) assert.equal(here.read(kept), files[kept], why);
      });
    }
  });
}
