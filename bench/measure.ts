/** Timing, in this process and of whole processes. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));
export const SHARED: string = join(ROOT, "..", "shared");
export const SCRATCH: string = Deno.makeTempDirSync({ prefix: "volte-bench-" });
export const DENO_RUN: readonly string[] = [
  "run",
  "--v8-flags=--heap-growing-percent=30,--min-semi-space-size=16,--no-lazy",
  "-RWE",
  "--allow-net=127.0.0.1",
  "--config",
  join(ROOT, "deno.json"),
  `--lock=${join(ROOT, "deno.lock")}`,
];
const MAIN: string = join(ROOT, "plugins/frontends/cli/main.ts");

/** Writes a file for the processes to read, and returns its name. */
export function scratch(name: string, text: string): string {
  Deno.writeTextFileSync(join(SCRATCH, name), text);
  return name;
}

/** The median time of `work` in milliseconds: over a second's runs, at least 3 unless one takes 2 s. */
export async function time(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (
    let total = 0;
    times.length < 1000 && (total < 1000 || (times.length < 3 && times[0] < 2000));
  ) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
    total += times.at(-1)!;
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

/** Runs a process with its output thrown away, and returns its standard error. */
export function execute(
  command: string,
  args: readonly string[],
  accepted: readonly number[] = [0],
): string {
  const { code, stderr } = new Deno.Command(command, {
    args: [...args],
    cwd: SCRATCH,
    stdout: "null",
  }).outputSync();
  const text = new TextDecoder().decode(stderr);
  if (!accepted.includes(code)) {
    throw new Error(`${command} ${args.join(" ")} exited with ${code}: ${text.slice(0, 500)}`);
  }
  return text;
}

export function timeVolte(...args: string[]): Promise<number> {
  return time(() => execute(Deno.execPath(), [...DENO_RUN, MAIN, ...args]));
}

/** The peak resident memory of a command, in megabytes. */
export function peakOf(...args: string[]): number {
  // Linux hands this process's own peak down to its child, but not to the child's child.
  const report = execute("sh", [
    "-c",
    '"$@" && :',
    "sh",
    Deno.execPath(),
    ...DENO_RUN,
    "-S",
    "--preload",
    join(ROOT, "bench/peak.ts"),
    MAIN,
    ...args,
  ]);
  return Number(report.trim().split("\n").at(-1)) / 1024;
}

/** Starts the server, and passes on a function that fetches the page for a form. */
export async function withServer(
  use: (page: (form?: Record<string, string>) => Promise<void>) => Promise<void>,
): Promise<void> {
  const server = new Deno.Command(Deno.execPath(), {
    args: [...DENO_RUN, MAIN, "serve", "--port", "0"],
    stdout: "piped",
  }).spawn();
  const address = new TextDecoder().decode((await server.stdout.getReader().read()).value).trim();
  try {
    await use(async (form) => {
      const html =
        await (await fetch(address, form && { method: "POST", body: new URLSearchParams(form) }))
          .text();
      if (!html.includes("Both ways give the same program")) {
        throw new Error("the page has no verdict");
      }
    });
  } finally {
    server.kill();
    await server.status;
  }
}

export function figure(n: number): string {
  return n.toLocaleString("en", { maximumSignificantDigits: 3 });
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${figure(ms / 1000)} s` : `${figure(ms)} ms`;
}

/** Prints a row of a Markdown table as soon as it is measured. */
export function row(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function heading(title: string, ...columns: string[]): void {
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
}

export function compare(work: string, ours: number, against: string, theirs: number): void {
  if (Number.isNaN(theirs)) return row(work, duration(ours), `${against}: skipped`, "");
  const ratio = theirs > 10 * ours
    ? `${figure(theirs / ours)}× faster`
    : `${figure(ours / theirs)}×`;
  row(work, duration(ours), `${against}: ${duration(theirs)}`, ratio);
}
