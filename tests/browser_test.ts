import assert from "node:assert/strict";
import { parseXml } from "npm:@rgrove/parse-xml@5.0.0";
import { browserTest } from "./browser.ts";
import { slowAddress } from "./slow_page.ts";
import { example, fixture, folder, volte } from "./support.ts";

const HOSTILE = '</script><b>"\\N&amp;%$}';
const quoted = JSON.stringify(HOSTILE);
const HOSTILE_MACHINE =
  `start: ${quoted}\nfinal: end\n${quoted} _/${quoted} next\nnext left end\ntape: ${quoted}\n`;

const textsIn = (node) =>
  node.name === "text" ? [node.text] : node.children?.flatMap(textsIn) ?? [];

Deno.test('a name such as </script><b>" stays text in DOT, SVG and TikZ', async () => {
  const here = folder({ "m.rtm": HOSTILE_MACHINE });
  const drawn = async (format) => (await here.volte("graph", "m.rtm", "--to", format)).out;
  assert((await drawn("dot")).includes(String.raw`[label="</script><b>\"\\N&amp;amp;%$}"]`));
  assert.deepEqual(
    textsIn(parseXml(await drawn("svg")).root).sort(),
    [HOSTILE, "end", "left", "next", `□/${quoted}`].sort(),
  );
  const [, label] = /\\node at \(.*?\) \{(.*script.*)\};/.exec(await drawn("tikz"));
  assert.doesNotMatch(label.replace(/\{\\char\d+\}/g, ""), /[\\{}%$&<>"]/);
  assert.equal(label.replace(/\{\\char(\d+)\}/g, (_, code) => String.fromCharCode(code)), HOSTILE);
});

const ORDERS = "L-inv.order=reverse,keep,sorted";

/** The interpreter with one test of its move to the right turned around. */
const lopsided = (text) =>
  text.replace("if S_left = 'nil && S = 'BLANK", "if S = 'BLANK && S_left = 'nil");

/** Whether all of each element lies inside its box, from left to right. */
const fitsAcross = (page, selector, box) =>
  page.$$eval(selector, (all, box) =>
    all.length > 0 &&
    all.every((one) =>
      one.getBoundingClientRect().right <= one.closest(box).getBoundingClientRect().right + 1
    ), box);

browserTest("the verdict claims no more than was found", {
  async "the square's corners link to their programs"({ page, text, count }) {
    assert.equal(await text("h1"), "✓ Both ways give the same program.");
    assert.deepEqual([await count(".drawing svg"), await count(".differs")], [5, 0]);
    for (const link of await page.locator(".square a").all()) {
      assert.equal(await count(await link.getAttribute("href")), 1);
    }
    assert.match(await text("#costs"), /Interpreter[^]*Residual[^]*Optimized residual/);
  },
  async "the headline sums up a matrix, and any row opens"({ page, open, text, use, count }) {
    await open(`?${ORDERS}&R-spec.bta=uniform,pointwise`);
    assert.equal(await text("h1"), "✗ The two ways give different programs in 4 of 6 rows.");
    assert.equal(await text(".square .sign"), "≇");
    await use(page.getByRole("link", { name: /^6\./ }));
    assert.match(await text(".row:visible h3"), /Row 6: L-inv.order=sorted R-spec.bta=pointwise/);
    assert.match(
      await text(".row:visible"),
      /difference in spec\(int, p⁻¹\)[^]*difference in spec\(int, p\)/,
    );
    assert.equal(await count(".row:visible .diff:has(.differs)"), 2);
  },
  async "114 rows are not refused, and no column is clipped"(
    { page, choose, submit, count, alsoAtDesk },
  ) {
    alsoAtDesk();
    for (const name of ["L-int", "L-inv", "L-inv.order", "R-inv", "R-spec", "R-spec.bta"]) {
      await choose(name, { label: "each in turn" });
    }
    await submit();
    assert.equal(await count(".matrix tbody tr"), 114);
    assert(await fitsAcross(page, ".matrix td", "section"));
  },
  async "equation (2), trivial and unchecked have headlines of their own"(
    { open, paste, text, count },
  ) {
    await paste("start: a\nfinal: z\na _/_ b\ny _/_ z\n");
    assert.match(await text("h1.open"), /Trivial/);
    await paste(fixture("choosy.rtm"));
    assert.match(await text("h1.open"), /unchecked/);
    await open("?L-inv.order=keep&R-inv=arl-negating-inverter&R-spec.optimize=true");
    await paste("start: 1\nfinal: 3\ncounters: x y\n1 x+ 2\n2 y>0 3\n");
    assert.match(await text("h1.no"), /different programs in equation \(2\)/);
    assert(await count("#residuals .differs:visible") > 0);
  },
  async "a changed control marks the verdict, also after Back"(
    { page, choose, submit, value, text, use, button, alsoAtDesk },
  ) {
    alsoAtDesk();
    const stale = () => page.locator("#stale").isVisible();
    assert(!await stale());
    await choose("L-inv.order", "keep");
    assert(await stale());
    await submit();
    await page.reload();
    assert.equal(new URL(page.url()).search, "?program=inc&L-inv.order=keep");
    assert.equal(await text("#reproduce pre"), "volte experiment inc --set L-inv.order=keep");
    assert(!await stale());
    await page.goBack();
    await page.waitForSelector("#stale");
    assert.deepEqual([await value("L-inv.order"), await page.locator("#working").isVisible()], [
      "keep",
      false,
    ]);
    await use(button("Reset them"));
    await page.waitForSelector("#stale", { state: "hidden" });
    assert.equal(await value("L-inv.order"), "");
    await page.fill("[name=input]", "1");
    await page.waitForSelector("#stepper.stale");
  },
  async "choices that still apply are kept, and others are named"(
    { open, choose, submit, value, text },
  ) {
    await open("?L-inv.order=keep");
    await choose("L-inv", "rtm-inverter");
    await submit();
    assert.match(await text("h1"), /different/);
    await submit("double");
    assert.deepEqual([await value("L-inv.order"), await text(".slot output")], ["keep", "counter"]);
    assert.match(await text("h1"), /different/);
    assert.match(await text(".notice"), /Left out.*L-inv=rtm-inverter\./);
  },
});

browserTest("the controls lead on", {
  async "the machine decides the language"({ page, open, count, text }) {
    assert.equal(await count("select[name=L]"), 0);
    assert.deepEqual(
      await page.getByRole("group", { name: "counter" }).getByRole("button").allInnerTexts(),
      ["double", "add"],
    );
    await open("?program=inc&L=counter");
    assert.match(await text("h1"), /the same program/);
  },
  async "a bad option keeps the machine, and goes with its plugin"(
    { page, choose, submit, value, text },
  ) {
    const machine = await value("machine"), growth = page.locator('[name="R-spec.growth"]');
    await growth.fill("many");
    await submit();
    assert.match(await text(".fault"), /growth cannot be "many"/);
    assert.equal(await value("machine"), machine);
    await choose("R-spec", "trivial");
    assert(!await growth.isVisible());
    await submit();
    assert.equal(new URL(page.url()).search, "?program=inc&R-spec=trivial");
  },
  async "a typo is shown at its line, in the format of its text"({ page, paste, text, value }) {
    const typed = example("adder.tm").text.replace("_ l erase", "_ x erase");
    await paste(typed);
    assert.match(await text(".fault"), /Line 6[^]*x is no direction/);
    assert.deepEqual([await value("format"), await value("machine")], ["tm", typed]);
    assert.equal(
      await page.$eval("textarea", (box) => box.value.slice(box.selectionStart, box.selectionEnd)),
      "seek  _ _ x erase",
    );
  },
  async "the skip link leads to explained slots, and nothing covers a field"(
    { page, use, text, alsoAtDesk },
  ) {
    alsoAtDesk();
    await page.keyboard.press("Tab");
    assert.equal(await text(":focus"), "Skip to the controls");
    await use(page.locator(":focus"));
    assert.match(
      await text("#controls"),
      /R-spec the specializer of R[^]*The binding-time analysis/,
    );
    let fields = 0;
    do {
      await page.keyboard.press("Tab");
      const seen = await page.$eval(":focus", (field) => {
        const { x, y, width, height } = field.getBoundingClientRect();
        return field.contains(
          document.elementFromPoint(x + width / 2, y + Math.min(height / 2, 20)),
        );
      });
      assert(seen, `field ${++fields}`);
    } while (await text(":focus") !== "Run the experiment");
    assert(fields > 15);
  },
  async "both residuals fit"({ page, open, alsoAtDesk }) {
    alsoAtDesk();
    await open("?L-inv.order=keep");
    assert(await fitsAcross(page, ".diff td", ".diff"));
  },
  async "a run shows that it is under way, and can be stopped"({ page }) {
    await page.route("**/", () => {});
    // The browser's driver would wait for the next page.
    const seen = await page.evaluate(async () => {
      const bar = document.querySelector("#working");
      document.querySelector(".primary").click();
      await new Promise((resolve) => setTimeout(resolve, 1100));
      const text = bar.checkVisibility() && bar.innerText;
      bar.querySelector("button").click();
      return [text, bar.checkVisibility()];
    });
    assert.match(`${seen}`, /Working for \d+ s Stop,false/);
  },
  async "a drawing fits its box, opens at full size, and is saved"(
    { page, paste, use, save, alsoAtDesk },
  ) {
    alsoAtDesk();
    await paste(example("adder.tm").text);
    const overflows = () =>
      page.$eval("#machine .drawing", (box) => box.scrollWidth > box.clientWidth);
    assert(!await overflows());
    await use(page.locator("#machine .zoom"));
    assert(await overflows());
    assert.equal((await save('[download="machine.svg"]')).match(/class="node"/g).length, 42 + 1);
    assert.match(await save('[download="machine.tex"]'), /begin\{tikzpicture\}/);
  },
  async "the interpreter is edited in place"(
    { page, use, value, submit, text, save, choose, proof },
  ) {
    await use(page.getByText("Edit the interpreter"));
    const own = await value("interpreter");
    await page.fill("[name=interpreter]", own.replace("goto scan", "goto nowhere"));
    await submit();
    assert.match(await text("#editor .fault"), /Line \d+[^]*nowhere/);
    const broken = lopsided(own);
    await page.fill("[name=interpreter]", broken);
    await submit();
    await submit("gray");
    assert.match(await text(".first"), /From edited\.rl:\d+/);
    assert.equal(await save('[download="edited.rl"]'), broken);
    await proof(".proof .no");
    await choose("L-int", "");
    await submit();
    assert.deepEqual([new URL(page.url()).search, await value("interpreter")], [
      "?program=gray",
      own,
    ]);
  },
  async "the interpreter can be edited for several tapes or counters"(
    { page, use, submit, value, text, choose },
  ) {
    for (const example of ["copy", "double"]) {
      await choose("L-int", "");
      await submit(example);
      await use(page.getByText("Edit the interpreter"));
      await page.fill("[name=interpreter]", `// Mine.\n${await value("interpreter")}`);
      await submit();
      assert.deepEqual([await value("L-int"), await text("h1")], [
        "edited",
        "✓ Both ways give the same program.",
      ]);
    }
    await submit("inc");
    assert.match(await text(".notice"), /Left out.*L-int=edited/);
  },
  async "an ARL program can be p"({ paste, text, count, run, submit, use, button }) {
    await paste(example("fibonacci.rl").text);
    assert.deepEqual([await text(".slot output"), await text("h1")], [
      "arl",
      "✓ Both ways give the same program.",
    ]);
    assert(await count("#interpreter > figure u") > 100);
    await run(example("fibonacci.spec").text.replace(/\/\/.*/g, "").replaceAll("\n", " "));
    const { out } = await volte(["run", "examples/fibonacci.rl", "examples/fibonacci.spec"]);
    assert.equal(await text(".left"), out.trim().replaceAll("\n", " | "));
    await submit("Undo it with p⁻¹");
    await use(button("Last step"));
    assert.match(await text(".outcome") + await text(".moment"), /It halts[^]*in block/);
  },
  async "the page does not wait for the proof"({ open, text }) {
    await open("?program=gray");
    assert.match(await text(".verdict"), /the same program[^]*Looking for a proof/);
  },
  async "a likely slip in a machine is pointed out"({ paste, text }) {
    await paste("0 _ 1 r halt\n0 _ 2 r halt");
    assert.match(await text(".notice"), /Line 2: this rule replaces an earlier one/);
  },
  async "a proof for one row does not speak for its matrix"({ open, paste, text, proof }) {
    await open("?L-inv.order=reverse,keep");
    await paste("start: a\nfinal: b\na _/_ b\n");
    assert.match(await text("h1.yes"), /in all 2 rows/);
    assert.match(await proof(".proof:has(.yes)"), /^This line is about row 1\. ✓ Proved/);
  },
  async "the proof is for p's shape, and a refutation loads its counterexample"(
    { open, text, submit, value, proof },
  ) {
    assert.match(
      await proof(".proof:has(.yes)"),
      /Proved.*\(1\) and \(2\) hold for all well-formed machines of 1 tape/,
    );
    await open("?program=inc&L-int.mirror=false");
    await proof(".proof .yes");
    await submit("copy");
    assert.match(await proof(".proof:has(.no)"), /Refuted[^]*volte prove .*--set L.tapes=2/);
    const copy = await value("machine");
    await submit("Load a counterexample");
    assert.notEqual(await value("machine"), copy);
    assert.match(await text("h1"), /different programs/);
  },
  async 'a name such as </script><b>" stays text'({ page, paste, text, count, value }) {
    await paste(HOSTILE_MACHINE);
    assert.deepEqual([await text(".moment b"), await text(".around b")], [HOSTILE, HOSTILE]);
    assert.equal(await page.locator(".drawing text").first().textContent(), HOSTILE);
    assert.deepEqual([await count("script"), await value("machine")], [1, HOSTILE_MACHINE]);
  },
  async "such a name stays text in the saved pictures"({ paste, save }) {
    await paste(HOSTILE_MACHINE);
    for (const name of ["machine", "space-time-1"]) {
      const texts = textsIn(parseXml(await save(`[download="${name}.svg"]`)).root);
      assert(texts.some((text) => text.includes("</script>")), name);
      const tikz = await save(`[download="${name}.tex"]`);
      assert.match(tikz, /\{\\char60\}\/script\{\\char62\}/);
      assert.doesNotMatch(tikz, /<\/script|&amp/);
    }
  },
  async "the exported file works from disk, there and back"(
    { page, use, count, text, save, alsoAtDesk },
  ) {
    alsoAtDesk();
    const here = folder();
    await here.volte("report", "gray", "--set", ORDERS, "-o", "report.html");
    await page.goto(`file://${here.path}/report.html`);
    const ends = [];
    for (const stepper of await page.locator(".stepper").all()) {
      await use(stepper.getByLabel("Last step"));
      ends.push((await stepper.locator(".cells span").allInnerTexts()).join(""));
    }
    assert.deepEqual([ends, await count("form")], [["11101", "10110"], 0]);
    await use(page.getByRole("link", { name: /^3\./ }));
    assert.match(await text(".row:visible"), /sorted[^]*First difference/);
    assert.match(await save(".row:visible [download^=inversion-2]"), /entry/);
  },
});

browserTest("an address leads back to its page", {
  async "a machine too large for one is kept, and says so"({ page, paste, text, value }) {
    const noise = crypto.getRandomValues(new Uint8Array(40_000)).toHex();
    const machine = `start: a\nfinal: b\na _/_ b\n// ${noise}`;
    await paste(machine);
    await page.reload();
    assert.match(await text(".notice"), /too large for an address/);
    assert.equal(await value("machine"), machine);
  },
  async "two loads give the same marks"({ page, open }) {
    const marks = () => page.locator(".diff .sign").allTextContents();
    await open("?program=copy&R-spec=trivial");
    const first = await marks();
    await page.reload();
    assert(first.includes("≠"));
    assert.deepEqual(await marks(), first);
  },
  async "pages that the reader gave up on hold up no other"({ page, open, text }) {
    const slow = await slowAddress(page.url());
    for (let i = 0; i < 8; i++) await assert.rejects(page.goto(`${slow}&${i}`, { timeout: 500 }));
    await open();
    assert.match(await text("h1"), /the same program/);
  },
});
