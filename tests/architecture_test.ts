import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./support.ts";

const sources = new Map(
  globSync(["mod.ts", "{core,plugins,examples}/**/*.ts"], { cwd: ROOT }).map((
    path,
  ) => [path, Deno.readTextFileSync(join(ROOT, path))]),
);

function importsOf(path, pattern = /(?:from |import\()"([^"]+)"/g) {
  const code = sources.get(path).replace(/\/\*\*[^]*?\*\//g, "");
  return [...code.matchAll(pattern)].map(([, name]) =>
    name.startsWith(".") ? join(dirname(path), name) : name
  );
}

const manifest = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.json")));
const ENTRIES = Object.values(manifest.exports).map((path) => join(path));
const under = (folder) => [...sources.keys()].filter((path) => path.startsWith(folder));

/** The folder of a file, if that is a plugin or a part of one: `plugins/arl/bta`, say. */
const unitOf = (path) =>
  path.startsWith("core/") ? "core" : dirname(path).split("/").slice(0, 3).join("/");

/** The modules that an entry point passes on whole. */
function reexported(path) {
  return [path, ...importsOf(path, /^export \* (?:as \w+ )?from "([^"]+)"/gm).flatMap(reexported)];
}

function cycleIn(edges) {
  const done = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) return [...trail, node];
    if (done.has(node)) return undefined;
    done.add(node);
    return (edges.get(node) ?? []).map((next) => visit(next, [...trail, node])).find(Boolean);
  };
  return [...edges.keys()].map((node) => visit(node, [])).find(Boolean);
}

Deno.test("the core imports no plugin, does no I/O, and names no language", () => {
  for (const path of under("core/")) {
    assert.deepEqual(
      importsOf(path).filter((name) => !/^(core\/|npm:typebox)/.test(name)),
      [],
      path,
    );
    assert.doesNotMatch(
      sources.get(path),
      /\b(Deno|process|console|globalThis|performance)\.|\bfetch\(|\b(arl|rtm|turing|bennett)\b|--[a-z]|\bvolte [a-z]+`/i,
      path,
    );
  }
});

Deno.test("plugins and examples use each other only through what a third party can import", () => {
  const open = new Set(ENTRIES.flatMap(reexported));
  const users = [
    "plugins/arl/",
    "plugins/janus/",
    "plugins/machines/",
    "plugins/store/",
    "examples/",
  ].flatMap(under);
  for (const path of users.filter((path) => !ENTRIES.includes(path))) {
    for (const target of importsOf(path).filter((name) => name.endsWith(".ts"))) {
      if (unitOf(target) === unitOf(path)) continue;
      assert(
        open.has(target) && target.endsWith("mod.ts") && unitOf(target) !== "core",
        `${path} imports ${target}`,
      );
    }
  }
});

Deno.test("a folder is a plugin exactly if it has a plugin.ts, and all of those are built in", () => {
  const listed = importsOf("plugins/mod.ts").filter((path) => path.endsWith("/plugin.ts"));
  const defining = under("plugins/").filter((path) => /^ +definePlugin\(/m.test(sources.get(path)));
  assert.deepEqual(defining.sort(), listed.sort());
  assert.deepEqual(under("plugins/").filter((path) => path.endsWith("/plugin.ts")).sort(), listed);
});

Deno.test("front ends import no plugin", () => {
  for (const path of under("plugins/frontends/")) {
    const plugins = importsOf(path).filter((name) =>
      /^plugins\/(?!frontends\/|kit\/|mod\.ts)/.test(name)
    );
    assert.deepEqual(plugins, [], path);
  }
});

Deno.test("there is no cycle among the files or among the folders", () => {
  const loading = /^(?:import|export) (?!type )[^;]*from "([^"]+)"/gm;
  const files = new Map([...sources.keys()].map((path) => [path, importsOf(path, loading)]));
  assert.equal(cycleIn(files), undefined);
  // That file only names types, so that `definePlugin` can infer them.
  const running = [...sources.keys()].filter((path) => path !== "plugins/programs.ts");
  const folders = [...Map.groupBy(running, unitOf)].map(([unit, paths]) => [
    unit,
    paths.flatMap((path) => importsOf(path)).filter((name) => running.includes(name)).map(unitOf)
      .filter(
        (other) => other !== unit,
      ),
  ]);
  assert.equal(cycleIn(new Map(folders)), undefined);
});

Deno.test("each package has one version, which is locked, and the two manifests agree", () => {
  const [npm, lock] = ["package.json", "deno.lock"].map((name) =>
    JSON.parse(Deno.readTextFileSync(join(ROOT, name)))
  );
  const named = [...sources.keys()].flatMap((path) => importsOf(path))
    .flatMap((name) => /^npm:.+?@[\d.]+/.exec(name) ?? []);
  assert(named.length > 0);
  for (const name of named) assert(Object.hasOwn(lock.specifiers, name), name);
  const packages = Object.keys(lock.specifiers).map((name) => name.replace(/@[^@]+$/, ""));
  assert.equal(new Set(packages).size, packages.length);
  assert.equal(npm.version, manifest.version);
});
