/** Volte on a machine that is not ours: an empty cache, no network, CRLF, and interrupts. */
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, globSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { execute, folder, ROOT, VOLTE, volte } from "./support.ts";

Deno.test("on an empty cache and offline, an experiment works and a missing library is named", async () => {
  // A registry that is down.
  await using registry = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(null, { status: 403 }),
  );
  const env = {
    DENO_DIR: folder().path,
    NPM_CONFIG_REGISTRY: `http://127.0.0.1:${registry.addr.port}/`,
  };
  const task = (...args) => execute(Deno.execPath(), ["task", ...args], { env });
  for (const args of [["experiment"], ["volte", "--help"]]) {
    const { code, err } = await task(...args);
    assert.deepEqual([code, /Download/.test(err)], [0, false], err);
  }
  for (
    const [args, library] of [
      [["graph", "inc", "--to", "svg"], /@viz-js\/viz/],
      [["run", join(ROOT, "examples/mask.yaml")], /js-yaml|parse-xml|argparse|esprima|sprintf-js/],
    ]
  ) {
    const { code, err } = await task("volte", ...args);
    assert.match(err, /^Download /m);
    assert.match(
      /^error: this needs the library (\S+), which .*403/m.exec(err)?.[1] ?? "",
      library,
      err,
    );
    assert.doesNotMatch(err, /bug|plugin \w+ failed/);
    assert.equal(code, 2);
  }
});

Deno.test("an older Deno is told which one is needed", async () => {
  const here = folder({
    "old.ts": `Object.defineProperty(Deno, "version", { value: { deno: "2.7.14" } });
      await import(${JSON.stringify(VOLTE.at(-1))});`,
  });
  const { code, err } = await execute(Deno.execPath(), VOLTE.with(-1, join(here.path, "old.ts")));
  assert.match(err, /needs Deno 2\.9 or later, and this is Deno 2\.7\.14/);
  assert.equal(code, 2);
});

Deno.test("with CRLF in Volte's own files, results are the same and the page's hashes fit", async () => {
  const copy = folder();
  for (const name of ["core", "plugins", "mod.ts", "deno.json", "deno.lock"]) {
    cpSync(join(ROOT, name), join(copy.path, name), { recursive: true });
  }
  for (const name of globSync("**/*.{ts,js,css,rl,rtm,rcm}", { cwd: copy.path })) {
    copy.write(name, copy.read(name).replaceAll("\n", "\r\n"));
  }
  const args = VOLTE.map((word) => word.replace(ROOT, `${copy.path}/`));
  const crlf = (...more) => execute(Deno.execPath(), [...args, ...more]);
  const all = ["experiment", "inc", "copy", "double", "examples/fibonacci.rl", "--json"];
  assert.deepEqual(await crlf(...all), await volte(all));
  // As a browser reads it.
  const page = (await crlf("report")).out.replaceAll("\r\n", "\n");
  for (const tag of ["style", "script"]) {
    const [, text] = new RegExp(`<${tag}.*?>([^]*?)</${tag}>`).exec(page);
    const hash = createHash("sha256").update(text).digest("base64");
    assert(page.includes(`${tag}-src &#39;sha256-${hash}&#39;`), tag);
  }
});

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

Deno.test("an interrupt ends a busy sweep, and leaves its record but no other file", async () => {
  for (const signal of SIGNALS) {
    const here = folder({ "e.csv": "old" });
    const sweep = "sweep --states 6 --symbols 2 --workers 1 --each e.csv --out r -o o.txt";
    const child = new Deno.Command(Deno.execPath(), {
      args: [...VOLTE, ...sweep.split(" ")],
      cwd: here.path,
    }).spawn();
    while (!here.has("r/sweep.json")) await delay(10);
    await delay(100);
    child.kill(signal);
    const deadline = setTimeout(() => child.kill("SIGKILL"), 30_000);
    const ending = (await child.status).signal;
    clearTimeout(deadline);
    assert.deepEqual(
      [ending, here.read("e.csv"), readdirSync(here.path, { recursive: true }).sort()],
      [signal, "old", ["e.csv", "r", "r/.lock", "r/sweep.json"]],
    );
  }
});

Deno.test("an interrupt that comes while a file is saved acts once the file is whole", async () => {
  // The plugin sends it just before the finished copy gets its name.
  for (
    const [i, args] of [["invert", "inc", "-o", "f"], ["experiment", "--out", "f"], ["new", "f"]]
      .entries()
  ) {
    const here = folder({
      "p.ts": `const { renameSync } = Deno;
        Deno.renameSync = (...names) => {
          Deno.kill(Deno.pid, "${SIGNALS[i]}");
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
          (Deno.renameSync = renameSync)(...names);
        };
        export default [];`,
    });
    const { signal } = await new Deno.Command(Deno.execPath(), {
      args: [...VOLTE, ...args, "--set", "plugins=p.ts"],
      cwd: here.path,
    }).output();
    const left = readdirSync(here.path, { recursive: true }).filter((name) =>
      name.endsWith(".tmp")
    );
    assert.deepEqual([signal, here.has("f"), left], [SIGNALS[i], true, []], args[0]);
  }
});
