import type { Context } from "@oakserver/oak";
import { type Registry, VolteError } from "../../kit/mod.ts";
import { type Base, faultPage } from "./live.ts";
import { listen } from "./oak.ts";
import { POLICY } from "./page.ts";
import { Busy, Pages } from "./pages.ts";
import { addressOf, MOST_BYTES, readState, type State } from "./state.ts";

/** Longer addresses do not get through servers and browsers. */
const LONGEST_ADDRESS = 30_000;

const HEADERS = {
  "Content-Security-Policy": `${POLICY}; frame-ancestors 'none'`,
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** A page on another site must not reach this one, by its own name or by a form. */
function checkSender({ request }: Context, port: number): void {
  const host = request.headers.get("host")?.toLowerCase(), origin = request.headers.get("origin");
  const own = ["127.0.0.1", "localhost"].some((name) =>
    host === `${name}:${port}` || (port === 80 && host === name)
  );
  if (!own) throw new Refusal(403, `This server answers only at http://127.0.0.1:${port}/.`);
  if (origin !== null && origin !== `http://${host}`) {
    throw new Refusal(403, "This server takes no requests from other sites.");
  }
}

async function formOf({ request }: Context): Promise<URLSearchParams> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body.stream ?? []) {
    // Reading on for a while lets the sender finish, and so see the answer.
    if ((size += chunk.length) <= MOST_BYTES) chunks.push(chunk);
    else if (size > 32 * MOST_BYTES) break;
  }
  if (size > MOST_BYTES) {
    throw new Refusal(
      413,
      "A request may hold 2 MB. Go back to keep your text, and use volte report for it.",
    );
  }
  return new URLSearchParams(Buffer.concat(chunks).toString());
}

function stateOf(fields: URLSearchParams): State {
  try {
    return readState(fields);
  } catch {
    throw new Refusal(400, "The machine in this address is cut off, damaged or over 2 MB.");
  }
}

/** A form always sends its machine; where that is a built-in one, its name makes a better address. */
function shortened(state: State, base: Base, registry: Registry): State {
  const isTyped = (text?: string, format?: string): boolean =>
    text?.replaceAll("\r\n", "\n") === state.machine && format === state.format;
  if (state.machine === undefined) return state;
  if (isTyped(base.program?.text, base.program?.format)) return { ...state, machine: undefined };
  for (const { examples = {}, formats = [] } of registry.all("language")) {
    const program = Object.keys(examples).find((name) => isTyped(examples[name].text, formats[0]));
    if (program) return { ...state, machine: undefined, program };
  }
  return state;
}

/** Serves the report on 127.0.0.1. Port 0 takes any free one. */
export async function serve(
  port: number,
  base: Base,
  registry: Registry,
): Promise<Deno.HttpServer<Deno.NetAddr>> {
  const pages = new Pages(base);
  const answer = async (context: Context): Promise<void> => {
    const { request, response } = context;
    checkSender(context, server.addr.port);
    if (request.url.pathname !== "/") throw new Refusal(404, "There is one page here, at /.");
    if (!["GET", "HEAD", "POST"].includes(request.method)) {
      response.headers.set("Allow", "GET, HEAD, POST");
      throw new Refusal(405, "This server takes GET and POST.");
    }
    const posted = request.method === "POST";
    const state = shortened(
      stateOf(posted ? await formOf(context) : request.url.searchParams),
      base,
      registry,
    );
    const address = posted && addressOf(state);
    if (address && address.length <= LONGEST_ADDRESS) {
      response.headers.set("Location", address);
      throw new Refusal(303, "The result has an address of its own.");
    }
    response.type = "text/html; charset=utf-8";
    response.body = await pages.render(state).catch((error) => {
      if (error instanceof VolteError) return faultPage(state, base, registry, error.faults);
      throw error;
    });
  };
  const server = await listen(port, async (context) => {
    const { response } = context;
    for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
    await answer(context).catch((error) => {
      if (error instanceof Busy) response.headers.set("Retry-After", "10");
      else if (!(error instanceof Refusal)) console.error(error);
      const { status, message } = error instanceof Refusal
        ? error
        : error instanceof Busy
        ? new Refusal(503, "The server is busy. Reload in a moment.")
        : new Refusal(
          500,
          "Volte failed on this request, which is a bug. Its terminal has the details.",
        );
      Object.assign(response, { status, type: "text/plain; charset=utf-8", body: `${message}\n` });
    });
  });
  // The first page loads Graphviz and warms the engine before a reader asks.
  pages.render({ settings: [] }).catch(() => {});
  server.finished.then(() => pages[Symbol.asyncDispose]());
  return server;
}
