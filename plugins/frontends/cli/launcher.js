#!/usr/bin/env node
// What `npm install -g` puts on the PATH: Volte, run by the Deno that npm installed beside it.
// That Deno is an optional dependency only because `deno task` would run an ordinary one in its own place.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
let deno;
try {
  deno = createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
} catch {
  console.error("error: Volte runs on Deno, which npm did not install with it");
  console.error("  Install Volte again with --include=optional.");
  process.exit(2);
}
const flags = [
  "--v8-flags=--heap-growing-percent=30,--min-semi-space-size=16,--no-lazy",
  "-RWE",
  "--allow-net=127.0.0.1",
  "--config",
  path("../../../deno.json"),
  `--lock=${path("../../../deno.lock")}`,
];

const child = spawn(deno, ["run", ...flags, path("main.ts"), ...process.argv.slice(2)], {
  stdio: "inherit",
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (status, signal) => process.exit(status ?? 128 + constants.signals[signal]));
