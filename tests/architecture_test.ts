import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./support.ts";

const sources = new Map(
  globSync("{core,plugins,examples}/**/*.ts", { cwd: ROOT }).map((
    path,
  ) => [path, Deno.readTextFileSync(join(ROOT, path))]),
);

function importsOf(path, pattern = /(?:from |import\()"([^"]+)"/g) {
  const code = sources.get(path).replace(/\/\*\*[^]*?\*\//g, "");
  return [...code.matchAll(pattern)].map(([, name]) =>
    name.startsWith(".") ? join(dirname(path), name) : name
  );
}

/** `core`, or a plugin's folder; `plugins` itself for the files that gather them. */
const unitOf = (path) =>
  path.split("/").slice(0, -1).slice(0, path.startsWith("plugins") ? 2 : 1).join("/");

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
  const core = [...sources].filter(([path]) => path.startsWith("core/"));
  assert(core.length > 10);
  for (const [path, text] of core) {
    assert.deepEqual(
      importsOf(path).filter((name) =>
        !name.startsWith("core/") && !name.startsWith("npm:typebox")
      ),
      [],
      path,
    );
    assert.doesNotMatch(
      text,
      /\bDeno\.(?!memoryUsage)|\bconsole\.|\bfetch\(|\b(ARL|RTM|Turing|arl|rtm)\b/,
      path,
    );
  }
});

Deno.test("a plugin reaches the core and other plugins only through their mod.ts, and examples only through the library", () => {
  for (const path of sources.keys()) {
    for (
      const target of importsOf(path).filter((name) =>
        name.endsWith(".ts") && unitOf(name) !== unitOf(path)
      )
    ) {
      assert(
        path.startsWith("examples/") ? target === "mod.ts" : target === `${unitOf(target)}/mod.ts`,
        `${path} imports ${target}`,
      );
    }
  }
});

Deno.test("there is no cycle among the files or among the plugins", () => {
  assert.equal(
    cycleIn(
      new Map(
        [...sources.keys()].map((
          path,
        ) => [path, importsOf(path, /^(?:import|export) (?!type )[^;]*from "([^"]+)"/gm)]),
      ),
    ),
    undefined,
  );
  const units = Map.groupBy(
    sources.keys(),
    (path) => unitOf(path) === "plugins" ? path : unitOf(path),
  );
  const reached = (paths) =>
    paths.flatMap((path) => importsOf(path)).map((name) =>
      unitOf(name) === "plugins" ? name : unitOf(name)
    );
  assert.equal(
    cycleIn(
      new Map([...units].map(([unit, paths]) => [
        unit,
        reached(paths).filter((other) => other !== unit),
      ])),
    ),
    undefined,
  );
});

Deno.test("a package that is named in full has the import map's version, and the two manifests agree", () => {
  const [deno, npm] = ["deno.json", "package.json"].map((name) =>
    JSON.parse(Deno.readTextFileSync(join(ROOT, name)))
  );
  const named = [...sources.keys()].flatMap((path) => importsOf(path)).filter((name) =>
    name.startsWith("npm:")
  );
  assert(named.length > 0);
  for (const name of named) {
    assert(Object.values(deno.imports).includes(name.replace(/\/schema$/, "")), name);
  }
  assert.equal(npm.version, deno.version);
});
