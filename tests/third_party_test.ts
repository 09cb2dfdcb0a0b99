/** A third party's languages go through every command, unless they lack what one needs. */
import assert from "node:assert/strict";
import { join } from "node:path";
import {
  createRegistry,
  defaultLimits,
  experiment,
  generatingExtension,
  invert,
  load,
  optimize,
  printStore,
  signedStores,
  sweep,
} from "../mod.ts";
import { arl, folder, refusal, ROOT, startServer, store } from "./support.ts";

const LACE = ["--config", join(ROOT, "examples/lace/volte.json")];
const TALLY_PLUGIN = join(ROOT, "tests/plugins/tally.ts"),
  TALLY = ["--set", `plugins=${TALLY_PLUGIN}`];
const SUM = { name: "p.tally", text: "k x\nadd x k\nneed x\nswap k x\n" };

/** Each row is a command, its status, and what it prints. Together they must cover the commands. */
async function holdsFor(here, flags, rows) {
  const listed = (await here.volte("help")).out.match(/(?<=^ {2})[a-z]+(?= )/gm);
  const tried = new Set(["serve", "new", ...rows.map(([line]) => line.split(" ")[0])]);
  assert.deepEqual(listed.filter((name) => !tried.has(name) && name !== "volte"), []);
  assert(listed.length > 15);
  for (const [line, status, pattern] of rows) {
    const { code, out, err } = await here.volte(...line.split(" "), ...flags);
    assert.equal(code, status, `${line}\n${out}${err}`);
    assert.match(out + err, pattern, line);
  }
}

async function pageFor(flags, fields) {
  await using server = await startServer(...flags);
  return await (await fetch(`${server.address}?${new URLSearchParams(fields)}`)).text();
}

Deno.test("Lace goes through every command, or is refused for what it lacks", async () => {
  const here = folder({
    "p.lace": "Program = '((each ((on up ((add x 1))))))",
    "moves.spec": "Moves = '(up down up)",
    "in.spec": "x = '1 y = '2",
    "all.spec": "x = '1 y = '2 Moves = '(up up)",
  });
  const lacks = /the language lace does not offer that/;
  await holdsFor(here, LACE, [
    ["check p.lace", 0, /well-formed lace/],
    ["run p.lace all.spec", 0, /x = '3/],
    ["run p.lace all.spec --backward", 0, /x = '999/],
    ["invert p.lace", 0, /\(back \(\(on up \(\(sub x 1/],
    ["normalize p.lace", 0, /\(each/],
    ["convert p.lace", 0, /\(each/],
    ["compare p.lace p.lace", 0, /textually equivalent/],
    ["specialize p.lace moves.spec", 0, /^Program = '\(\n {2}\(add x 1\)\n {2}\(add x 1\)\n\)\n$/],
    ["specialize p.lace moves.spec --measure in.spec", 0, /^source .*\nlace-unroller .* same\n$/m],
    ["specialize p.lace moves.spec --optimize", 2, lacks],
    ["specialize p.lace moves.spec --bta uniform", 2, /lace-unroller has no analysis/],
    ["annotate p.lace moves.spec", 2, /lace-unroller has no binding times/],
    ["optimize p.lace", 2, lacks],
    ["compile p.lace", 2, lacks],
    ["compile p.lace --static Moves", 2, /lace-unroller cannot write itself out/],
    ["graph p.lace", 2, lacks],
    ["experiment", 0, /textually equivalent/],
    ["sweep --states 5 --random 9", 0, /equivalent +9/],
    ["prove", 3, /no prover for R lace/],
    ["report", 0, /Both ways give the same program/],
    ["plugins", 0, /lace-unroller/],
  ]);
  assert.match(await pageFor(LACE, {}), /Both ways give the same program/);
});

Deno.test("a language that lowers to ARL goes through every command, and through the slots", async () => {
  const here = folder({
    "p.tally": SUM.text,
    "p.spec": "k: 2 x: 3",
    "k.txt": "k: 2",
    "x.txt": "x: 3",
    "zero.txt": "k: 0 x: 0",
    "out.txt": "k: 5 x: 2",
    "minus.txt": "k: -1 x: 2",
    "p.rl": "(a b) -> (a b) e: entry b += a assert(b > '0) (a . b) <- (b . a) exit",
    "int.tally": "Program x\nneed x\n",
    "inv.tally": "Program\n",
    "idle.tally": "Start Final Rules S_right\n",
    "good.spec": "Program = '(a) v_x = '1",
    "bad.spec": "Program = '(a) v_x = '0",
  });
  const slots = "--set L=store --set L-int=int.tally --set L-inv=inv.tally";
  await holdsFor(here, TALLY, [
    ["check p.tally", 0, /well-formed tally/],
    ["run p.tally p.spec", 0, /^k: 5\nx: 2\n$/],
    ["run p.tally minus.txt", 2, /-1, which is no ARL value/],
    ["run p.tally out.txt --backward", 0, /^k: 2\nx: 3\n$/],
    ["run p.tally zero.txt --backward", 1, /^p\.tally:3:1: error: running backward/],
    ["invert p.tally", 0, /v_x -= v_k/],
    ["invert p.tally -o p.tally", 2, /cannot write the format tally/],
    ["normalize p.tally", 0, /^k x\nadd x k/],
    ["convert p.tally --to rl", 0, /v_x \+= v_k/],
    ["compare p.tally p.rl", 0, /textually equivalent/],
    ["specialize p.tally k.txt --bta pointwise --optimize", 0, /\(v_x\) ->[^]*v_x \+= '2/],
    ["specialize p.tally k.txt --measure x.txt", 0, /pointwise, optimized .* same/],
    ["annotate p.tally k.txt --why v_k", 0, /p\.tally:4:1/],
    ["optimize p.tally", 0, /v_x \+= v_k/],
    ["compile p.tally", 0, /export const backward/],
    ["compile p.tally --static k", 0, /v_k/],
    ["graph p.tally", 0, /^digraph/],
    ["experiment p.tally", 0, /p\.tally, lowered[^]*equivalent[^]*on v_k = '2, v_x = '3/],
    [`experiment good.spec ${slots}`, 0, /textually equivalent/],
    [`experiment bad.spec ${slots}`, 1, /^int\.tally:2:1: error/m],
    [`sweep ${slots} --set L.instructions=(a) --set L.sample=v_x='0`, 1, /int\.tally:2:1/],
    ["prove --set L-int=idle.tally", 1, /^wrong: the texts agree/],
    ["report p.tally", 0, /^(?![^]*embedding)[^]*lowered to arl/],
    ["plugins --schema", 0, /\\\\\.tally\$/],
  ]);
  const pasted = await pageFor(TALLY, { machine: SUM.text, format: "tally" });
  assert.match(pasted, /lowered to arl[^]*Both ways give the same program/);
  const edited = { "L-int": "edited", "interpreter": here.read("idle.tally") };
  assert.match(await pageFor(TALLY, edited), /L-int edited\.tally should give/);
});

Deno.test("the library lowers too", async () => {
  const context = { registry: await createRegistry([TALLY_PLUGIN]) },
    sum = await load(SUM, context);
  const text = ({ language, program }) => language.print(program);
  assert.match(text(await invert(sum, {}, context)), /v_x -= v_k/);
  assert.match(text(await optimize(sum, context)), /v_x \+= v_k/);
  const compiler = await generatingExtension(sum, ["k"], { bta: "pointwise" }, context);
  const { program } = compiler(store("k = '7"));
  assert.match(text({ ...await invert(sum, {}, context), program }), /v_x \+= '7/);
  assert.equal((await experiment(sum, {}, context))[0].finding, "equivalent");
});

Deno.test("integers of any sign and size read back, and ARL refuses them", async () => {
  const text = "x = '(-9007199254740992 -9007199254740991 -1 0 18446744073709551616)\n";
  const { store: wide } = signedStores.parse({ name: "s", text }, defaultLimits);
  assert.equal(printStore(wide), text);
  assert.deepEqual([wide.get("x").hd, wide.get("x").tl.hd], [-(2n ** 53n), 1 - 2 ** 53]);
  const subject = await arl("(x) -> (x) main: entry exit"), { language, program } = subject;
  for (const value of [-1, 2n ** 64n, { hd: "a", tl: { hd: { hd: -1, tl: null }, tl: null } }]) {
    const input = new Map([["x", value]]), no = /the input x holds .* no ARL value/;
    assert.match(await refusal(() => language.run(program, input, defaultLimits)), no);
    for (const use of ["offline", "trivial"]) {
      const compiler = await generatingExtension(subject, ["x"], { use });
      assert.match(await refusal(() => compiler(input)), no);
    }
  }
});

Deno.test("a configuration names the optimizer that serves, also in what it writes out", async () => {
  const here = folder({
    "idle.ts": `export default { kind: "optimizer", name: "idle", summary: "", language: "arl",
      create: () => ({ optimize: (p) => p }) };`,
  });
  const config = { "plugins": [join(here.path, "idle.ts")], "R-spec": { optimize: true } };
  const trivial = async (more) =>
    (await sweep({ states: 3, symbols: 2 }, { ...config, ...more }, { check: 0, workers: 2 }))
      .trivial;
  assert.equal(await trivial({}), 40);
  assert(await trivial({ optimizer: "arl-optimizer" }) > 40);
  const set = ["--set", "plugins=idle.ts", "--set", "optimizer=arl-optimizer"];
  await here.volte("experiment", ...set, "--out", "r");
  assert.equal(JSON.parse(here.read("r/config.json")).optimizer, "arl-optimizer");
  assert.match(
    await refusal(() => experiment("inc", { prover: "mine" })),
    /prover cannot be "mine"[^]*Choose from lockstep/,
  );
});

Deno.test("what a plugin throws later, from a promise, an iterator or a part, is put down to it", async () => {
  const boom = () => assert.fail("boom"), registry = await createRegistry();
  const rtm = await registry.create("language", "rtm");
  const generator = {
    space: () => ({ count: 1, at: boom }),
    *shrink() {
      yield boom();
    },
  };
  registry.register(
    { kind: "language", name: "late", summary: "", create: () => ({ ...rtm, generator }) },
    {
      kind: "loader",
      name: "late",
      summary: "",
      create: () => ({ load: () => Promise.resolve().then(boom) }),
    },
  );
  const late = await registry.create("language", "late"),
    { load } = await registry.create("loader", "late");
  for (
    const use of [load, () => late.generator.space().at(0), () => [...late.generator.shrink()]]
  ) {
    assert.match(await refusal(use), /the plugin late failed: boom/);
  }
});
