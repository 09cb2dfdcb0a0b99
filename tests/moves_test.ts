/** Values that are only moved about: into boxes and back, across tests and around loops. */
import assert from "node:assert/strict";
import { difference, optimize, printStore } from "../mod.ts";
import {
  block,
  declared,
  ends,
  link,
  mapBlock,
  pair,
  replacement,
  variable,
} from "../plugins/arl/mod.ts";
import { forPrograms, runs } from "./programs.ts";
import { evaluate } from "./reference.ts";
import { arl, print, seeded, store } from "./support.ts";

const cost = ({ steps, jumps }) => steps + 2 * jumps;
const times = (count, text) => Array.from({ length: count }, (_, i) => text(i)).join(" ");

/** Optimizing must make the two programs the same. */
async function assertGone(moving, direct) {
  assert.equal(print(await optimize(await arl(moving))), print(await optimize(await arl(direct))));
}

Deno.test("a move into a box and back goes from a loop, with the block that held it", async () => {
  const subject = await arl(`(d n) -> (d n) with (box i)
    s: entry i ^= '0 box <- d goto l
    l: fi i = '0 from s else b d <- box d += '2 i += '1 if i = n goto e else b
    b: from l box <- d goto l
    e: from l i ^= n exit`);
  const { program } = await optimize(subject), input = store("d = '0 n = '100");
  assert.deepEqual(
    [subject.program, program].map((own) => cost(evaluate(own, input, 1000))),
    [802, 404],
  );
  assert.deepEqual([program.blocks.length, program.temporaries], [3, ["i"]]);
});

Deno.test("moves go from diamonds and from nested loops, also where they are swaps", async () => {
  await assertGone(
    `(x y) -> (x y) with (box)
    s: entry box <- x if box > y goto a else b
    a: from s x <- box x += '1 box <- y goto e
    b: from s (x . box) <- (box . y) goto e
    e: fi box < x from a else b y <- box exit`,
    `(x y) -> (x y)
    s: entry if x > y goto a else e
    a: from s x += '1 goto e
    e: fi y < x from a else s exit`,
  );
  await assertGone(
    `(x y z) -> (x y z)
    s: entry (x . (y . z)) <- (y . (z . x)) goto l
    l: fi x = '0 from s else b (x . y) <- (y . x) goto m
    m: fi x = '0 from l else n x += '1 (y . z) <- (z . y) if x = y goto o else n
    n: from m (y . z) <- (z . y) goto m
    o: from m x -= y z += '1 (x . (y . z)) <- (y . (z . x)) if y = '5 goto e else b
    b: from o (x . (y . z)) <- (y . (z . x)) goto l
    e: from o exit`,
    `(x y z) -> (x y z)
    s: entry goto l
    l: fi y = '0 from s else o goto m
    m: fi z = '0 from l else m z += '1 if z = x goto o else m
    o: from m z -= x y += '1 if y = '5 goto e else l
    e: from o exit`,
  );
});

Deno.test("a swap that is needed stays outside the loop whose moves go", async () => {
  const { program } = await optimize(
    await arl(`(x y) -> (x y) with (box)
    s: entry if x goto a else b
    a: from s (x . box) <- (y . x) goto j
    b: from s box <- y goto j
    j: fi x = '7 from a else b goto l
    l: fi box = '0 from j else k y <- box y += '1 if y = '9 goto e else k
    k: from l box <- y goto l
    e: from l exit`),
  );
  const moving = program.blocks.filter(({ steps }) => steps.some(({ kind }) => kind === "replace"));
  assert.deepEqual(moving.map(({ label }) => label), ["a"]);
});

Deno.test("a swap beside a loop does not become a move on each turn", async () => {
  await assertGone(
    `(x y) -> (x y) with (box other)
    s: entry (box . other) <- (y . x) goto l
    l: fi box = '0 from s else b box += '1 (box . other) <- (other . box) if box = other goto e else b
    b: from l (box . other) <- (other . box) goto l
    e: from l (y . x) <- (box . other) exit`,
    `(x y) -> (x y)
    s: entry goto l
    l: fi y = '0 from s else l y += '1 if x = y goto e else l
    e: from l (x . y) <- (y . x) exit`,
  );
});

Deno.test("the moves of fifty loops in each other go", async () => {
  const count = 50, names = times(count, (i) => `v${i}`);
  const loops = (box, move) =>
    `(x ${names}) -> (x ${names}) with (${times(count, (i) => `box${i}`)}) in0: entry ${
      times(count, (i) =>
        `${move(`box${i} <- v${i}`)} goto in${i + 1}
        in${i + 1}: fi ${box}${i} = '0 from in${i} else back${i} ${
          move(`v${i} <- box${i}`)
        } v${i} += '1`)
    } ${
      times(count, (j, i = count - 1 - j) =>
        `if v${i} = x goto out${i} else back${i}
        back${i}: from ${j ? "out" : "in"}${i + 1} ${move(`box${i} <- v${i}`)} goto in${i + 1}
        out${i}: from ${j ? "out" : "in"}${i + 1} v${i} -= x`)
    } exit`;
  await assertGone(loops("box", (step) => step), loops("v", () => ""));
});

/** The same program with each inner block's values in other variables, and moves on its edges. */
function boxed({ language, program }, below) {
  const names = [...new Set(declared(program))];
  const homes = program.blocks.map(({ from, jump }) => {
    const all = [...names, "box", "bag"];
    for (let swaps = from && jump ? below(3) : 0; swaps > 0; swaps--) {
      const [i, j] = [below(all.length), below(all.length)];
      [all[i], all[j]] = [all[j], all[i]];
    }
    return (name) => all[names.indexOf(name)];
  });
  const blocks = program.blocks.map((own, b) => mapBlock(own, homes[b], (to) => to));
  const led = (l, old, edge) => link(l.test, ...[l.yes, l.no].map((b) => b === old ? edge : b));
  program.blocks.forEach(({ jump }, from) => {
    for (const to of ends(jump)) {
      const moved = names.filter((name) => homes[from](name) !== homes[to](name));
      if (moved.length === 0) continue;
      const side = (b) =>
        moved.map((name) => variable(homes[b](name))).reduce((a, b) => pair(a, b));
      const steps = [replacement(side(to), side(from))], edge = blocks.length;
      blocks.push(block(`edge${edge}`, link(null, from, from), steps, link(null, to, to)));
      blocks[from] = { ...blocks[from], jump: led(blocks[from].jump, to, edge) };
      blocks[to] = { ...blocks[to], from: led(blocks[to].from, from, edge) };
    }
  });
  return language.print({
    ...program,
    temporaries: [...program.temporaries, "box", "bag"],
    blocks,
  });
}

Deno.test("a random program with moves on its edges is optimized to the same function", async () => {
  const below = seeded(1), costs = { optimized: 0, direct: 0 };
  await forPrograms(runs(100), async (subject, { inputs }) => {
    // Some boxes are full, and a move into one must still fail.
    const full = below(4) === 0, text = boxed(subject, below);
    const [declaration, ...blocks] = (full ? text.replace("entry", "entry bag ^= x") : text)
      .split("\n\n");
    const [source, shuffled] = await Promise.all(
      [blocks, blocks.toReversed()].map((own) => arl([declaration, ...own].join("\n"))),
    );
    const { language, program } = await optimize(source), direct = await optimize(subject);
    assert.deepEqual(language.check(program), []);
    assert.equal(difference(language, program, (await optimize(shuffled)).program), undefined);
    for (const input of inputs.map(store)) {
      const expected = evaluate(source.program, input, 300);
      if (expected.outcome === "limit") continue;
      const run = evaluate(program, input, 30_000);
      assert.equal(run.outcome, expected.outcome);
      if (run.outcome !== "halted") continue;
      assert.equal(printStore(run.output), printStore(expected.output));
      assert(cost(run) <= cost(expected));
      if (full) continue;
      costs.optimized += cost(run);
      costs.direct += cost(evaluate(direct.program, input, 30_000));
    }
  });
  assert(costs.optimized < 1.05 * costs.direct, JSON.stringify(costs));
});
