import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defaultLimits, load, parseStore, printStore, VolteError } from "../mod.ts";
import { needsNewProcess, runWarm } from "./warm.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const SHARED = join(ROOT, "..", "shared");
const { tasks } = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));

/** Deno's arguments for Volte, as a user's are. */
export const AS_INSTALLED = [
  "run",
  /--v8-flags=\S+/.exec(tasks.volte)[0],
  "-RWE",
  "--allow-net=127.0.0.1",
  "--no-prompt",
  "--config",
  join(ROOT, "deno.json"),
  `--lock=${join(ROOT, "deno.lock")}`,
  join(ROOT, "plugins/frontends/cli/main.ts"),
];

/** The same without the lines that Deno prints when it first meets a library. */
export const VOLTE = AS_INSTALLED.toSpliced(1, 0, "--quiet");

/** A test that needs something from outside the project, and says so where that is missing. */
export function testIf(available, missing, name, fn) {
  Deno.test({
    name: available ? name : `${name} (skipped: ${missing})`,
    ignore: !available,
    fn,
    sanitizeOps: false,
    sanitizeResources: false,
  });
}

export const sharedTest = (name, fn) => testIf(existsSync(SHARED), "no ../shared folder", name, fn);

export function onPath(...names) {
  const folders = Deno.env.get("PATH").split(":");
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path)
  );
}

export async function execute(command, args, { input = "", cwd = ROOT, env = {} } = {}) {
  const child = new Deno.Command(command, {
    args,
    cwd,
    env: { NO_COLOR: "1", ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => {}),
  ]);
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

/** Runs the real command line. A stack trace is a failure whatever the test expects. */
export async function volte(args, { cwd = ROOT, input, env } = {}) {
  const result = input !== undefined || env || needsNewProcess(args)
    ? await execute(Deno.execPath(), [...VOLTE, ...args], { cwd, input, env })
    : await runWarm(VOLTE.slice(0, -1), args, cwd);
  assert.doesNotMatch(result.err, /Uncaught|\n {4}at /);
  return result;
}

const folders = [];
globalThis.addEventListener(
  "unload",
  () => folders.forEach((path) => Deno.removeSync(path, { recursive: true })),
);

/** A new folder that holds these files, and the command line as run from it. */
export function folder(files = {}) {
  const path = Deno.makeTempDirSync({ prefix: "volte-" });
  folders.push(path);
  const write = (name, content) =>
    Deno.writeFileSync(
      join(path, name),
      typeof content === "string" ? new TextEncoder().encode(content) : content,
    );
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    path,
    write,
    read: (name) => Deno.readTextFileSync(join(path, name)),
    has: (name) => existsSync(join(path, name)),
    volte: (...args) => volte(args, { cwd: path }),
  };
}

/** Puts a `volte` on the PATH, for scripts and documented commands. */
export function withVolteOnPath() {
  const bin = folder({
    volte: `#!/bin/sh\nexec ${
      [Deno.execPath(), ...VOLTE].map((word) => `'${word}'`).join(" ")
    } "$@"\n`,
  });
  Deno.chmodSync(join(bin.path, "volte"), 0o755);
  return { PATH: `${bin.path}:${Deno.env.get("PATH")}` };
}

export const file = (path) => ({ name: path, text: Deno.readTextFileSync(path) });
export const example = (name) => file(join(ROOT, "examples", name));
export const arl = (text) => load({ name: "test.rl", text });
export const store = (text) => parseStore({ name: "test.spec", text });
export const print = ({ language, program }) => language.print(program);

/** A run's output store as text, or its outcome if it does not halt. */
export function outputOf({ language, program }, input, limits = {}) {
  const run = language.run(program, typeof input === "string" ? store(input) : input, {
    ...defaultLimits,
    ...limits,
  });
  return run.outcome === "halted" ? printStore(run.output) : run.outcome;
}

export function runOn({ language, program }, tapes, limits = {}) {
  return language.run(
    program,
    language.tapes.input(program, tapes.map((text) => ({ name: "tape", text }))),
    { ...defaultLimits, ...limits },
  );
}

/** The message with which something is refused. */
export async function refusal(action, kind = "input") {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof VolteError)) throw error;
    assert.equal(error.kind, kind, error.message);
    return error.message;
  }
  assert.fail("it was not refused");
}

/** A seeded source of integers from 0 to n − 1. */
export function seeded(seed) {
  return (n) => Math.floor((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32 * n);
}

/** Starts `volte serve` on a free port. */
export async function startServer(...args) {
  const child = new Deno.Command(Deno.execPath(), {
    args: [...AS_INSTALLED, "serve", "--port", "0", ...args],
    cwd: ROOT,
    env: { NO_COLOR: "1" },
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const reader = child.stdout.getReader(), errors = child.stderr.text();
  const address = new TextDecoder().decode((await reader.read()).value).trim();
  return {
    address,
    async [Symbol.asyncDispose]() {
      child.kill();
      await Promise.all([child.status, reader.cancel()]);
      assert.equal((await errors).replace(/^Download .*\n/gm, ""), "");
    },
  };
}

/** A file of tests/programs. */
export const fixture = (name) => Deno.readTextFileSync(join(ROOT, "tests/programs", name));

/** The command line's result, with its JSON read. */
export async function json(here, ...args) {
  const { code, out, err } = await here.volte(...args, "--json");
  assert(out, err);
  return { code, ...JSON.parse(out) };
}

/** Runs a line of bash in a folder, with `volte` on the PATH. */
export function bash({ path }, line) {
  return execute("bash", ["-c", line], { cwd: path, env: withVolteOnPath() });
}
