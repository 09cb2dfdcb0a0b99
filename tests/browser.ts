/** A served page in Chromium, as a reader uses it. */
import assert from "node:assert/strict";
import { onPath, startServer, testIf } from "./support.ts";

/** The shell has no window around its pages, and so costs less. */
const CHROMIUM = onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

const PHONE = { width: 390, height: 700 }, DESK = { width: 1366, height: 650 };

/** A control that is visible and enabled, and matches this, is reached by Tab and works by Enter. */
const TAKES_KEYS = ':is(a[href], button, summary):not([tabindex="-1"])';

const click = (locator) => locator.and(locator.page().locator(TAKES_KEYS)).click();

/**
 * Every page asks for a proof, which may keep the server busy for seconds. Its request is held back
 * until a step waits for the line, with the function that this returns.
 */
async function holdProofs(page) {
  let held, wanted = false;
  await page.route("**/proof", (route) => wanted ? route.continue() : held = route);
  return async (selector) => {
    wanted = true;
    await held?.continue();
    held = undefined;
    return await page.locator(selector).first().innerText().finally(() => wanted = false);
  };
}

function reader(page, address, use) {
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

/** A file's tests share one server and one browser. */
let started;

async function start() {
  const { chromium } = await import("npm:playwright-core@1.66.1");
  const [server, browser] = await Promise.all([
    startServer("--max-seconds", "120"),
    chromium.launch({
      executablePath: CHROMIUM,
      args: ["--disable-background-networking", "--disable-quic"],
    }),
  ]);
  return { server, browser };
}

Deno.test.afterAll(async () => {
  if (!started) return;
  await using _server = (await started).server, _browser = (await started).browser;
});

/**
 * Runs each step from the first page, by pointer on a phone. A step that is about layout or keys
 * calls `alsoAtDesk`, and is run again by keyboard on a wide screen. Nothing may reach the console,
 * or stick out at either width.
 */
export function browserTest(name, steps) {
  testIf(CHROMIUM, "no Chromium on the PATH", name, async (t) => {
    const { server, browser } = await (started ??= start());
    await using page = await browser.newPage();
    const noise = [];
    page.on("console", (message) => noise.push(message.text()))
      .on("pageerror", (error) => noise.push(error.message));
    for (const [title, step] of Object.entries(steps)) {
      let again = false;
      const perform = (how, use, viewport, ...others) =>
        t.step(`${title}, by ${how} at ${viewport.width} × ${viewport.height}`, async () => {
          await page.unrouteAll();
          const proof = await holdProofs(page), alsoAtDesk = () => again = true;
          await page.goto(server.address);
          await page.setViewportSize(viewport);
          await step({ ...reader(page, server.address, use), proof, alsoAtDesk });
          for (const size of again ? [viewport] : [viewport, ...others]) {
            await page.setViewportSize(size);
            assert.equal(await page.evaluate("document.documentElement.scrollWidth"), size.width);
          }
          assert.deepEqual(noise.splice(0), []);
        });
      await perform("pointer", click, PHONE, DESK);
      if (again) await perform("keyboard", (locator) => locator.press("Enter"), DESK);
    }
  });
}
