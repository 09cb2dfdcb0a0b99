/** Optional: PEARL_DIR names a checkout of github.com/Yakokse/PEARL, and PEARL_BIN a build of it. */
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { defaultLimits, equal, generatingExtension, printStore, VolteError } from "../mod.ts";
import { arl, folder, print, store, testIf } from "./support.ts";

const DIR = Deno.env.get("PEARL_DIR"), BIN = Deno.env.get("PEARL_BIN");
const GUESSES = ["0", "1", "3", "5", "nil", "(1 0 1)", "(0 0 1)", "(1 1)", "(a a b)", "(2 1)"].map((
  text,
) => store(`x = '${text}`).get("x"));
const limits = { ...defaultLimits, steps: 1e6 };

async function read(reader) {
  const found = new Map();
  for (const entry of globSync(join(DIR, "progs/**/*.*"))) {
    try {
      found.set(entry, await reader(Deno.readTextFileSync(entry)));
    } catch (error) {
      if (!(error instanceof VolteError)) throw error;
    }
  }
  return found;
}

/** PEARL's standard error if it fails, and otherwise nothing. It can take minutes and print megabytes. */
async function pearl(cwd, ...args) {
  const { success, stderr } = await new Deno.Command(BIN, {
    args,
    cwd,
    stdout: "null",
    signal: AbortSignal.timeout(10_000),
  }).output();
  return success ? undefined : new TextDecoder().decode(stderr);
}

testIf(DIR, "PEARL_DIR is not set", "PEARL's programs and stores are read", async () => {
  const programs = await read(arl), stores = await read(store);
  assert(programs.size > 100 && stores.size > 30, `${programs.size} and ${stores.size}`);
});

testIf(
  DIR && BIN,
  "PEARL_DIR or PEARL_BIN is not set",
  "we read all that PEARL reads, and it reads what we print",
  async () => {
    const programs = await read(arl),
      stores = await read(store),
      here = folder({ "idle.rl": "() -> () a: entry exit" });
    const readsStore = async (path) =>
      !(await pearl(here.path, "interpret", "idle.rl", path))?.includes("parsing");
    for (const path of globSync(join(DIR, "progs/**/*.*"))) {
      if (await pearl(here.path, "invert", path, "out") === undefined) {
        assert(programs.has(path), path);
        here.write("ours", print(programs.get(path)));
        assert.equal(await pearl(here.path, "invert", "ours", "out"), undefined, path);
      } else if (await readsStore(path)) {
        assert(stores.has(path), path);
        here.write("ours", printStore(stores.get(path), { dotted: true }));
        assert(await readsStore("ours"), path);
      }
    }
  },
);

/** Each store that fits a program nearby: as it is and, if it is complete, with each input left out. */
function* jobs(programs, stores) {
  for (const [path, subject] of programs) {
    for (const [storePath, whole] of path.endsWith(".rl") ? stores : []) {
      const { inputs } = subject.program,
        near = [dirname(storePath), dirname(dirname(storePath))].includes(dirname(path));
      if (!near || whole.size === 0 || ![...whole.keys()].every((name) => inputs.includes(name))) {
        continue;
      }
      for (const omitted of [undefined, ...whole.size === inputs.length ? inputs : []]) {
        const fixed = new Map([...whole].filter(([name]) => name !== omitted)),
          open = inputs.filter((name) => !fixed.has(name));
        const samples = [undefined, ...GUESSES].map((guess) =>
          new Map(open.map((name) => [name, guess === undefined ? whole.get(name) ?? null : guess]))
        );
        yield {
          name: `${path} ${storePath} without ${omitted}`,
          path,
          subject,
          fixed,
          open,
          samples,
        };
      }
    }
  }
}

testIf(
  DIR && BIN,
  "PEARL_DIR or PEARL_BIN is not set",
  "where PEARL's residual is right, so is ours, at no more cost",
  async () => {
    const here = folder(), dearer = [];
    let compared = 0;
    for (
      const { name, path, subject, fixed, open, samples } of jobs(
        await read(arl),
        await read(store),
      )
    ) {
      const run = (program, input) => subject.language.run(program, input, limits);
      const sources = samples.map((input) => run(subject.program, new Map([...fixed, ...input])));
      if (!sources.some(({ outcome }) => outcome === "halted")) continue;
      const agrees = (runs) =>
        runs.every(({ outcome, output }, i) =>
          (outcome === "halted") === (sources[i].outcome === "halted") &&
          [...output].every(([variable, value]) =>
            equal(value, sources[i].output.get(variable) ?? null)
          )
        );
      here.write("fixed", printStore(fixed, { dotted: true }));
      for (const bta of ["uniform", "pointwise"]) {
        // Where its specializer would never end, ours makes a variable dynamic.
        const residual = (await generatingExtension(subject, [...fixed.keys()], { bta }))(fixed);
        const ours = samples.map((input) => run(residual.program, input));
        assert(
          agrees(
            ours.map((r) =>
              r.outcome === "halted"
                ? { ...r, output: new Map([...r.output, ...residual.staticOutput]) }
                : r
            ),
          ),
          name,
        );
        here.write("ours", print({ ...subject, program: residual.program }));
        if (residual.program.blocks.length < 500) {
          assert.equal(
            await pearl(here.path, "invert", "ours", "out"),
            undefined,
            name,
          );
        }
        if (residual.notes.length > 0 && bta === "pointwise") continue;
        if (
          await pearl(
            here.path,
            "spec",
            path,
            "theirs",
            "fixed",
            ...bta === "uniform" ? ["-u"] : [],
          ) !== undefined
        ) continue;
        const { program } = await arl(here.read("theirs")).catch(() => ({}));
        const theirs = `${program?.inputs.toSorted()}` === `${open.toSorted()}` &&
          samples.map((input) => run(program, input));
        if (!theirs || !agrees(theirs)) continue;
        compared++;
        const cost = ({ steps, jumps }) => steps + 2 * jumps;
        const i = ours.findIndex((r, i) => r.outcome === "halted" && cost(r) > cost(theirs[i]));
        if (i >= 0) dearer.push(`${name}, ${bta}: ${cost(ours[i])} against ${cost(theirs[i])}`);
      }
    }
    console.log(`Compared with ${compared} of PEARL's residuals.`);
    assert(compared > 30);
    assert.deepEqual(dearer, []);
  },
);
