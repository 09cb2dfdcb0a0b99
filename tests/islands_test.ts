/** Programs with blocks that the entry does not reach. */
import assert from "node:assert/strict";
import { difference } from "../mod.ts";
import { arl, folder, print, seeded } from "./support.ts";

/** Each island is a ring of blocks, and each block is `a ^= b` for a pair of variables. */
function programOf(islands, variables) {
  const blocks = islands.flatMap((ring, i) =>
    ring.map(([a, b], j) => {
      const label = (k) => `r${i}_${(k + ring.length) % ring.length}`;
      return `${label(j)}: from ${label(j - 1)} v${a} ^= v${b} goto ${label(j + 1)}`;
    })
  );
  const names = Array.from({ length: variables }, (_, i) => `v${i}`).join(" ");
  return `() -> () with (${names})\nmain: entry exit\n${blocks.join("\n")}`;
}

function* permutations(items) {
  if (items.length === 0) yield [];
  for (const [i, item] of items.entries()) {
    for (const rest of permutations(items.toSpliced(i, 1))) yield [item, ...rest];
  }
}

/** The least description of the islands over all renamings and rotations, by brute force. */
function keyOf(islands, variables) {
  return [...permutations([...Array(variables).keys()])].map((to) =>
    islands.map((ring) => {
      const steps = ring.map(([a, b]) => `${to[a]}${to[b]}`);
      return steps.map((_, i) => `${[...steps.slice(i), ...steps.slice(0, i)]}`).sort()[0];
    }).sort().join(" ")
  ).sort()[0];
}

Deno.test("two programs get one canonical text exactly if some renaming makes them the same", async () => {
  const below = seeded(3), texts = new Map(), keys = new Map();
  let repeats = 0;
  for (let i = 0; i < 1500; i++) {
    const step = () => {
      const a = below(4);
      return [a, (a + 1 + below(3)) % 4];
    };
    const islands = Array.from(
      { length: 1 + below(4) },
      () => Array.from({ length: 1 + below(4) / 3 }, step),
    );
    const subject = await arl(programOf(islands, 4)), { language, program } = subject;
    const key = keyOf(islands, 4), text = print({ language, program: language.canonical(program) });
    if (texts.has(key)) {
      repeats++;
      assert.equal(difference(language, program, texts.get(key).program), undefined);
    }
    assert.equal(texts.getOrInsert(key, { text, program }).text, text);
    assert.equal(keys.getOrInsert(text, key), key);
  }
  assert(repeats > 500 && keys.size > 200, `${repeats}, ${keys.size}`);
});

Deno.test("long rings and many like islands are ordered, and a search past its bound exits 3", async () => {
  const times = (n, item) => Array.from({ length: n }, (_, i) => item(i));
  const here = folder({
    "even.rl": programOf([times(20_000, () => [0, 1])], 2),
    "flawed.rl": programOf([times(201, (i) => i % 2 ? [0, 1] : [1, 2])], 3),
    "star.rl": programOf(times(5000, (i) => [[i + 1, 0]]), 5001),
    "alike.rl": programOf(times(14 * 13, (i) => [[i % 14, (i + 1 + (i / 14 | 0)) % 14]]), 14),
  });
  for (const name of ["even.rl", "flawed.rl", "star.rl"]) {
    assert.equal((await here.volte("normalize", name, "-o", "same.rl")).code, 0);
    assert.equal((await here.volte("compare", name, "same.rl")).code, 0);
  }
  const { code, err } = await here.volte("compare", "alike.rl", "alike.rl");
  assert.deepEqual([code, /too many are alike/.test(err)], [3, true]);
});
