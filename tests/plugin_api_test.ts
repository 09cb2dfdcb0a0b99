/** What third parties build on. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, difference, experiment, invert } from "../mod.ts";
import { arl, example, execute, file, folder, json, refusal, ROOT } from "./support.ts";

const RELEASED = join(ROOT, "tests/released/rotating.ts");

Deno.test("the plugin of the first release's manual still runs", async () => {
  const set = [
    "--set",
    `plugins=${RELEASED}`,
    "--set",
    "L-inv=rotating-inverter",
  ];
  const tally = await json(folder(), "sweep", "--states", "3", "--symbols", "2", ...set);
  assert(tally.different > 0 && tally.equivalent > 0 && tally.wrong === 0, JSON.stringify(tally));
});

Deno.test("the plugins of this manual and of the first need no cast, and a misused option or program is a type error", async () => {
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
    "optional.ts": `import { Type } from "npm:typebox@1.4.9";\n${
      text.replace(/options: .*/, "options: Type.Object({ by: Type.Optional(Type.Integer()) }),")
    }`,
  });
  // One check serves all, since most of its time goes into Volte's own types.
  const { err } = await execute(Deno.execPath(), [
    "check",
    "--config",
    join(ROOT, "deno.json"),
    `--lock=${join(ROOT, "deno.lock")}`,
    RELEASED,
    ...[...Object.keys(files), "bad.ts", "optional.ts"].map((name) => join(path, name)),
  ]);
  const errors = [...err.matchAll(/^TS\d+ \[ERROR\]: (.*)[^]*?^ +at .*\/(.+):\d+:\d+$/gm)];
  const byFile = Object.groupBy(errors, ([, , name]) => name);
  assert.deepEqual(Object.keys(byFile).sort(), ["bad.ts", "optional.ts"], err);
  assert.match(byFile["optional.ts"].join(), /'by' is possibly 'undefined'/);
  assert.match(
    byFile["bad.ts"].join(),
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

Deno.test("an interpreter may pass each call on to a built-in one", async () => {
  const registry = await createRegistry();
  const inner = await registry.create("interpreter", "rtm-interpreter");
  registry.register({
    ...registry.get("interpreter", "rtm-interpreter"),
    name: "passing",
    create: () => ({
      programFor: (program) => inner.programFor(program),
      encode: (program) => inner.encode(program),
      describe: (origin, backward) => inner.describe(origin, backward),
    }),
  });
  const [{ futamura }] = await experiment("inc", { "L-int": "passing" }, { registry });
  assert.match(futamura.text, /^state4_1_to_0:/m);
});

Deno.test("a loaded optimizer replaces the built-in one, and a plugin must declare its languages", async () => {
  const plugin = (fields) => `export default { name: "mine", summary: "", ${fields} };`;
  const here = folder({
    "idle.ts": plugin(`kind: "optimizer", language: "arl", create: () => ({ optimize: (p) => p })`),
    "lost.ts": plugin(`kind: "translator", language: "counter", create: () => ({})`),
    "p.rl": "(k x) -> (k x) main: entry assert(x || !x || k) assert('true || x) x += '0 exit",
    "k.spec": "k = 'nil",
  });
  const set = ["--set", "plugins=idle.ts"],
    plain = await here.volte("specialize", "p.rl", "k.spec");
  assert.match((await here.volte("optimize", "p.rl", ...set)).out, /assert\('true \|\| x\)/);
  assert.deepEqual(await here.volte("specialize", "p.rl", "k.spec", "--optimize", ...set), plain);
  assert.notDeepEqual(await here.volte("specialize", "p.rl", "k.spec", "--optimize"), plain);
  assert.match(
    (await here.volte("compile", "p.rl", "--static", "k", "--set", "R-spec.optimize=true", ...set))
      .err,
    /Volte's optimizer, but not mine/,
  );
  assert.match(
    (await here.volte("experiment", "add", "--set", "plugins=lost.ts")).err,
    /the translator mine does not declare into/,
  );
});

Deno.test("each slot takes every name that `plugins --json` lists for it", async () => {
  const listed = await json(folder(), "plugins");
  for (const slot of ["L-int", "L-inv"]) {
    const use = listed[slot].map(({ name }) => name);
    assert((await experiment("inc", { [slot]: { use } })).length > 1);
  }
});
