/** Each law is written once, and holds for every registered plugin, a third party's included. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createRegistry, defaultLimits, difference, experiment, printStore } from "../mod.ts";
import { ROOT, seeded } from "./support.ts";

const registry = await createRegistry([join(ROOT, "examples/lace/plugin.ts")]);
const limits = { ...defaultLimits, steps: 1e4 };

/** A language's built-in programs, and some that it draws. */
async function subjectsOf(languageName, count) {
  const { examples = {}, formats } = registry.get("language", languageName);
  const language = await registry.create("language", languageName), below = seeded(7);
  const draw = language.generator?.halting ?? language.generator?.random;
  return [
    ...Object.entries(examples).map(([name, { text }]) =>
      language.parse({ name, text }, formats[0], limits)
    ),
    ...Array.from({ length: draw ? count : 0 }, () => draw(language.generator.size ?? 8, 2, below)),
  ].map((program) => ({ name: "p", languageName, language, program }));
}

Deno.test("what a language prints, it reads back", async () => {
  let count = 0;
  for (const { name, formats: [format] } of registry.all("language")) {
    for (const { language, program } of await subjectsOf(name, 30)) {
      const text = language.print(program, format);
      assert.equal(
        difference(language, program, language.parse({ name, text }, format, limits)),
        undefined,
        text,
      );
      count++;
    }
  }
  assert(count > 120);
});

Deno.test("an inverse undoes its program, and the inverse of the inverse does it again", async () => {
  let count = 0;
  for (const plugin of registry.all("inverter")) {
    const { invert } = await registry.create("inverter", plugin);
    for (const { language, program } of await subjectsOf(plugin.language, 20)) {
      const inverse = invert(program), again = invert(inverse);
      for (const input of language.samples?.(program, limits) ?? []) {
        const { outcome, output } = language.run(program, input, limits);
        if (outcome !== "halted") continue;
        const results = [[inverse, output], [again, input]]
          .map(([own, store]) => printStore(language.run(own, store, defaultLimits).output));
        assert.deepEqual(results, [input, output].map((store) => printStore(store)), plugin.name);
        count++;
      }
    }
  }
  assert(count > 200);
});

Deno.test("each specializer keeps the function of each interpreter in its language", async () => {
  for (const specializer of registry.all("specializer")) {
    const interpreters = registry.all("interpreter").filter(({ language }) =>
      language === specializer.language
    );
    const statuses = new Set();
    for (const { name, interprets } of interpreters) {
      for (const subject of (await subjectsOf(interprets, 2)).slice(-2)) {
        const config = { "L-int": name, "R-spec": specializer.name };
        const [{ behaviour, alternative }] = await experiment(subject, config, {
          registry,
          check: 2,
        });
        for (const { status, mismatch } of [behaviour, alternative.behaviour]) {
          assert.equal(mismatch, undefined);
          statuses.add(status);
        }
      }
    }
    assert(statuses.has("agrees"), specializer.name);
  }
});
