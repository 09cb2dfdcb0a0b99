/** Nothing is lost, and the exit status is true, wherever the output goes. */
import assert from "node:assert/strict";
import { cpSync, linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bash, example, execute, fixture, folder, onPath, ROOT, testIf } from "./support.ts";

const MACHINE = "start: s\nfinal: f\ns _/_ g\ng right l\nl a/b k\nk left f\ntape: a\n";
const FILES = {
  "m.rtm": MACHINE,
  "m.tm": "0 1 x * halt\n",
  "p.rl": example("fibonacci.rl").text,
  "s.spec": "n = '3",
  "c.json": "{}",
  "plugin.ts": "export default [];",
};

Deno.test("-o never replaces an input with something else", async () => {
  const here = folder({ ...FILES, "m.txt": MACHINE, "p.txt": FILES["p.rl"], "s.txt": "n = '3" });
  symlinkSync("m.txt", join(here.path, "soft"));
  linkSync(join(here.path, "m.txt"), join(here.path, "hard"));
  for (
    const line of [
      "check m.rtm -o m.rtm",
      "check m.txt --format rtm -o m.txt",
      "run m.txt --format rtm -o soft",
      "experiment m.txt --format rtm -o ./hard",
      "graph - --format rtm -o m.txt < m.txt",
      "invert m.txt --format rtm --json -o m.txt",
      "compile p.txt --format rl -o p.txt",
      "specialize p.rl s.spec -o p.rl",
      "run p.rl s.spec -o s.spec",
      "run p.rl s.txt -o s.txt",
      "convert m.tm --embed -o m.tm",
      "experiment --config c.json -o c.json",
      "experiment --set plugins=plugin.ts -o plugin.ts",
      "invert inc --set L-int=p.rl -o p.rl",
      "sweep --states 2 --symbols 1 --config c.json --each c.json",
    ]
  ) {
    const { code, err } = await bash(here, `volte ${line}`);
    assert.deepEqual([code, /overwrite|cannot write/.test(err)], [2, true], `${line}: ${err}`);
  }
  for (const [name, text] of Object.entries(FILES)) assert.equal(here.read(name), text);
  assert.equal(here.read("m.txt"), MACHINE);
});

Deno.test("four commands may rewrite their program, in its own language", async () => {
  const here = folder(FILES);
  const { code, err } = await bash(
    here,
    `set -e; cp m.rtm old.rtm
    for command in invert convert normalize invert; do volte $command m.rtm -o m.rtm; done
    volte optimize p.rl -o p.rl; volte compare m.rtm old.rtm`,
  );
  assert.equal(code, 0, err);
  assert.notEqual(here.read("m.rtm"), MACHINE);
  assert.notEqual(here.read("p.rl"), FILES["p.rl"]);
});

Deno.test("-o writes the format that its extension names, or refuses", async () => {
  const here = folder(FILES);
  for (
    const [args, start] of [
      [["normalize", "inc", "-o", "a.SPEC"], "Start = "],
      [["invert", "a.SPEC", "-o", "b.rtm"], "start: "],
      [["invert", "a.SPEC", "-o", "b.txt"], "Start = "],
      [["run", "inc", "-o", "out.spec"], "S_right = '(0 0 1 1)"],
      [["experiment", "-o", "r.json"], "{"],
      [["experiment", "-o", "r.csv"], "program,"],
      [["experiment", "-o", "r.out"], "p = inc"],
    ]
  ) {
    assert.equal((await here.volte(...args)).code, 0);
    assert(here.read(args.at(-1)).startsWith(start), args.join(" "));
  }
  for (
    const args of [
      ["invert", "inc", "-o", "x.rl"],
      ["optimize", "p.rl", "-o", "x.rtm"],
      ["check", "inc", "-o", "x.csv"],
      ["graph", "inc", "-o", "x.png"],
      ["convert", "inc", "--to", "spec", "-o", "x.rtm"],
      ["invert", "inc", "--json", "-o", "x.rtm"],
      ["sweep", "--states", "6", "--symbols", "2", "-o", "x.html"],
    ]
  ) {
    assert.deepEqual(
      [(await here.volte(...args)).code, here.has(args.at(-1))],
      [2, false],
      `${args}`,
    );
  }
});

Deno.test("--out replaces only what Volte wrote and nobody changed", async () => {
  const here = folder({ "config.json": "{}" });
  for (const command of [["experiment"], ["sweep", "--states", "2", "--symbols", "1"]]) {
    const { code, err } = await here.volte(...command, "--out", ".");
    assert.deepEqual([code, /would overwrite config\.json/.test(err)], [2, true]);
    assert.deepEqual([here.read("config.json"), here.has("program.rtm")], ["{}", false]);
  }
  for (const name of ["inc", "gray"]) {
    assert.equal((await here.volte("experiment", name, "--out", "r")).code, 0);
  }
  const gray = here.read("r/program.rtm");
  here.write("r/interpreter.rl", "// mine");
  assert.match((await here.volte("experiment", "inc", "--out", "r")).err, /r\/interpreter\.rl/);
  assert.deepEqual([here.read("r/interpreter.rl"), here.read("r/program.rtm")], ["// mine", gray]);
});

Deno.test("a reader that has left changes no status, and costs no result", async () => {
  const here = folder({ ...FILES, "spin.rl": fixture("spin.rl"), "nil.spec": "S_right = 'nil" });
  for (
    const [line, status] of [
      ["experiment --set L-inv.order=keep", 1],
      ["run inc --tape 2", 1],
      ["check none.rl", 2],
      ["run spin.rl nil.spec --trace --max-steps 1e8", 3],
      ["run inc --trace --stats -o kept", 0],
    ]
  ) {
    assert.equal(
      (await bash(here, `volte ${line} 2>&1 | true; exit \${PIPESTATUS[0]}`)).code,
      status,
      line,
    );
  }
  assert.equal(here.read("kept"), "0 0 1 1\n");
});

testIf(
  Deno.build.os === "linux",
  "not Linux",
  "devices work, or get a message that fits",
  async () => {
    const run = (line) => bash(folder(), `volte ${line}`);
    assert.deepEqual(await run("run inc -o /dev/stderr"), { code: 0, out: "", err: "0 0 1 1\n" });
    assert.equal((await run("compare inc <(volte convert inc) --format rtm")).code, 0);
    assert.deepEqual(await run("run inc --stats 2>/dev/full"), {
      code: 0,
      out: "0 0 1 1\n",
      err: "",
    });
    for (
      const [line, expected] of [
        ["--help >/dev/full", /No space/],
        ["experiment >/dev/full", /No space/],
        ["run inc -o /dev/shm/volte-test", /keeps \/dev, \/proc and \/sys closed/],
        ["check /dev/shm/m.rtm", /keeps \/dev/],
        ["experiment --out /dev/shm/volte-test", /keeps \/dev/],
      ]
    ) {
      const { code, err } = await run(line);
      assert.match(err, expected);
      assert.deepEqual([code, /--allow|\n {4}at /.test(err)], [2, false]);
    }
  },
);

testIf(
  onPath("node"),
  "no Node on the PATH",
  "the launcher says so if npm left Deno out",
  async () => {
    const { path } = folder();
    cpSync(join(ROOT, "plugins/frontends/cli/launcher.js"), join(path, "launcher.mjs"));
    const { code, err } = await execute("node", ["launcher.mjs"], {
      cwd: path,
      env: { NODE_PATH: "" },
    });
    assert.match(err, /^error: Volte runs on Deno[^]*--include=optional\.\n$/);
    assert.equal(code, 2);
  },
);
