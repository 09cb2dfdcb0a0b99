import assert from "node:assert/strict";
import { join } from "node:path";
import { ending } from "./janus.ts";
import { file, SHARED, sharedTest } from "./support.ts";

sharedTest("published Janus programs end as they do in their own interpreters", async () => {
  const cases = JSON.parse(Deno.readTextFileSync(join(SHARED, "janus/expected.json")));
  assert(cases.length > 60);
  for (const { file: name, procedure = "main", stdout, fails } of cases) {
    const { outcome, fault, text } = await ending(file(join(SHARED, "janus", name)), { procedure });
    if (fails) assert(["failed", "refused"].includes(outcome) && fault.at, name);
    else assert.equal(text, stdout, `${name}: ${fault?.message}`);
  }
});
