/** A served page in Chromium, as a reader uses it. */
import assert from "node:assert/strict";
import { onPath, startServer, testIf } from "./support.ts";

const CHROMIUM = onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

/** The reader at the desk uses only the keyboard. */
const READERS = [
  { name: "by keyboard at 1366 × 650", viewport: { width: 1366, height: 650 }, keys: true },
  { name: "by pointer at 390 × 700", viewport: { width: 390, height: 700 }, keys: false },
];

function reader(page, address, keys) {
  const use = (locator) => keys ? locator.press("Enter") : locator.click();
  const button = (name) => page.getByRole("button", { name, exact: true }).first();
  const loading = (action) => Promise.all([page.waitForEvent("load"), action]);
  const submit = (name = "Run the experiment") => loading(use(button(name)));
  return {
    page,
    use,
    button,
    loading,
    submit,
    open: (query = "") => page.goto(address + query),
    text: (selector) => page.locator(selector).first().innerText(),
    count: (selector) => page.locator(selector).count(),
    value: (name) => page.locator(`[name="${name}"]`).first().inputValue(),
    choose: (name, value) => page.selectOption(`[name="${name}"]`, value),
    cells: async () =>
      (await page.locator(".cells").first().locator("span").allInnerTexts()).join(""),
    async paste(text) {
      await page.fill("[name=machine]", text);
      await submit();
    },
    async run(input, name = "Run p") {
      await page.locator("[name=input]").first().fill(input);
      await submit(name);
    },
    async save(selector) {
      const link = page.locator(selector).first();
      const [download] = await Promise.all([page.waitForEvent("download"), use(link)]);
      return Deno.readTextFileSync(await download.path());
    },
  };
}

/** Runs each step for each reader, from the first page. Nothing may stick out, or reach the console. */
export function browserTest(name, steps) {
  testIf(CHROMIUM, "no Chromium on the PATH", name, async (t) => {
    const { chromium } = await import("npm:playwright-core@1.66.1");
    await using server = await startServer("--max-seconds", "120");
    await using browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-background-networking", "--disable-quic"],
    });
    for (const { name, viewport, keys } of READERS) {
      const page = await browser.newPage({ viewport }), noise = [];
      page.on("console", (message) => noise.push(message.text()))
        .on("pageerror", (error) => noise.push(error.message));
      for (const [title, step] of Object.entries(steps)) {
        await t.step(`${title}, ${name}`, async () => {
          await page.goto(server.address);
          await step(reader(page, server.address, keys));
          assert.equal(await page.evaluate("document.documentElement.scrollWidth"), viewport.width);
          assert.deepEqual(noise.splice(0), []);
        });
      }
      await page.close();
    }
  });
}
