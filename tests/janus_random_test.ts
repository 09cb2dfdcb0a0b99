/** The engine against a plain evaluator, and against Jana where JANA_BIN names a build of it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { difference, invert } from "../mod.ts";
import { janus, runJanus } from "./janus.ts";
import { randomJanus } from "./janus_programs.ts";
import { evaluate } from "./janus_reference.ts";
import { testIf } from "./support.ts";

const COUNT = Number(Deno.env.get("VOLTE_PROGRAMS") ?? 200);
const SEED = Number(Deno.env.get("VOLTE_SEED") ?? 1), JANA = Deno.env.get("JANA_BIN");
const LIMITS = { steps: 2e4 };

/** Holds `count` programs that end against `judge`, and counts what their runs exercised. */
async function hold(count, style, judge) {
  const tally = { halted: 0, failed: 0, limit: 0 };
  for (let index = 0; tally.halted + tally.failed < count; index++) {
    const { text, options } = randomJanus(SEED, index, style);
    try {
      const subject = await janus(text, options), run = runJanus(subject, "", LIMITS);
      tally[run.outcome]++;
      if (run.outcome === "limit") continue;
      const { used, ...plain } = evaluate(subject.program);
      assert.deepEqual({ outcome: run.outcome, text: run.text }, plain, run.fault?.message);
      for (const feature of used) tally[feature] = (tally[feature] ?? 0) + 1;
      await judge(subject, run, text, options);
      if (run.outcome === "failed") assert(run.fault.at);
      else {
        const main = subject.program.procedures.find(({ name }) => name === "main");
        const procedures = subject.program.procedures.map((own) =>
          own === main ? { ...own, body: [] } : own
        );
        const start = runJanus({ ...subject, program: { ...subject.program, procedures } });
        assert.deepEqual(runJanus(await invert(subject), run.output).output, start.output);
      }
    } catch (error) {
      throw new Error(`program ${index}, ${JSON.stringify(options)}:\n${text}\n${error.message}`);
    }
  }
  if (Deno.env.has("VOLTE_PROGRAMS")) console.log(tally);
  return tally;
}

/** Its text, its canonical form and its double inverse are the same program. */
async function keepsItsForm(subject, run, _text, options) {
  const { language, program } = subject;
  const twice = await invert(await invert(subject));
  assert.equal(language.print(twice.program), language.print(program));
  const again = await janus(language.print(language.canonical(program, true)), options);
  assert.equal(runJanus(again).text, run.text);
  assert.equal(difference(language, language.canonical(program), again.program), undefined);
}

Deno.test("random Janus programs end as a plain evaluator says, and are undone", async () => {
  const tally = await hold(COUNT, {}, keepsItsForm);
  const features = ["arrays", "stacks", "fixed widths", "big numbers", "aliasing", "recursion"];
  for (const feature of [...features, "uncall", "halted", "failed"]) {
    assert(tally[feature] > COUNT / 20, feature);
  }
});

Deno.test("so do those of the classic dialect", async () => {
  const { halted, failed } = await hold(COUNT / 4, { classic: true }, keepsItsForm);
  assert(halted > failed && failed > 0);
});

testIf(JANA, "JANA_BIN is not set", "random Janus programs end as in Jana", async () => {
  await hold(COUNT, { portable: true }, ({ language, program }, run, text, { bits, prime }) => {
    const flags = [...bits ? [`-m${bits}`] : [], ...prime ? [`-p${prime}`] : [], "-"];
    // Jana reads every other program as Volte prints it.
    const input = text.length % 2 ? text : language.print(program);
    const { status, stdout } = spawnSync(JANA, flags, { input, encoding: "utf8", maxBuffer: 1e9 });
    assert.deepEqual([status, stdout.split(/\[ERROR|Error in line/)[0]], [
      run.fault ? 1 : 0,
      run.text,
    ]);
  });
});
