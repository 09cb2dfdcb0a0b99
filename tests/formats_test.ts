/** What holds for every format that Volte reads. */
import assert from "node:assert/strict";
import { createRegistry, defaultLimits, difference, load, printStore, VolteError } from "../mod.ts";
import { example, folder, print, seeded, store } from "./support.ts";

const registry = await createRegistry(), bennett = await registry.create("translator", "bennett");

const inc = await load("inc"), copy = await load("copy");
const SAMPLES = [
  ...["cipher.rl", "adder.tm", "mask.yaml", "beaver.bb", "stamp.jff"].map(example),
  { name: "inc.rtm", text: print(inc) },
  { name: "inc.spec", text: inc.language.print(inc.program, "spec") },
  { name: "copy.spec", text: copy.language.print(copy.program, "spec") },
  { name: "add.rcm", text: print(await load("add")) },
].map(({ name, text }) => ({ format: name.split(".").at(-1), text }));

const OTHER_CASE = {
  rtm: (text) => text.toUpperCase(),
  rcm: (text) => text.replace(/^\w+:/gm, (key) => key.toUpperCase()),
  tm: (text) => text.replace(/ [lr] |halt/g, (word) => word.toUpperCase()),
  bb: (text) => text.toLowerCase(),
  jff: (text) => text.replace(/>[LRS]</g, (move) => move.toLowerCase()),
  yaml: (text) => text.replace(/\b[LR]\b/g, (move) => move.toLowerCase()),
};

Deno.test("files as people save them give the same result as clean ones", async () => {
  const here = folder({ "in.spec": "key = '(1 2) left = '3 right = '4" });
  for (const { format, text } of SAMPLES) {
    const result = async (variant, name = `m.${format}`) => {
      here.write(name, variant);
      const { code, out, err } = await here.volte(
        "run",
        name,
        ...format === "rl" ? ["in.spec"] : [],
        "--stats",
      );
      return { code, out, err: err.toLowerCase() };
    };
    const clean = await result(text);
    assert.equal(clean.code, 0, clean.err);
    const tabs = format === "yaml" ? text.replaceAll(": ", ":\t") : text.replace(/ +/g, "\t");
    for (
      const variant of [
        `\uFEFF${text.replaceAll("\n", "\r\n").trimEnd()}`,
        text.replaceAll("\n", "\r"),
        `\n\n${tabs.replaceAll("\n", " \n\n")}`,
      ]
    ) assert.deepEqual(await result(variant), clean, JSON.stringify(variant));
    assert.deepEqual(
      await result(OTHER_CASE[format]?.(text) ?? text, `M.${format.toUpperCase()}`),
      clean,
    );
  }
});

/** For a long run: VOLTE_MUTANTS=100000. */
const MUTANTS = Number(Deno.env.get("VOLTE_MUTANTS") ?? 1500);
const PIECES = [
  ..."()'.\"\\/:|,_-*!&<>{}[]#;=^ \n\t0",
  "nil",
  "18446744073709551616",
  "\u0000",
  "’",
  "😀",
  "\ud800",
  "__proto__",
  "constructor",
  "//",
  "entry",
  "exit",
];

function mutated(text, below) {
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const at = below(text.length), from = below(text.length);
    text = text.slice(0, at) +
      ["", PIECES[below(PIECES.length)], text.slice(from, from + below(40))][below(3)] +
      (below(30) === 0 ? "" : text.slice(at + below(2) * below(12)));
  }
  return text;
}

Deno.test("a mutated text is read and can be used, or is refused with a place", async () => {
  const limits = { ...defaultLimits, steps: 2000 };
  for (
    const sample of [...SAMPLES, {
      format: "store",
      text: "a = '(1 (b . c) \"d e\") // note\nb = 'nil",
    }]
  ) {
    const below = seeded(sample.text.length);
    let accepted = 0;
    for (let i = 0; i < MUTANTS; i++) {
      const text = mutated(sample.text, below), name = `m.${sample.format}`;
      let subject;
      try {
        subject = sample.format === "store" ? store(text) : await load({ name, text });
      } catch (error) {
        assert(
          error instanceof VolteError && error.faults.every(({ at }) => at?.offset >= 0),
          `${error.stack}\n${text}`,
        );
        continue;
      }
      accepted++;
      if (sample.format === "store") {
        assert.equal(printStore(store(printStore(subject))), printStore(subject));
        continue;
      }
      const { language, program } = subject;
      const again = await load({ name, text: print(subject) });
      assert.equal(print(again), print(subject), text);
      assert.equal(difference(language, program, again.program), undefined, text);
      for (
        const input of language.tapes
          ? [language.tapes.input(program, [])]
          : language.samples?.(program) ?? []
      ) language.run(program, input, limits);
      if (language.losses) {
        assert.deepEqual(
          inc.language.check(bennett.translate(program, [], defaultLimits)),
          [],
          text,
        );
      }
    }
    assert(accepted > 0 && accepted < MUTANTS);
  }
});
