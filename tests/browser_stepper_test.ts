import assert from "node:assert/strict";
import { parseXml } from "npm:@rgrove/parse-xml@5.0.0";
import { browserTest } from "./browser.ts";
import { bash, example, fixture, folder } from "./support.ts";

const BEAVER = "1RB1LB_1LA0LC_1RZ1LD_1RD0RA";

/** Runs the command that the page offers, on the machine that it offers. */
async function followAdvice({ text, save, page }, more = "") {
  const link = "#reproduce [download^=machine]";
  const here = folder({ [await page.getAttribute(link, "download")]: await save(link) });
  return await bash(here, `${await text(".further")} ${more}`);
}

browserTest("the stepper shows what volte run gives", {
  async "it goes there and back, and runs the inverse"(
    { page, run, cells, text, use, button, submit, alsoAtDesk },
  ) {
    alsoAtDesk();
    await run("1 1 1 0");
    await page.getByLabel("Step", { exact: true }).press("End");
    assert.deepEqual([await cells(), await text(".moment")], [
      "0001",
      "Step 17, in state 6, after 5 _/_ 6",
    ]);
    for (let i = 0; i < 17; i++) await use(button("◀ Back"));
    assert.deepEqual([await cells(), await text(".moment")], ["1110", "Step 0, in state 1"]);
    await submit("Undo it with p⁻¹");
    assert.match(await text(".outcome"), /halts after 17 steps with 1 1 1 0/);
    await submit("Run p⁻¹");
    assert.match(await text(".outcome"), /halts after 5 steps with 0 1 1 0/);
  },
  async "an ordinary machine takes symbols that its file lacks"(
    { page, paste, text, loading, submit },
  ) {
    await paste(example("adder.tm").text);
    for (const [tape, output] of [["GAP+1", "G A P 1"], ["1a1+11", "1 a 1 1 1"]]) {
      await page.fill("[name=input]", tape);
      await loading(page.press("[name=input]", "Enter"));
      assert.equal(await text(".left"), output);
    }
    await submit("Run its embedding p");
    assert.equal(await text(".left"), "1 a 1 + 1 1 | nothing | 1 a 1 1 1");
    assert.deepEqual(
      await page.locator(".histories figcaption").allInnerTexts(),
      [1, 2, 3].map((i) => `Tape ${i} SVG TikZ`),
    );
    await submit("Undo the embedding with p⁻¹");
    assert.equal(await text(".left"), "1 a 1 + 1 1 | nothing | nothing");
  },
  async "an ordinary machine is stepped in its own terms"({ paste, text, use, button, count }) {
    await paste(BEAVER);
    assert.match(await text(".outcome"), /halts after 107 steps .* in the state Z/);
    await use(button("Last step"));
    assert.match(await text(".moment"), /Step 107, in state Z/);
    assert.equal(await count(".cells div"), 1);
    await paste(fixture("rejecting.tm"));
    assert.match(
      await text(".outcome"),
      /halts after 3 steps with a a b.* in the state halt-reject/,
    );
  },
  async "an ordinary machine starts in the state that is named"(reader) {
    const { page, paste, text, submit, count } = reader;
    await paste("q a b r p\np * * l q\nq b b r p");
    assert.match(await text(".fault"), /--start q/);
    await page.fill("[name=start]", "p");
    await submit();
    assert.equal(await text(".moment"), "Step 0, in state p");
    await reader.run("ba", "Run your machine");
    assert.match(await text("#reproduce pre"), /machine\.tm --start=p/);
    await page.fill("[name=start]", "q");
    await submit();
    assert.match((await followAdvice(reader, "--max-steps 1000")).err, /limit of 1,000 steps/);
    await submit("inc");
    assert.equal(await count("[name=start]"), 0);
  },
  async "a run that does not halt names its limit, and cannot be undone"(reader) {
    const { paste, text, submit, count } = reader;
    await paste(fixture("endless.rtm"));
    assert.match(await text("#stepper .fault"), /limit of 512 MB/);
    assert.match(
      (await followAdvice(reader, "--max-steps 10000000")).err,
      /limit of 10,000,000 steps/,
    );
    await paste("start: a\nfinal: z\ncounters: x\na x=0 b\nb x+ c\nc x>0 b\ninput: 0");
    assert.match(await text("#stepper .fault"), /limit of 10,000,000 steps/);
    assert.match((await followAdvice(reader, "--max-steps 20000000")).err, /limit of 20,000,000/);
    await submit("Undo it with p⁻¹");
    assert.match(await text(".outcome"), /nothing to undo/);
    assert.equal(await count(".stepper"), 0);
  },
  async "any step can be reached, and the head stays in sight"(
    { page, open, run, text, use, button, loading, alsoAtDesk },
  ) {
    alsoAtDesk();
    await open("?program=double");
    await run("40000 0");
    const [steps] = /[\d,]+(?= steps)/.exec(await text(".outcome"));
    await loading(use(button("Last step")));
    assert.match(await text(".moment"), new RegExp(`^Step ${steps},`));
    assert.match(await text(".cells"), /x = 0\s+y = 80000/);
    await page.getByLabel("Go to step").fill("101000");
    await loading(page.getByLabel("Go to step").press("Enter"));
    await loading(use(button("Step ▶")));
    assert.match(await text(".moment"), /^Step 101,001,/);

    await open(`?program=flip&input=${"1+".repeat(600)}`);
    await page.getByLabel("Step", { exact: true }).press("End");
    const inSight = await page.$eval(".spacetime", (box) => {
      const head = [...box.querySelectorAll("path")].at(-1).getBoundingClientRect();
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return box.scrollLeft > 5000 && head.left > left && head.right < right && head.top > top &&
        head.bottom < bottom;
    });
    assert(inSight);
  },
  async "the space-time diagram has a legend, and it and a long result are saved"(
    { run, text, save },
  ) {
    assert.match(await text(".legend"), /Steps 0 to 13, downward\s+head\s+blank\s+0\s+1/);
    const { children } = parseXml(await save('[download="space-time-1.svg"]')).root;
    assert.equal(children.filter(({ name }) => name === "path").length, 14 + 1);
    assert.match(await save('[download="space-time-1.tex"]'), /\{head\};[^]*end\{tikzpicture\}/);
    await run("0 ".repeat(300));
    assert.equal(await save('[download="output.txt"]'), `1${" 0".repeat(299)}\n`);
  },
  async "a large machine is drawn near its start, and near the current state"(
    { page, paste, text, count },
  ) {
    const rules = Array.from({ length: 400 }, (_, i) => `q${i} _/_ q${i + 1}`);
    await paste(`start: q0\nfinal: q400\n${rules.join("\n")}`);
    assert.equal(await count("#machine .node"), 24 + 1);
    await page.getByLabel("Go to step").fill("300");
    await page.getByLabel("Go to step").press("Enter");
    assert.deepEqual((await text(".around")).split(/\s+/), ["q299", "□/□", "q300", "□/□", "q301"]);
  },
  async "a counter machine takes its file's input, and says why it stops"({ paste, run, text }) {
    await paste(fixture("draining.rcm"));
    for (const input of ["input: 3 1", "x = '3 y = '1"]) {
      await run(input);
      assert.equal(await text(".left"), "x = '2 | y = '2");
    }
    await run("0 0");
    assert.match(await text("#stepper .fault"), /stuck[^]*needs x to be above 0, but x is 0/);
    await run(`1 ${Number.MAX_SAFE_INTEGER}`);
    assert.match(await text("#stepper .fault"), /a counter passed the limit of 2\^53 - 1/);
  },
  async "a tape stays with its machine"({ page, run, choose, submit, value, paste }) {
    await run("0 0");
    await choose("L-inv.order", "keep");
    await submit();
    assert.equal(await value("input"), "0 0");
    await page.fill("[name=machine]", `// Mine.\n${await value("machine")}`);
    await submit("Run p");
    assert.equal(await value("input"), "0 0");
    await paste(example("adder.tm").text);
    assert.equal(await value("input"), "111+11");
    await run("1+1", "Run your machine");
    await page.fill("[name=input]", "1+11");
    await submit("inc");
    assert.equal(await value("input"), "1 1 0 1");
  },
});
