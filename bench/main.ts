/** deno task bench [PART…] prints Markdown tables. Let nothing else run meanwhile. */
import { cpus } from "node:os";
import { janus } from "./janus.ts";
import { large } from "./large.ts";
import { SCRATCH } from "./measure.ts";
import { online } from "./online.ts";
import { proofs } from "./proofs.ts";
import { scaling } from "./scaling.ts";
import { self } from "./self.ts";
import { sideBySide } from "./side_by_side.ts";
import { structured } from "./structured.ts";
import { targets } from "./targets.ts";

const PARTS: Readonly<Record<string, () => Promise<void>>> = {
  targets,
  peers: sideBySide,
  scaling,
  large,
  proofs,
  self,
  janus,
  online,
  structured,
};

try {
  const names = Deno.args.length > 0 ? Deno.args : Object.keys(PARTS);
  if (!names.every((name) => Object.hasOwn(PARTS, name))) {
    console.error(`Choose from ${Object.keys(PARTS).join(", ")}.`);
    Deno.exitCode = 2;
  } else {
    console.log(
      `Deno ${Deno.version.deno} on ${navigator.hardwareConcurrency} cores of ${cpus()[0].model}.`,
    );
    for (const name of names) await PARTS[name]();
  }
} finally {
  Deno.removeSync(SCRATCH, { recursive: true });
}
