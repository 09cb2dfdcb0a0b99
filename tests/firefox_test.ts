/** What browsers do in their own ways. Playwright cannot drive an unpatched Firefox; Puppeteer can. */
import assert from "node:assert/strict";
import { folder, onPath, startServer, testIf } from "./support.ts";

const FIREFOX = onPath("firefox-esr", "firefox");

testIf(FIREFOX, "no Firefox on the PATH", "the page works in Firefox", async (t) => {
  const { launch } = await import("npm:puppeteer-core@26.3.0"), here = folder();
  await using server = await startServer("--max-seconds", "120");
  await using browser = await launch({
    browser: "firefox",
    executablePath: FIREFOX,
    timeout: 120_000,
    defaultViewport: { width: 1366, height: 650 },
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": here.path,
      "browser.download.alwaysOpenPanel": false,
      // It would open a saved drawing in a new tab.
      "browser.download.viewableInternally.enabledTypes": "",
    },
  });
  const errors = [];
  // Firefox asks for an icon of its own accord, and reports that it may not have it.
  const newPage = async () =>
    (await browser.newPage()).on(
      "pageerror",
      ({ message }) => /favicon/.test(message) || errors.push(message),
    );
  let page = await newPage();
  const text = (selector) => page.$eval(selector, (element) => element.innerText);
  const press = (selector) => page.focus(selector).then(() => page.keyboard.press("Enter"));
  const saved = async (name) => {
    await press(`[download="${name}"]`);
    for (let i = 0; i < 300 && !(here.has(name) && here.read(name)); i++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    return here.read(name);
  };

  await t.step(
    "after Back, the verdict is marked exactly if the controls have left it",
    async () => {
      await page.goto(server.address);
      await page.select('[name="L-inv.order"]', "keep");
      await Promise.all([page.waitForNavigation(), press(".primary")]);
      assert.match(await text("h1"), /different programs/);
      await page.evaluate("history.back()");
      await page.waitForSelector("h1.yes");
      await page.waitForFunction(() =>
        document.readyState === "complete" && document.querySelector("#working").hidden &&
        document.querySelector("#stale").hidden ===
          (document.querySelector('[name="L-inv.order"]').value === "")
      );
      await page.waitForSelector(".proof .yes");
    },
  );
  await t.step("drawings and programs are saved", async () => {
    assert.match(await saved("machine.svg"), /<svg[^]*class="node"/);
    assert.match(await saved("space-time-1.tex"), /end\{tikzpicture\}/);
    assert.match(await saved("futamura.rl"), /entry/);
  });
  await t.step("the exported file steps, opens a row and saves", async () => {
    await here.volte("report", "gray", "--set", "L-inv.order=reverse,keep", "-o", "report.html");
    page = await newPage();
    await page.goto(`file://${here.path}/report.html`);
    await press('.stepper ~ .stepper [aria-label="Last step"]');
    assert.equal((await text(".stepper ~ .stepper .cells")).replace(/\s/g, ""), "10110");
    await press('.matrix [href="#row-2"]');
    await page.waitForSelector("#row-2 .differs", { visible: true });
    assert.match(await saved("inverse.svg"), /<svg/);
  });
  assert.deepEqual(errors, []);
});
