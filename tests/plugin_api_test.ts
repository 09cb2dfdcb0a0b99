/** What third parties build on. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, difference, experiment, invert } from "../mod.ts";
import { arl, example, execute, file, folder, json, refusal, ROOT } from "./support.ts";

const typeCheck = (...paths) =>
  execute(Deno.execPath(), ["check", "--config", join(ROOT, "deno.json"), ...paths]);

Deno.test("the plugin of the first release's manual still type-checks, and runs", async () => {
  const path = join(ROOT, "tests/released/rotating.ts"), { code, err } = await typeCheck(path);
  assert.equal(code, 0, err);
  const set = [
    "--set",
    `plugins=${path}`,
    "--set",
    "L-inv=rotating-inverter",
  ];
  const tally = await json(folder(), "sweep", "--states", "3", "--symbols", "2", ...set);
  assert(tally.different > 0 && tally.equivalent > 0 && tally.wrong === 0, JSON.stringify(tally));
});

Deno.test("the manual's plugins need no cast, and a misused option or program is a type error", async () => {
  const blocks = [
    ...file(join(ROOT, "docs/plugins.md")).text.matchAll(/^```ts (\S+)\n([^]*?)^```/gm),
  ];
  const files = Object.fromEntries(
    blocks.map(([, name, text]) => [name, text.replaceAll('"./', `"${ROOT}`)]),
  );
  assert.doesNotMatch(Object.values(files).join(), /\bas [a-zA-Z{]|\bany\b/);
  const text = files["rotating.ts"];
  const { path } = folder({
    ...files,
    "bad.ts": `${text.replace("by %", "by.length %").replace(".rules.slice", ".blocks.slice")}`,
  });
  const good = await typeCheck(...Object.keys(files).map((name) => join(path, name)));
  assert.equal(good.code, 0, good.err);
  assert.match(
    (await typeCheck(join(path, "bad.ts"))).err,
    /'length' does not exist on type 'number'[^]*'blocks' does not exist on type 'Machine'/,
  );
});

Deno.test("an analysis is offered only for its own language", async () => {
  const registry = (await createRegistry()).register({
    kind: "analysis",
    name: "foreign",
    summary: "",
    language: "lace",
    create: () => ({ divide: () => assert.fail("it was used") }),
  });
  assert.match(
    await refusal(() => experiment("inc", { "R-spec": { bta: "foreign" } }, { registry })),
    /cannot be "foreign"[^]*Choose from uniform, pointwise\.$/,
  );
});

Deno.test("a language that is L and R at once has an inverter in each slot", async () => {
  const here = folder({ "p.rl": example("fibonacci.rl").text }),
    subject = await arl(here.read("p.rl"));
  const plain = (await invert(subject)).program;
  const isPlain = async (...settings) => {
    const { out } = await here.volte(
      "invert",
      "p.rl",
      ...settings.flatMap((text) => ["--set", text]),
    );
    return !difference(subject.language, plain, (await arl(out)).program);
  };
  assert.deepEqual([
    await isPlain("L-inv=arl-negating-inverter"),
    await isPlain("R-inv=arl-negating-inverter"),
    await isPlain("L-inv=arl-inverter", "R-inv=arl-negating-inverter"),
    await isPlain("L-inv=rtm-padding-inverter"),
  ], [false, false, true, true]);
});
