/** Runs one command line for each line of JSON that comes in, and marks the end of both outputs. */
import { createInterface } from "node:readline";
import { main } from "../plugins/frontends/cli/mod.ts";
import { writeAll } from "../plugins/frontends/shared/files.ts";

for await (const line of createInterface({ input: process.stdin })) {
  const { args, cwd, mark } = JSON.parse(line);
  Deno.chdir(cwd);
  const code = await main(args);
  for (const stream of [Deno.stdout, Deno.stderr]) writeAll(stream, `${mark}${code}`);
}
