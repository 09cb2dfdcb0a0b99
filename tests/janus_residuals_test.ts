/** Residuals of random Janus programs against their sources, and in Jana where JANA_BIN names it. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRegistry, defaultLimits } from "../mod.ts";
import { randomStream } from "../plugins/kit/mod.ts";
import { janus as languageFor } from "../plugins/janus/mod.ts";
import { runJanus, storeFor } from "./janus.ts";
import { randomJanus } from "./janus_programs.ts";
import { evaluate } from "./janus_reference.ts";
import { testIf } from "./support.ts";

const COUNT = Number(Deno.env.get("VOLTE_PROGRAMS") ?? 120);
const SEED = Number(Deno.env.get("VOLTE_SEED") ?? 1), JANA = Deno.env.get("JANA_BIN");
/** Small programs let a great many be tried. */
const SMALL = Deno.env.has("VOLTE_SMALL");
const registry = await createRegistry();
/** The low bounds make the specializer give up at every kind of place. */
const specializers = await Promise.all(
  [1, 3, 200, 200, 200].map((unroll) => registry.create("specializer", "online", { unroll })),
);

function read(text, settings) {
  const language = languageFor(settings);
  return { language, program: language.parse({ name: "test.ja", text }, "ja", defaultLimits) };
}

/** A random program, a random division of its inputs, and the residual as it is read back. */
function draw(index, style) {
  const { text, options } = randomJanus(SEED, index, style), below = randomStream(SEED + 1, index);
  // As an unsigned exponent, -1 is too large for the plain evaluator, which makes the inputs.
  if (/procedure main[^]*\*\* -/.test(text)) return undefined;
  const settings = { ...options, entry: below(4) > 0 && !style.portable ? "job" : "main" };
  const subject = read(text, settings), { program, language } = subject;
  const procedures = program.procedures.map((own) =>
    own.name === "main" ? { ...own, body: own.body.slice(0, -1) } : own
  );
  const start = evaluate({ ...program, procedures });
  if (start.outcome === "failed") return undefined;
  const all = storeFor(subject, start.text), source = runJanus(subject, all, { steps: 5e3 });
  if (source.outcome === "limit") return undefined;
  const share = 1 + below(4);
  const fixed = new Map([...all].filter(() => below(4) < share));
  const input = new Map([...all].filter(([name]) => !fixed.has(name)));
  const specializer = specializers[below(specializers.length)];
  const made = specializer.generate(program, [...fixed.keys()])(fixed);
  return { ...made, subject, settings, source, fixed, input, text: language.print(made.program) };
}

/** Holds `count` residuals against their sources, and then against `judge`. */
function hold(count, style, judge = () => {}) {
  const tally = { halted: 0, failed: 0, shorter: 0, noted: 0 };
  for (let index = 0; tally.halted + tally.failed < count; index++) {
    let drawn;
    try {
      if (!(drawn = draw(index, style))) continue;
      const { source, staticOutput, input } = drawn, residual = read(drawn.text, drawn.settings);
      const run = runJanus(residual, input, { steps: 1e6 });
      assert.deepEqual([run.outcome, run.printed], [source.outcome, source.printed]);
      if (!run.fault) {
        assert.deepEqual(new Map([...staticOutput, ...run.output]), source.output);
        assert(drawn.reachesExit);
      }
      judge(drawn, run);
      tally[run.outcome]++;
      tally.shorter += +(run.steps < source.steps);
      tally.noted += +(drawn.notes.length > 0);
      if ((tally.halted + tally.failed) % 5000 === 0) console.log(tally);
    } catch (error) {
      const { text, options } = randomJanus(SEED, index, style);
      const division = `${JSON.stringify(options)}, given ${[...drawn?.fixed.keys() ?? []]}`;
      const message = `program ${index}, ${division}:\n${text}\nresidual:\n${drawn?.text}`;
      throw new Error(message, { cause: error });
    }
  }
  if (Deno.env.has("VOLTE_PROGRAMS")) console.log(tally);
  return tally;
}

Deno.test("the residual of a random Janus program ends and prints as its source does", () => {
  const { halted, failed, shorter, noted } = hold(COUNT, { small: SMALL });
  assert(halted > COUNT / 4 && failed > COUNT / 20 && shorter > COUNT / 4 && noted > COUNT / 20);
});

Deno.test("so does that of a classic one", () => {
  const { halted, failed } = hold(COUNT / 4, { classic: true });
  assert(halted > failed && failed > 0);
});

testIf(JANA, "JANA_BIN is not set", "Jana runs residuals to the same end", () => {
  hold(COUNT, { portable: true }, ({ text, settings: { bits, prime } }, run) => {
    const flags = [...bits ? [`-m${bits}`] : [], ...prime ? [`-p${prime}`] : [], "-"];
    const { status, stdout } = spawnSync(JANA, flags, { input: text, encoding: "utf8" });
    const printed = stdout.split("[ERROR")[0].trimEnd();
    assert.deepEqual([status, printed], [run.fault ? 1 : 0, run.text.trimEnd()], stdout);
  });
});
