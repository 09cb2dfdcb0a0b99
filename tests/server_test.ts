import assert from "node:assert/strict";
import { request } from "node:http";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { slowAddress } from "./slow_page.ts";
import {
  bash,
  example,
  file,
  fixture,
  folder,
  SHARED,
  sharedTest,
  startServer,
  volte,
} from "./support.ts";

const SAME = "Both ways give the same program";
const line = (rules) =>
  `start: 0\nfinal: ${rules}\n${
    Array.from({ length: rules }, (_, i) => `${i} _/_ ${i + 1}`).join("\n")
  }`;
const unescaped = (html) => html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const saved = (html, name) =>
  atob(new RegExp(`download="${name}" href="[^,]*,([^"]*)`).exec(html)[1]);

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
    // Also the marks in a long pair of different residuals.
    assert.equal((await get(posted.url)).text, posted.text);
  });
  await t.step("with Janus as R, the menus follow, and its interpreter can be edited", async () => {
    const { text } = await get(`${address}?R=janus`);
    assert.match(
      text,
      /Both ways give the same[^]*default: rtm-janus-interpreter[^]*default: online/,
    );
    const interpreter = unescaped(/<textarea name="interpreter"[^>]*>([^<]*)/.exec(text)[1]);
    const edited = await get(address, {
      "R": "janus",
      "L-int": "edited",
      "interpreter": interpreter.replace("assert empty(left)", ""),
    });
    assert.match(edited.text, /different programs/);
  });
  await t.step("a foreign Host or Origin is refused", async () => {
    const statuses = [{ host: "volte.example" }, { origin: "http://volte.example" }, {
      origin: "null",
    }, { origin: address.slice(0, -1) }].map((h) => statusWith(address, h));
    assert.deepEqual(await Promise.all(statuses), [403, 403, 403, 200]);
  });
  await t.step("no file or plugin that a request names is touched", async () => {
    const here = folder({ "secret.rtm": "start: hidden\nfinal: z\nhidden _/_ z" });
    here.write("secret.rl", "start: hidden");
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
        ["L-int", "secret.rl"],
        ["interpreter", "secret.rl"],
      ]
    ) {
      assert.doesNotMatch(
        (await get(`${address}?${new URLSearchParams({ [key]: join(here.path, name) })}`)).text,
        /start: hidden/,
      );
    }
    const config = {
      "L-int": join(here.path, "secret.rl"),
      plugins: [join(here.path, "plugin.ts")],
    };
    const proof = await fetch(`${address}proof`, {
      method: "POST",
      body: JSON.stringify({ config }),
    });
    assert.match(await proof.text(), /L-int cannot be/);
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
      (await get(address, { machine: fixture("endless.rtm"), format: "rtm", input: "" })).text,
      /Trivial[^]*stopped at a limit/,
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
  await t.step("a machine that is too large for an address gets one from the server", async () => {
    const machine = `${line(2)}\n// ${crypto.getRandomValues(new Uint8Array(40_000)).toHex()}`;
    const { url, text } = await get(address, { machine });
    assert.match(text, /too large for an address[^]*2 rules/);
    assert.equal((await get(url)).text, text);
    assert.equal((await get(`${url}0`)).status, 410);
  });
  await t.step("a slip is reported in the format of its text, wherever it is", async () => {
    const slips = [
      ["rtm", "strat: a\nfinal: b\na _/_ b", /no key strat/],
      ["rtm", "// One rule.\nfinal: b\na _/_ b", /no start state/],
      ["rcm", fixture("draining.rcm").replace("y+", "z+"), /no counter z/],
      ["tm", "0 1 1 r\n0 _ _ l halt", /five parts/],
      ["bb", "1XB1LB_1LA1RZ", /is no transition/],
      ["yaml", example("mask.yaml").text.replace("start state", "strat state"), /state/],
      ["jff", example("stamp.jff").text.replace("</state>", "</stat>"), /tag/],
      ["spec", "Start = '1 Final = '2 Rules = '((1 . (LEFT . 2))", /never closed/],
      ["rl", "(x) -> (x) main: entry x += exit", /expected/],
    ];
    for (const [format, machine, fault] of slips) {
      for (const chosen of ["rtm", "yaml"]) {
        const { text } = await get(address, { machine, format: chosen });
        const [, name, message] = /<pre>([^:]*):(.*)/.exec(unescaped(text));
        assert.equal(name, `machine.${format}`, message);
        assert.match(message, fault);
      }
    }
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

Deno.test("abandoned requests are not worked on", async () => {
  await using server = await startServer("--max-seconds", "600");
  const slow = await slowAddress(server.address);
  await Promise.all(
    Array.from(
      { length: 8 },
      () => assert.rejects(fetch(slow, { signal: AbortSignal.timeout(500) })),
    ),
  );
  const response = await fetch(server.address, { signal: AbortSignal.timeout(60_000) });
  assert((await response.text()).includes(SAME));
});

Deno.test("the server's own choices give way to a machine of another language", async () => {
  await using server = await startServer(
    "--set",
    "L-inv=counter-inverter",
    "--set",
    "L-inv.order=keep",
  );
  assert.match((await get(server.address)).text, /<title>double /);
  const { text } = await get(`${server.address}?program=inc`);
  const [, command] = /<pre class="command"[^>]*>(.*)</.exec(text);
  assert.match(text, /different programs/);
  assert.match((await bash(folder(), command)).out, /p = inc[^]*: different/);
});

Deno.test("--start and --format are for the server's first program, and for no other", async () => {
  const here = folder({ "m.txt": "q a b r q\nq _ _ * halt\n; $INITIAL_TAPE: aa\n" });
  const first = ["--set", `programs=${join(here.path, "m.txt")}`, "--format", "tm"];
  await using server = await startServer(...first, "--start", "q");
  const commandOn = (html) => unescaped(/<pre class="command"[^>]*>(.*)</.exec(html)[1]);
  const { text } = await get(server.address);
  assert.match(text, /halts after 3 steps with <code class="left">b b</);
  assert.match((await bash(here, commandOn(text))).out, /: textually equivalent/);
  assert.doesNotMatch(commandOn((await get(`${server.address}?program=inc`)).text), /start|format/);

  for (const flags of [["--start=q"], ["--format=tm"], ["--start=q", "--set=programs=inc"]]) {
    const { code, err } = await volte(["serve", "--port", "0", ...flags]);
    assert.equal(code, 2);
    assert.match(err, /--(start|format) (is for the first|does not apply to inc)/);
  }
});

Deno.test("a report's saved configuration is run with --start too", async () => {
  const here = folder({ "m.tm": "q a b r q\nq _ _ * halt\n" });
  const { out } = await here.volte("report", "m.tm", "--start", "q");
  here.write("volte.json", saved(out, "volte.json"));
  const [, command] = /<code>(volte experiment [^<]*volte\.json)</.exec(out);
  assert.match((await bash(here, command)).out, /: textually equivalent/);
});

Deno.test("a report holds a bounded part of long names and listings, and tells where the rest is", async () => {
  const name = "n".repeat(2 ** 20);
  const here = folder({
    "name.rtm": `start: s\nfinal: f\ns _/_ ${name}\n${name} right k\nk a/b j\nj left f\ntape: a\n`,
    "line.rtm": line(1200),
  });
  const { out } = await here.volte("report", "name.rtm");
  assert(out.length < name.length, `${out.length}`);
  await bash(here, /<code>(volte experiment [^<]*)<\/code> writes/.exec(out)[1]);
  assert(here.read("results/program.rtm").includes(name));
  const long = (await here.volte("report", "line.rtm")).out;
  assert.match(long, /and 70\d more lines[^]*first 1,000 steps and the last/);
  assert.match(saved(long, "machine.rtm"), /1199 +_\/_ +1200\n$/);
});

Deno.test("a report on several programs starts with the worst of them", async () => {
  const here = folder({ "one.rtm": line(1) });
  const { out } = await here.volte("report", "one.rtm", "inc", "--set", "L-inv.order=keep");
  assert.match(/<h1.*/.exec(out)[0], /different programs in 1 of 2 experiments/);
});

sharedTest(
  "the universal machine's page draws a part of each graph",
  async () => {
    await using server = await startServer("--max-seconds", "120");
    const { text, url } = await get(server.address, {
      machine: file(join(SHARED, "machines/universal-3-tapes.spec")).text,
      format: "spec",
    });
    assert(text.includes(SAME) && url.includes("&m="));
    assert.match(
      text,
      /download="machine\.svg"[^]*Of 183 states and 937 rules[^]*download="futamura\.svg"[^]*Of 2,904 blocks/,
    );
  },
);
