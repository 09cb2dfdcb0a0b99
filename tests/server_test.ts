import assert from "node:assert/strict";
import { request } from "node:http";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { example, file, folder, SHARED, sharedTest, startServer, volte } from "./support.ts";

const SAME = "Both ways give the same program";
const NEVER_HALTS = "start: a\nfinal: z\na _/1 b\nb right c\nc _/_ b\n";

async function get(address, form) {
  const response = await fetch(
    address,
    form && { method: "POST", body: new URLSearchParams(form) },
  );
  return {
    status: response.status,
    url: response.url,
    headers: response.headers,
    text: await response.text(),
  };
}

/** `fetch` would not send a foreign Host. */
const statusWith = (address, headers) =>
  new Promise((resolve) =>
    request(
      address,
      { headers, agent: false },
      (response) => response.resume().on("end", () => resolve(response.statusCode)),
    ).end()
  );

Deno.test("the server answers each request properly, and stays up", async (t) => {
  await using server = await startServer("--max-seconds", "5");
  const { address } = server;

  await t.step("the page fetches nothing, under a Content-Security-Policy", async () => {
    const { text, headers } = await get(address);
    assert(text.includes(SAME));
    assert.match(
      headers.get("content-security-policy"),
      /^default-src 'none'; style-src 'sha256-.*frame-ancestors 'none'$/,
    );
    assert.doesNotMatch(text, /(src|href)="(?![#/]|data:)/);
  });
  await t.step("a form leads to an address that holds its state", async () => {
    const posted = await get(address, {
      machine: example("adder.tm").text,
      format: "tm",
      "L-inv.order": "keep",
    });
    assert.match(posted.url, /\?L-inv\.order=keep&format=tm&m=/);
    assert.match(
      posted.text,
      /made reversible[^]*different programs[^]*volte experiment machine\.tm --set L-inv\.order=keep/,
    );
    assert.equal((await get(posted.url)).text, posted.text);
  });
  await t.step("a foreign Host or Origin is refused", async () => {
    const statuses = [{ host: "volte.example" }, { origin: "http://volte.example" }, {
      origin: "null",
    }, { origin: address.slice(0, -1) }].map((h) => statusWith(address, h));
    assert.deepEqual(await Promise.all(statuses), [403, 403, 403, 200]);
  });
  await t.step("no file or plugin that a request names is touched", async () => {
    const here = folder({ "secret.rtm": "start: hidden\nfinal: z\nhidden _/_ z" });
    here.write(
      "plugin.ts",
      `Deno.writeTextFileSync(${JSON.stringify(join(here.path, "ran"))}, ""); export default [];`,
    );
    for (
      const [key, name] of [
        ["program", "secret.rtm"],
        ["programs", "secret.rtm"],
        ["plugins", "plugin.ts"],
        ["config", "plugin.ts"],
        ["L", "plugin.ts"],
      ]
    ) {
      assert.doesNotMatch(
        (await get(`${address}?${new URLSearchParams({ [key]: join(here.path, name) })}`)).text,
        /start: hidden/,
      );
    }
    assert(!here.has("ran"));
    assert.equal((await get(`${address}deno.json`)).status, 404);
  });
  await t.step("a body or an address over 2 MB is refused", async () => {
    assert.equal((await get(address, { machine: "x".repeat(2 ** 21) })).status, 413);
    assert.equal(
      (await get(`${address}?m=${deflateRawSync("x".repeat(2 ** 22)).toString("base64url")}`))
        .status,
      400,
    );
  });
  await t.step("a machine that never halts gets its verdict", async () => {
    assert.match(
      (await get(address, { machine: NEVER_HALTS, format: "rtm", input: "" })).text,
      /has not halted after/,
    );
  });
  await t.step("work past the time limit is stopped, and the text is kept", async () => {
    const machine = `start: 0\nfinal: 60000\n${
      Array.from({ length: 60_000 }, (_, i) => `${i} _/_ ${i + 1}`).join("\n")
    }`;
    assert.match(
      (await get(address, { machine, format: "rtm" })).text,
      /limit of 5 seconds[^]*59999 _\/_ 60000/,
    );
  });
  await t.step("50 requests at once are all answered", async () => {
    const pages = await Promise.all(
      Array.from({ length: 50 }, (_, i) => get(`${address}?program=${i % 2 ? "inc" : "double"}`)),
    );
    assert(
      pages.every(({ text }, i) =>
        text.includes(SAME) && text.includes(`<title>${i % 2 ? "inc" : "double"} `)
      ),
    );
  });
  await t.step("a port in use is a message", async () => {
    assert.match((await volte(["serve", "--port", new URL(address).port])).err, /it is in use/);
  });
});

Deno.test("work that outgrows a worker's memory is stopped, and the next page is served", async () => {
  await using server = await startServer("--max-memory", "60", "--max-seconds", "60");
  const machine = Array.from({ length: 20_000 }, (_, i) => `${i} * * r ${i + 1}`).join("\n") +
    "\n; $INITIAL_TAPE: abcdefghijklmnopqrst";
  assert.match((await get(server.address, { machine, format: "tm" })).text, /limit of 60 MB/);
  assert((await get(server.address)).text.includes(SAME));
});

sharedTest(
  "the universal machine's page summarizes its graphs, and offers their text",
  async () => {
    await using server = await startServer("--max-seconds", "120");
    const { text, url } = await get(server.address, {
      machine: file(join(SHARED, "machines/universal-3-tapes.spec")).text,
      format: "spec",
    });
    assert(text.includes(SAME) && url.includes("&m="));
    assert.match(
      text,
      /download="machine\.dot"[^]*183 states and 937 rules: too many[^]*download="futamura\.dot"[^]*2,904 blocks/,
    );
  },
);
