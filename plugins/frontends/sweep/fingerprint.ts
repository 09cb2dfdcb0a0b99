import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { Projections } from "../../kit/mod.ts";
import { statOf } from "../shared/files.ts";
import type { Examiner } from "./examiner.ts";
import { spread } from "./space.ts";

/** Volte's own source, which is no part of a plugin. */
const VOLTE = ["mod.ts", "core/", "plugins/"]
  .map((path) => new URL(`../../../${path}`, import.meta.url).href);

/** The machines whose results go into a fingerprint. */
const PROBES = 300;

/** A hash of a plugin module and of the files that it imports by relative paths, Volte aside. */
export function sourceHash(module: string): string {
  const hash = createHash("sha256"), urls = new Set([module]);
  for (const url of urls) {
    if (VOLTE.some((own) => url.startsWith(own))) continue;
    if (!url.startsWith("file:") || !statOf(fileURLToPath(url))?.isFile) continue;
    const text = Deno.readTextFileSync(new URL(url));
    hash.update(text);
    for (const [, path] of text.matchAll(/(?:from|import)[\s(]*["'](\.\.?\/[^"']+)/g)) {
      urls.add(new URL(path, url).href);
    }
  }
  return hash.digest("hex");
}

/**
 * A hash of what the plugins make of machines from all over the space. It changes with a file or a
 * setting that a plugin reads by itself, which its source does not show.
 */
export function resultsHash({ setup, machines, job }: Examiner): string {
  const { L, R } = setup, hash = createHash("sha256"), seen = new Set<unknown>();
  const projections = new Projections(setup, job.limits);
  const note = (program: unknown): void => {
    if (!seen.has(program)) hash.update(R.print(R.canonical(program)));
  };
  for (const index of spread(PROBES, machines.count)) {
    const machine = machines.at(index);
    if (machine === undefined) continue;
    const inverse = projections.invert(machine);
    hash.update(L.print(machine)).update(L.print(inverse));
    for (const [program, backward] of [[inverse, false], [machine, true]] as const) {
      const interpreter = projections.interpreter(program, backward);
      note(interpreter);
      seen.add(interpreter);
      note(projections.specialize(program, backward).program);
    }
  }
  return hash.digest("hex");
}
