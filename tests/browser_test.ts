import assert from "node:assert/strict";
import { parseXml } from "@rgrove/parse-xml";
import { example, folder, onPath, startServer, testIf } from "./support.ts";

const CHROMIUM = onPath("chromium", "chromium-browser", "google-chrome");
const HOSTILE = '</script><b>"\\N&amp;%$}';
const quoted = JSON.stringify(HOSTILE);
const HOSTILE_MACHINE =
  `start: ${quoted}\nfinal: end\n${quoted} _/${quoted} next\nnext left end\ntape: ${quoted}\n`;

Deno.test('a name such as </script><b>" stays text in DOT, SVG and TikZ', async () => {
  const here = folder({ "m.rtm": HOSTILE_MACHINE });
  const drawn = async (format) => (await here.volte("graph", "m.rtm", "--to", format)).out;
  assert((await drawn("dot")).includes(String.raw`[label="</script><b>\"\\N&amp;amp;%$}"]`));
  const texts = (node) => node.name === "text" ? [node.text] : node.children?.flatMap(texts) ?? [];
  assert.deepEqual(
    texts(parseXml(await drawn("svg")).root).sort(),
    [HOSTILE, "end", "left", "next", `□/${quoted}`].sort(),
  );
  const [, label] = /\\node at \(.*?\) \{(.*script.*)\};/.exec(await drawn("tikz"));
  assert.doesNotMatch(label.replace(/\{\\char\d+\}/g, ""), /[\\{}%$&<>"]/);
  assert.equal(label.replace(/\{\\char(\d+)\}/g, (_, code) => String.fromCharCode(code)), HOSTILE);
});

testIf(
  CHROMIUM,
  "no Chromium on the PATH",
  "the page works in a browser, with a clean console",
  async (t) => {
    const { chromium } = await import("playwright-core");
    await using server = await startServer("--max-seconds", "60");
    await using browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-background-networking", "--disable-quic"],
    });
    const page = await browser.newPage(), noise = [];
    page.on("console", (message) => noise.push(message.text())).on(
      "pageerror",
      (error) => noise.push(error.message),
    );
    const text = (selector) => page.locator(selector).first().innerText();
    const submit = (name) =>
      Promise.all([
        page.waitForEvent("load"),
        page.getByRole("button", { name, exact: true }).click(),
      ]);
    const tape = async () => (await page.locator(".cells span").allInnerTexts()).join("");

    await t.step(
      "the default page leads with the verdict, and the square's corners link to their programs",
      async () => {
        await page.goto(server.address);
        assert.match(await text("h1"), /the same program/);
        assert.deepEqual([
          await page.locator(".drawing svg").count(),
          await page.locator(".differs").count(),
        ], [5, 0]);
        for (const link of await page.locator(".square a").all()) {
          assert.equal(await page.locator(await link.getAttribute("href")).count(), 1);
        }
        assert.match(await text("#costs"), /Interpreter[^]*Residual[^]*Optimized residual/);
      },
    );
    await t.step("nothing sticks out at a phone's width", async () => {
      await page.setViewportSize({ width: 360, height: 700 });
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
      await page.setViewportSize({ width: 1280, height: 800 });
    });
    await t.step("switching the rule order shows the difference, also after a reload", async () => {
      await page.selectOption('[name="L-inv.order"]', "keep");
      await submit("Run the experiment");
      await page.reload();
      assert.equal(new URL(page.url()).search, "?program=inc&L-inv.order=keep");
      assert.match(await text("h1"), /different programs/);
      assert.match(await text(".differs"), /≠/);
      assert.equal(await text("#reproduce pre"), "volte experiment inc --set L-inv.order=keep");
    });
    await t.step("the stepper goes there and back by keyboard, and runs the inverse", async () => {
      await page.fill(".inputs [name=input]", "1 1 1 0");
      await submit("Run p");
      await page.getByLabel("Step", { exact: true }).press("End");
      assert.deepEqual([await tape(), await text(".moment")], [
        "0001",
        "Step 17, in state 6, after 5 _/_ 6",
      ]);
      for (let i = 0; i < 17; i++) await page.getByRole("button", { name: "Back" }).press("Enter");
      assert.deepEqual([await tape(), await text(".moment")], ["1110", "Step 0, in state 1"]);
      await submit("Undo it with p⁻¹");
      assert.match(await text(".outcome"), /halts after 17 steps with 1 1 1 0/);
      await submit("Run p⁻¹");
      assert.match(await text(".outcome"), /halts after 5 steps with 0 1 1 0/);
    });
    await t.step(
      "a pasted ordinary machine finds its format, and runs on a tape in its own notation",
      async () => {
        await page.fill("textarea", example("adder.tm").text);
        await page.fill(".inputs [name=input]", "11+1 1");
        await Promise.all([page.waitForEvent("load"), page.press(".inputs [name=input]", "Enter")]);
        assert.match(await text(".outcome"), /with 1 1 \+ 1 GAP 1 \| nothing \| 1 1 1 _ _ 1\./);
        assert.deepEqual([
          await page.inputValue("[name=format]"),
          await page.inputValue('[name="L-inv.order"]'),
        ], ["tm", "keep"]);
        await page.selectOption("[name=format]", "rtm");
      },
    );
    await t.step("a mistake is shown at its line, and what was typed is kept", async () => {
      const typed = "\nstart: a\nfinal: b\na sideways b\n";
      await page.fill("textarea", typed);
      await submit("Run the experiment");
      assert.match(await text(".fault"), /Line 4[^]*"sideways" is no action/);
      assert.deepEqual(
        await page.$eval(
          "textarea",
          (box) => [box.value, box.value.slice(box.selectionStart, box.selectionEnd)],
        ),
        [typed, "a sideways b"],
      );
    });
    await t.step('a name such as </script><b>" stays text', async () => {
      await page.fill("textarea", HOSTILE_MACHINE);
      await submit("Run the experiment");
      assert.equal(await text(".moment b"), HOSTILE);
      assert.equal(await page.locator(".drawing text").first().textContent(), HOSTILE);
      assert.deepEqual([await page.locator("script").count(), await page.inputValue("textarea")], [
        1,
        HOSTILE_MACHINE,
      ]);
    });
    await t.step("the exported file works from disk, without controls", async () => {
      const here = folder();
      await here.volte(
        "report",
        "gray",
        "--set",
        "L-inv.order=reverse,sorted",
        "-o",
        "report.html",
      );
      await page.goto(`file://${here.path}/report.html`);
      await page.getByLabel("Last step").click();
      assert.deepEqual([
        await tape(),
        await page.locator("form").count(),
        await page.locator(".matrix tbody tr").count(),
      ], ["11101", 0, 2]);
    });
    assert.deepEqual(noise, []);
  },
);
