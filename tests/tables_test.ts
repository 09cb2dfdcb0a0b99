/** Results for papers: CSV, LaTeX and listings. */
import assert from "node:assert/strict";
import { parse } from "npm:csv-parse@7.0.3/sync";
import { example, execute, folder, json, onPath, testIf } from "./support.ts";

const HOSTILE = ['=1+1,"$x_#%&{~^\\.rtm', "[é漢].rtm"];
const MACHINE = "start: a\nfinal: b\na _/_ b\n";
const EXPERIMENT = ["experiment", "inc", ...HOSTILE, "--set", "L-inv.order=reverse,keep"];
const SWEEP = ["sweep", "--states", "2,3", "--symbols", "2", "--set", "L-inv.order=reverse,keep"];
const MEASURE = ["specialize", "cipher.rl", "key.spec", "--measure", "text.spec"];
const FILES = {
  ...Object.fromEntries(HOSTILE.map((name) => [name, MACHINE])),
  "cipher.rl": example("cipher.rl").text,
  "key.spec": example("cipher-key.spec").text,
  "text.spec": example("cipher-text.spec").text,
  "odd.rl": `(s d) -> (s d) a_b: entry d ^= (s . '"</pre>\\\\end{x}$%漢") s ^= '1 exit`,
  "s.spec": "s = 'nil",
};
const records = (text) => parse(text, { columns: true, cast: true });

Deno.test("CSV reads back to the values of the JSON", async () => {
  const here = folder(FILES),
    csv = async (args) => records((await here.volte(...args, "--to", "csv")).out);
  assert.deepEqual(
    await csv(EXPERIMENT),
    (await json(here, ...EXPERIMENT)).results.map((r) => ({
      "program": r.program.replace(/^=/, "'="),
      "L-inv.order": r.config["L-inv"].order,
      "(1)": r.equivalent ? "equivalent" : "different",
      "(2)": r.alternative.equivalent ? "equivalent" : "different",
      "behaviour": r.behaviour.status,
      "futamura blocks": r.futamura.blocks,
      "inversion blocks": r.inversion.blocks,
      "interpreter cost": r.behaviour.cost.interpreter,
      "futamura cost": r.behaviour.cost.futamura,
      "inversion cost": r.behaviour.cost.inversion,
    })),
  );
  assert.deepEqual(
    await csv(SWEEP),
    (await json(here, ...SWEEP)).results.map((
      { config, counterexamples: _, finding: __, ...counts },
    ) => ({
      "L-inv.order": config["L-inv"].order,
      ...counts,
    })),
  );
  assert.deepEqual(
    (await csv(MEASURE)).map(Object.values),
    (await json(here, ...MEASURE)).measurements.map((m) => Object.values({ ...m, agrees: "same" })),
  );
});

Deno.test("--each has a row for every machine, in order, which adds up to the tally", async () => {
  const here = folder();
  const { results } = await json(here, ...SWEEP, "--workers", "2", "--each", "each.csv");
  const rows = records(here.read("each.csv"));
  for (const { config, states, machines, different, trivial, halting } of results) {
    const own = rows.filter((row) =>
      row.states === states && row["L-inv.order"] === config["L-inv"].order
    );
    const count = (column, value) => own.filter((row) => row[column] === value).length;
    assert.deepEqual(own.map(({ number }) => number), [...Array(machines).keys()]);
    assert.deepEqual(
      [count("verdict", "different"), count("verdict", "trivial"), count("behaviour", "agrees")],
      [different, trivial, halting],
    );
  }
  here.write("m.rtm", rows.findLast(({ verdict }) => verdict === "different").machine);
  assert.match(
    (await here.volte("experiment", "m.rtm", "--set", "L-inv.order=keep")).out,
    /different/,
  );
});

Deno.test("an HTML listing has its static parts in blue, and keeps users' text as text", async () => {
  const { out } = await folder(FILES).volte("annotate", "odd.rl", "s.spec", "--to", "html");
  assert.match(out, /d \^= <span style="color: blue">\(s \. &#39;&#34;&#60;\/pre&#62;/);
  assert.equal(out.match(/<\/pre>/g).length, 1);
});

testIf(onPath("pdflatex"), "no pdflatex on the PATH", "every LaTeX output compiles", async () => {
  const here = folder(FILES);
  for (const args of [EXPERIMENT, SWEEP, MEASURE, ["annotate", "odd.rl", "s.spec"]]) {
    await here.volte(...args, "-o", "t.tex");
    assert.match(here.read("t.tex"), args[0] === "annotate" ? /\\textcolor\{blue\}/ : /\\toprule/);
    const { code, out } = await execute("pdflatex", ["-halt-on-error", "t.tex"], {
      cwd: here.path,
    });
    assert.equal(code, 0, out);
    assert.doesNotMatch(out, /Overfull/);
  }
});
