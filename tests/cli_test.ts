import assert from "node:assert/strict";
import { join } from "node:path";
import {
  execute,
  fixture,
  folder,
  onPath,
  ROOT,
  testIf,
  volte,
  withVolteOnPath,
} from "./support.ts";

Deno.test("bad usage gets a message and exit 2", async () => {
  for (
    const [args, expected] of [
      [["expriment"], /no command "expriment"[^]*Choose from experiment/],
      [["run"], /lacks its PROGRAM/],
      [["invert", "inc", "dec"], /no use for "dec"/],
      [["run", "inc", "--tpae", "1"], /no flag --tpae/],
      [["run", "inc", "--tape", "--json"], /--tape lacks its SYMBOLS/],
      [["run", "inc", "--max-steps", "-1"], /cannot be "-1"/],
      [["run", "icn"], /no file or built-in program icn[^]*inc, dec/],
      [["check", "none.rl"], /cannot read none\.rl/],
      [["check", "docs"], /cannot read docs/],
      [["check", "LICENSE"], /cannot tell the format/],
      [["optimize", "inc"], /cannot optimize inc/],
      [["compare", "inc", "double"], /is in rtm, but/],
      [["invert", "inc", "--set", "L-inv.order=keep,sorted"], /not a list/],
      [["invert", "inc", "-o", "no/such/folder.rtm"], /cannot write no\/such/],
      [[], /Usage: volte COMMAND/],
    ]
  ) {
    const { code, err } = await volte(args);
    assert.match(err, expected);
    assert.equal(code, 2);
  }
});

Deno.test("an output file is written whole, through links, or not touched", async () => {
  const here = folder({
    "bad.rl": "(x) ->",
    "out": "precious",
    "utf16.rl": new Uint8Array([0xff, 0xfe, 0x28, 0]),
  });
  for (
    const args of [["invert", "bad.rl"], ["check", "bad.rl"], ["run", "inc", "--tape", "2"], [
      "report",
      "bad.rl",
    ]]
  ) {
    assert.notEqual((await here.volte(...args, "-o", "out")).code, 0);
    assert.equal(here.read("out"), "precious");
  }
  assert.match((await here.volte("check", "utf16.rl")).err, /not UTF-8/);
  Deno.symlinkSync("out", join(here.path, "link"));
  assert.deepEqual(await here.volte("run", "inc", "-o", "link"), { code: 0, out: "", err: "" });
  assert.deepEqual([here.read("out"), [...Deno.readDirSync(here.path)].length], ["0 0 1 1\n", 4]);
});

Deno.test("commands join by pipes, and a closed pipe is no error", async () => {
  const script =
    "volte invert examples/fibonacci.rl | volte invert - | volte optimize - | volte run - examples/fibonacci.spec; volte compile examples/cipher.rl | true";
  assert.deepEqual(await execute("sh", ["-c", script], { env: withVolteOnPath() }), {
    code: 0,
    out: "a = '832040\nb = '1346269\n",
    err: "",
  });
});

Deno.test("run goes backward, and puts statistics and the trace on standard error", async () => {
  const { out, err } = await volte([
    "run",
    "examples/fibonacci.rl",
    "-",
    "--backward",
    "--stats",
    "--trace",
  ], { input: "a = '1 b = '1" });
  assert.equal(out, "n = '1\n");
  assert.match(err, /\n +2 +step +n \+= '1 +n = '1\n[^]*\n6 steps, 4 jumps, cost 14\n$/);
  assert.match(
    (await volte(["run", "inc", "--trace"])).err,
    /^ +0 +1 +\[_\] 1 1 0 1\n.*\n +2 +3 +2 right 3 +\[1\] 1 0 1\n/,
  );
});

Deno.test("a trace can be limited to some blocks or variables", async () => {
  const trace = async (...flags) =>
    (await volte(["run", "examples/fibonacci.rl", "-", ...flags], { input: "n = '2" })).err;
  assert.match(
    await trace("--trace-block", "done"),
    /^ +9 +done +n \^= '0 +n = 'nil\n +done +exit\n$/,
  );
  assert.deepEqual((await trace("--trace-variable", "n")).match(/\w+ = .*/g), [
    "n = '2",
    "n = '1",
    "n = '0",
    "n = 'nil",
  ]);
  assert.match(await trace("--trace-block", "don"), /no block or state don[^]*start, loop/);
  assert.match(await trace("--trace-variable", "m"), /no variable m/);
});

Deno.test("a failure of a backward run says so, and shows the line as it was run", async () => {
  const run = (input) => volte(["run", "examples/fibonacci.rl", "-", "--backward"], { input });
  assert.match(
    (await run("a = '5 b = 'x")).err,
    /running backward, - needs numbers\n +a \+= b\n.*\n +Backward, that line reads: a -= b/,
  );
  assert.match((await volte(["run", "inc", "--tape", "2", "--backward"])).err, /running backward/);
});

Deno.test("deno task takes paths from where the user stands", async () => {
  const { out } = await execute("env", [
    "-u",
    "INIT_CWD",
    Deno.execPath(),
    "task",
    "volte",
    "run",
    "fibonacci.rl",
    "fibonacci.spec",
  ], { cwd: join(ROOT, "examples") });
  assert.equal(out, "a = '832040\nb = '1346269\n");
});

testIf(
  Deno.build.os === "linux" && onPath("script"),
  "no script command",
  "a terminal gets colour unless NO_COLOR is set, and progress during long work",
  async () => {
    const here = folder({
      "spin.rl": fixture("spin.rl"),
      "nil.spec": "S_right = 'nil",
    });
    const onTerminal = async (command) =>
      (await execute("script", ["-qec", command, "/dev/null"], {
        cwd: here.path,
        env: withVolteOnPath(),
      })).out;
    assert(
      (await onTerminal("env -u NO_COLOR volte experiment")).includes(
        "\x1b[32mtextually equivalent",
      ),
    );
    assert(!(await onTerminal("volte experiment")).includes("\x1b"));
    // The work is ended as soon as its progress has been seen.
    const shows = async (command, pattern) => {
      await using child = new Deno.Command("script", {
        args: ["-qec", `exec ${command}`, "/dev/null"],
        cwd: here.path,
        env: withVolteOnPath(),
        stdin: "piped",
        stdout: "piped",
        stderr: "null",
      }).spawn();
      let out = "";
      for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
        if (pattern.test(out += text)) break;
      }
      await child.stdin.close();
      assert.match(out, pattern);
    };
    await shows("volte run spin.rl nil.spec", /working for \d+ s, at step [\d,]+/);
    await shows(
      "volte sweep --states 4 --symbols 2",
      /[█░]{24} [\d,]+ of 17,640, [\d,]+\/s, \d+ s left/,
    );
  },
);
