/** Processes that run one command line after another. Most of a short command is its start. */
import { fileURLToPath } from "node:url";

const MARK = crypto.randomUUID(), idle = [];

/** A process keeps its modules, its heap and its standard input, so these need a new one. */
export const needsNewProcess = (args) =>
  args.some((word) => /plugins=|^--config|^--max-memory|^-$|\/dev\/|^serve$/.test(word));

function start(denoArgs) {
  const child = new Deno.Command(Deno.execPath(), {
    args: [...denoArgs, fileURLToPath(new URL("warm_process.ts", import.meta.url))],
    env: { NO_COLOR: "1" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const outputs = [child.stdout, child.stderr].map((stream) =>
    stream.pipeThrough(new TextDecoderStream("utf-8", { ignoreBOM: true })).getReader()
  );
  return { input: child.stdin.getWriter(), outputs };
}

/** What a command printed, and its status. */
async function untilMark(reader) {
  const chunks = [];
  for (let tail = ""; tail.slice(0, -1) !== MARK;) {
    const { value, done } = await reader.read();
    if (done) throw new Error(`The process ended, after it printed:\n${chunks.join("")}`);
    chunks.push(value);
    tail = (tail + value).slice(-MARK.length - 1);
  }
  const [text, code] = chunks.join("").split(MARK);
  return { text, code: Number(code) };
}

export async function runWarm(denoArgs, args, cwd) {
  const warm = idle.pop() ?? start(denoArgs);
  await warm.input.write(
    new TextEncoder().encode(`${JSON.stringify({ args, cwd, mark: MARK })}\n`),
  );
  const [out, err] = await Promise.all(warm.outputs.map(untilMark));
  idle.push(warm);
  return { code: out.code, out: out.text, err: err.text };
}

// A process ends with its input.
Deno.test.afterAll(() => Promise.all(idle.splice(0).map(({ input }) => input.close())));
