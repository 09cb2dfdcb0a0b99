/** Readers and simulators of machines stop at the limits, and name the cause. */
import assert from "node:assert/strict";
import { folder, json } from "./support.ts";

const CELLS = 3e6,
  lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

async function stops(here, command, expected) {
  const { code, err } = await here.volte(...command.split(" "));
  assert.deepEqual([code, expected.test(err)], [3, true], `${command}: ${err.slice(0, 300)}`);
}

Deno.test("a long sample can be checked, but not used past the memory limit", async () => {
  const here = folder({
    "m.tm": `0 1 x r halt\n; $INITIAL_TAPE: ${"1".repeat(CELLS)}`,
    "m.rtm": `start: s\nfinal: f\ns _/_ f\ntape:${" 1".repeat(CELLS)}`,
    "m.spec": `Start = 's Final = 'f Rules = '((s LEFT . f)) S_right = '(${"1 ".repeat(CELLS)})`,
  });
  for (const name of ["m.tm", "m.rtm"]) {
    assert.equal((await here.volte("check", name, "--max-memory", "120")).code, 0);
  }
  for (
    const command of [
      "run m.tm",
      "invert m.tm",
      "convert m.tm --embed",
      "experiment m.tm",
      "run m.rtm",
      "experiment m.rtm",
      "check m.spec",
    ]
  ) {
    await stops(here, `${command} --max-memory 120`, /limit of 120 MB/);
  }
});

Deno.test("each reader stops at the memory limit on many rules", async () => {
  const here = folder({
    "m.tm": lines(3e5, (i) => `${i} 1 x r ${i + 1}`),
    "m.rtm": `start: 0\nfinal: f\n${lines(3e5, (i) => `${i} a/b ${i + 1}`)}`,
    "m.rcm": `start: 0\nfinal: f\ncounters: x\n${lines(3e5, (i) => `${i} x+ ${i + 1}`)}`,
    "m.yaml": `blank: 0\nstart state: q0\ntable:\n${lines(2e5, (i) => `  q${i}: {1: R}`)}`,
    "m.jff": `<structure>${lines(2e5, (i) => `<state id="${i}"/>`)}</structure>`,
  });
  for (const format of ["tm", "rtm", "rcm", "yaml", "jff"]) {
    await stops(here, `check m.${format} --max-memory 40`, /limit of 40 MB/);
  }
});

Deno.test("deep XML, deep YAML and thousands of tapes are named as the cause", async () => {
  const here = folder({
    "m.jff": "<a>".repeat(1e5),
    "m.yaml": `a: ${"[".repeat(1e5)}`,
    "m.rtm": `start: s\nfinal: f\ns ${"_/_ ".repeat(3000)}f`,
  });
  await stops(here, "check m.jff", /1:3001: .*XML elements passes the limit of 1,000 levels/);
  await stops(here, "check m.yaml", /YAML passes the limit of 1,000 levels/);
  await stops(here, "experiment m.rtm", /3,000 tapes .* at most 900/);
  assert.equal((await here.volte("run", "m.rtm")).code, 0);
});

Deno.test("a runaway machine shows only the cells near its head", async () => {
  const here = folder({
    "m.tm": "0 * 1 r 0",
    "m.rtm": "start: s\nfinal: f\ns _/_ a\na right b\nb _/1 a",
  });
  for (const name of ["m.tm", "m.rtm"]) {
    const { code, out, err } = await here.volte("run", name, "--max-steps", "1e5");
    assert.deepEqual([code, out], [3, ""]);
    assert.match(err, /Near the head: …( 1){20} \[_\]\n/);
    const { tapes } = await json(here, "run", name, "--max-steps", "1e5");
    assert.equal(tapes[0].length, 21);
  }
});
