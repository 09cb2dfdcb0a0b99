/** The served stepper against the command line. For a long run: VOLTE_STEPPED=100. */
import assert from "node:assert/strict";
import { load, VolteError } from "../mod.ts";
import { randomMachine } from "./ordinary.ts";
import { folder, json, seeded, startServer } from "./support.ts";

const EACH = Number(Deno.env.get("VOLTE_STEPPED") ?? 4), STEPS = "2500";
const below = seeded(Number(Deno.env.get("VOLTE_SEED") ?? 17));
const word = (symbols) => Array.from({ length: below(5) }, () => symbols[below(symbols.length)]);

async function ordinary(format) {
  const plain = format !== "tm", stuck = below(4) ? "" : "\n; volte-stuck:";
  const { language, program } = await load({
    name: "m.tm",
    text: randomMachine(below, "_12", plain) + stuck,
  });
  return [language.print(program, format), word(format === "bb" ? "12" : "12_x").join("")];
}

async function reversible(format) {
  const { language } = await load(format === "rcm" ? "add" : "inc"), { generator } = language;
  const program = (below(3) && generator.halting || generator.random)(8, 2, below);
  const samples = language.samples(program), sample = samples[below(2) && below(samples.length)];
  const input = language.tapes?.print(sample, program)[0] ??
    [...sample].map(([name, value]) => `${name} = '${value}`).join(" ");
  return [language.print(program, format), input];
}

/** A machine that the format can hold, and an input. */
async function drawn(format) {
  try {
    return await (["rtm", "spec", "rcm"].includes(format) ? reversible : ordinary)(format);
  } catch (error) {
    if (error instanceof VolteError) return await drawn(format);
    throw error;
  }
}

/** What the page says, and the last moment that its script would show. */
async function stepped(address, form) {
  const html = await (await fetch(address, { method: "POST", body: new URLSearchParams(form) }))
    .text();
  const part = (pattern) =>
    pattern.exec(html)?.[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const said = part(/<p class="outcome">([^]*?)<\/p>/);
  assert(said, part(/<div class="fault"([^]*?)<\/div>/));
  const { frames, places } = JSON.parse(part(/data-run="([^"]*)"/)),
    [step, place, , cells] = frames.at(-1);
  return {
    outcome: /It halts/.test(said)
      ? "halted"
      : /fails \((\w+)\)|at a (limit)/.exec(said).findLast(Boolean),
    steps: Number(/after ([\d,]+) step/.exec(said)[1].replaceAll(",", "")),
    left: part(/<code class="left">(.*?)<\/code>/),
    last: { step, state: places[place][0], cells: cells[0].filter(Boolean) },
  };
}

Deno.test("the stepper ends as volte run does, for random machines in every format", async () => {
  await using server = await startServer("--max-seconds", "120");
  const here = folder(), outcomes = new Set();
  for (const format of ["rtm", "spec", "rcm", "tm", "yaml", "bb", "jff"]) {
    for (let i = 0; i < EACH;) {
      const [machine, input] = await drawn(format), about = `${machine}\non ${input}`;
      here.write(`m.${format}`, machine);
      here.write("input.spec", input);
      const args = ["run", `m.${format}`, format === "rcm" ? "input.spec" : `--tape=${input}`];
      const run = await json(here, ...args, "--max-steps", STEPS);
      if (run.outcome === "limit") continue;
      const own = ["rtm", "spec", "rcm"].includes(format) ? "forward" : "given";
      const page = await stepped(server.address, { machine, input, run: `${own}.${STEPS}` });
      const { out } = await here.volte(...args);
      const printed = out
        ? out.slice(0, -1).split("\n").map((line) => line || "nothing").join(" | ")
        : undefined;
      assert.deepEqual(
        [page.outcome, page.steps, page.left, page.last.step, page.last.state],
        [run.outcome, run.steps, printed, run.steps, run.state ?? page.last.state],
        about,
      );
      if (run.tapes?.[0].length < 10 && run.steps < 10) {
        const blank = { tm: "_", yaml: "_", bb: "0", jff: "□" }[format] ?? "BLANK";
        assert.deepEqual(page.last.cells, run.tapes[0].filter((cell) => cell !== blank), about);
      }
      outcomes.add(run.outcome);
      i++;
    }
  }
  assert(outcomes.has("halted") && outcomes.has("stuck"), [...outcomes].join());
});
