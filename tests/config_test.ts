import assert from "node:assert/strict";
import { join } from "node:path";
import { Type } from "npm:typebox@1.4.9";
import { Check } from "npm:typebox@1.4.9/schema";
import { createRegistry, experiment } from "../mod.ts";
import { arl, example, file, fixture, folder, refusal, ROOT, volte } from "./support.ts";

Deno.test("a malformed configuration is refused with its place and the choices", async () => {
  for (
    const [text, expected] of [
      [
        '{\n  "L-inv": {"order": "kep"}\n}',
        /c\.json:2:13: error: L-inv\.order cannot be "kep"[^]*Choose from reverse, keep, sorted/,
      ],
      ['{ "L-int": "rtm" }', /1:3: error: L-int cannot be "rtm"[^]*rtm-interpreter/],
      ['{ "l-inv": "rtm-inverter" }', /1:3: error: the configuration has no key "l-inv"[^]*L-inv/],
      [
        '{ "R-spec": { "use": "trivial", "bta": "uniform" } }',
        /1:33: error: R-spec trivial has no option "bta"/,
      ],
      ['{ "R-spec": { "growth": 0 } }', /1:15: error: R-spec\.growth cannot be 0/],
      [
        '{ "L": "rtm",\n  "L-inv": "counter-inverter" }',
        /2:3: error: L-inv counter-inverter does not fit L rtm/,
      ],
      ['[{}, { "programs": "inc" }]', /1:8: error: programs cannot be "inc"/],
      ['{ "L": [] }', /L is an empty list/],
      ['{ "L": "rtm", "L": "counter" }', /1:15: error: the key "L" stands twice/],
      ['{ "L": rtm }', /1:8: error: this is not JSON/],
      ['{ "plugins": ["./none.ts"] }', /1:3: error: cannot load the plugin/],
      ["null", /the configuration cannot be null/],
    ]
  ) {
    const here = folder({ "c.json": text }),
      { code, err } = await here.volte(
        "experiment",
        "--config",
        "c.json",
        "-o",
        "out.txt",
        "--out",
        "dir",
      );
    assert.match(err, expected);
    assert.deepEqual([code, here.has("out.txt"), here.has("dir")], [2, false, false]);
  }
  assert.match(
    (await volte(["experiment", "--set", "R-spec.bta=online"])).err,
    /--set:1:1: [^]*Choose from uniform, pointwise/,
  );
});

Deno.test("every combination of the built-in plugins keeps the behaviour, and each misaligned one shows", async () => {
  const registry = await createRegistry();
  const all = (kind) => registry.all(kind).map(({ name }) => name);
  const config = {
    "L-int": all("interpreter"),
    "L-inv": { use: all("inverter"), order: ["reverse", "keep", "sorted"] },
    "R-inv": ["arl-inverter", "arl-negating-inverter"],
    "R-spec": [{ bta: ["uniform", "pointwise"], optimize: [false, true] }, "trivial"],
  };
  for (const [program, count] of [["inc", 180], ["copy", 120], ["add", 30]]) {
    // The structured interpreter has one tape.
    const fitting = config["L-int"].filter((name) =>
      program !== "copy" || !/structured/.test(name)
    );
    const results = await experiment(program, { ...config, "L-int": fitting });
    assert.equal(results.length, count);
    for (const { behaviour, alternative, config } of results) {
      assert(
        behaviour.agrees && behaviour.halting > 0 && alternative.behaviour.agrees,
        JSON.stringify(config),
      );
    }
  }
  for (
    const [program, misaligned] of [
      ["inc", { "L-int": "rtm-lopsided-interpreter" }],
      ["inc", { "L-inv": "rtm-padding-inverter" }],
      ["inc", { "R-inv": "arl-negating-inverter" }],
      ["inc", { "R-spec": "trivial" }],
      ["copy", { "L-int": { mirror: false } }],
    ]
  ) {
    assert.equal(
      (await experiment(program, misaligned))[0].equivalent,
      false,
      JSON.stringify(misaligned),
    );
  }
});

Deno.test("a list of values makes one table, with a row for each combination", async () => {
  const { code, out } = await volte([
    "experiment",
    "inc",
    "double",
    "--set",
    "L-inv.order=reverse,keep",
  ]);
  assert.equal(code, 1);
  assert.match(
    out,
    /^program +L +L-int +L-inv +L-inv\.order +\(1\) +\(2\) +behaviour +blocks +interpreter +residual\ninc .* reverse +equivalent +equivalent +agrees +22 .*\ninc .* keep +different .*\ndouble .*\ndouble /,
  );
});

Deno.test("a result's configuration gives that result again, and paths in a file are relative to it", async () => {
  const here = folder();
  const first = await here.volte(
    "experiment",
    "gray",
    "--set",
    "R-spec.optimize=true",
    "--out",
    "a",
    "--json",
  );
  const config = { ...JSON.parse(here.read("a/config.json")), programs: ["program.rtm"] };
  here.write("a/config.json", `\uFEFF// saved\r\n${JSON.stringify(config)}`);
  const again = await here.volte("experiment", "--config", "a/config.json", "--json");
  assert.equal(
    JSON.parse(again.out).results[0].futamura.text,
    JSON.parse(first.out).results[0].futamura.text,
  );
  assert.equal(here.read("a/futamura.rl"), JSON.parse(first.out).results[0].futamura.text);
});

Deno.test("the example plugin fills all six slots, in experiments and in sweeps on workers", async () => {
  const flags = ["--config", "examples/lace/volte.json", "--json"];
  const { results } = JSON.parse(
    (await volte(["experiment", ...flags, "--set", "L-int.wrap=false,true"])).out,
  );
  assert.deepEqual(
    results.map((
      { config, equivalent, behaviour },
    ) => [config.R.use, equivalent, behaviour.agrees]),
    [["lace", true, true], ["lace", false, true]],
  );
  const { out } = await volte([
    "sweep",
    ...flags,
    "--states",
    "12",
    "--symbols",
    "1",
    "--random",
    "3000",
    "--workers",
    "2",
  ]);
  assert.equal(JSON.parse(out).equivalent, 3000);
  assert.match(
    (await volte(["experiment", "inc", ...flags])).err,
    /no interpreter for L rtm and R lace/,
  );
});

Deno.test("a plugin that throws, returns a malformed program or computes the wrong thing is found out", async () => {
  const inverter = (name, invert) => ({
    kind: "inverter",
    name,
    summary: "",
    language: "rtm",
    options: Type.Object({ n: Type.Integer({ default: 1 }) }),
    create: () => ({ invert }),
  });
  const registry = (await createRegistry()).register(
    inverter("throws", (machine) => machine.no.such),
    inverter("doubles", (machine) => ({ ...machine, rules: [...machine.rules, ...machine.rules] })),
    inverter("empty", () => undefined),
    inverter("idle", (machine) => machine),
  );
  const using = (choice) => experiment("inc", { "L-inv": choice }, { registry });
  assert.match(await refusal(() => using("throws")), /the plugin throws failed: Cannot read/);
  assert.match(
    await refusal(() => using("doubles")),
    /L-inv doubles returned a malformed program: not forward deterministic/,
  );
  assert.match(await refusal(() => using("empty")), /L-inv empty returned a malformed program/);
  assert.match(await refusal(() => using({ use: "idle", n: "x" })), /L-inv\.n cannot be "x"/);
  assert.match(
    (await using("idle"))[0].behaviour.mismatch,
    /the simulator should give S_right = '\(1 1 0 1\)/,
  );
});

Deno.test("the shipped schema is the generated one, which takes the examples and knows added plugins", async () => {
  const { out } = await volte(["plugins", "--schema"]), schema = JSON.parse(out);
  assert.equal(
    file(join(ROOT, "docs/config.schema.json")).text,
    out,
    "run: deno task volte plugins --schema -o docs/config.schema.json",
  );
  assert(Check(schema, JSON.parse(example("reasons.json").text)));
  assert(!Check(schema, { "L-inv": { order: "kep" } }) && !Check(schema, { R: "lace" }));
  assert(
    Check(
      JSON.parse(
        (await volte(["plugins", "--schema", "--config", "examples/lace/volte.json"])).out,
      ),
      { R: "lace" },
    ),
  );
});

Deno.test("a specializer whose residual is incomplete, takes other inputs or never halts is found out", async () => {
  const specializer = (name, residual) => ({
    kind: "specializer",
    name,
    summary: "",
    language: "arl",
    create: () => ({ generate: () => () => residual }),
  });
  const whole = async (text) => ({
    program: (await arl(text)).program,
    staticOutput: new Map(),
    reachesExit: true,
    notes: [],
  });
  const registry = (await createRegistry()).register(
    specializer("bare", {}),
    specializer("stranger", await whole("(x) -> (x) a: entry exit")),
    specializer(
      "spin",
      await whole(fixture("spin.rl")),
    ),
    { kind: "specializer", name: "hollow", summary: "", language: "arl", create: () => ({}) },
  );
  const using = (name) =>
    experiment("inc", { "R-spec": name }, { registry, limits: { steps: undefined } });
  assert.match(await refusal(() => using("bare")), /R-spec bare returned a malformed residual/);
  assert.match(
    await refusal(() => using("hollow")),
    /hollow is no specializer: what it creates lacks generate/,
  );
  assert.match(
    (await using("stranger"))[0].behaviour.mismatch,
    /R-spec stranger should give .* S_right is not an input/,
  );
  assert.match(
    (await using("spin"))[0].behaviour.mismatch,
    /R-spec spin should give .* runs on and on/,
  );
});

Deno.test("--set keeps the options that the new plugin has, and gives an option to the plugins that have it", async () => {
  const here = folder({
    "c.json":
      '{"L-inv": {"use": ["rtm-inverter", "rtm-padding-inverter"], "order": "keep"}, "R-spec": [{"bta": "pointwise"}, "trivial"]}',
  });
  const configs = async (...settings) =>
    JSON.parse(
      (await here.volte(
        "experiment",
        "--config",
        "c.json",
        "--json",
        ...settings.flatMap((text) => ["--set", text]),
      )).out,
    ).results.map(({ config }) => config);
  assert.deepEqual(
    (await configs("L-inv=rtm-inverter", "R-spec=trivial")).map((
      c,
    ) => [c["L-inv"].order, c["R-spec"]]),
    [["keep", { use: "trivial" }]],
  );
  assert.deepEqual(
    (await configs("L-inv=rtm-inverter", "R-spec.optimize=true")).map((c) => c["R-spec"].optimize),
    [true, undefined],
  );
  assert.match(
    (await volte(["experiment", "--set", "L=store"])).err,
    /--set:1:1: error: no L-int fits L store/,
  );
});

Deno.test("--out never overwrites an input, and its configuration brings its plugins along", async () => {
  const here = folder({ "inverse.rtm": "start: a\nfinal: b\na _/_ b // mine" });
  assert.match(
    (await here.volte("experiment", "inverse.rtm", "--out", ".")).err,
    /would overwrite inverse.rtm/,
  );
  assert(here.read("inverse.rtm").endsWith("mine") && !here.has("program.rtm"));
  await here.volte(
    "experiment",
    "--config",
    join(ROOT, "examples/lace/volte.json"),
    "--out",
    "lace",
  );
  assert.match(
    (await here.volte("experiment", "--config", "lace/config.json")).out,
    /^p = lace\/program\.dance/,
  );
});
