import type { Context } from "npm:@oakserver/oak@14.1.0";
import { type Registry, VolteError } from "../../../kit/mod.ts";
import { Addresses } from "./addresses.ts";
import { type Base, faultPage } from "./live.ts";
import { abandonment, listen, Refusal } from "./oak.ts";
import { POLICY } from "../page.ts";
import { Pages } from "./pages.ts";
import { unsettled } from "../sections/proof.ts";
import { Recent } from "../recent.ts";
import { digest, MOST_BYTES, readState, type State } from "../state.ts";

const HEADERS = {
  "Content-Security-Policy": `${POLICY}; frame-ancestors 'none'`,
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

const BUG = new Refusal(
  500,
  "Volte failed on this request, which is a bug. Its terminal has the details.",
);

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

async function bodyOf({ request }: Context): Promise<string> {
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
  return Buffer.concat(chunks).toString();
}

/** Refuses what `read` cannot make sense of. */
function readable<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw new Refusal(400, "A text in this request is cut off, damaged or over 2 MB.");
  }
}

function stateAt(fields: URLSearchParams, { kept }: Addresses): State {
  const name = fields.get("kept");
  const state = name === null ? readable(() => readState(fields)) : kept.get(name);
  if (state) return state;
  throw new Refusal(
    410,
    "This machine was too large for an address, and the server no longer has it. Paste it again.",
  );
}

function orElse(fallback: (error: VolteError) => string): (error: unknown) => string {
  return (error) => {
    if (error instanceof VolteError) return fallback(error);
    throw error;
  };
}

/** Serves the report on 127.0.0.1. Port 0 takes any free one. */
export async function serve(
  port: number,
  base: Base,
  registry: Registry,
): Promise<Deno.HttpServer<Deno.NetAddr>> {
  // Two workers, so that one slow page does not hold up the rest. No page waits for a proof.
  const pages = new Pages(base, 2), proofs = new Pages(base, 1);
  const addresses = new Addresses(registry, base.program), answers = new Recent<string>(64);

  const page = async (context: Context): Promise<string> => {
    if (context.request.method === "POST") {
      const fields = new URLSearchParams(await bodyOf(context));
      context.response.headers.set("Location", addresses.of(readable(() => readState(fields))));
      throw new Refusal(303, "The result has an address of its own.");
    }
    const state = stateAt(context.request.url.searchParams, addresses);
    return await pages.render({ state }, abandonment(context))
      .catch(orElse(({ faults }) => faultPage({ state, registry }, faults, base)));
  };
  const proof = async (context: Context): Promise<string> => {
    const body = await bodyOf(context), question = readable(() => ({ ...JSON.parse(body) }));
    const key = digest(body);
    return answers.get(key) ?? await proofs.render({ question }, abandonment(context))
      .then((line) => answers.set(key, line).get(key)!)
      .catch(orElse(({ faults }) => unsettled(faults[0].message).markup));
  };
  const answer = async (context: Context): Promise<void> => {
    const { request, response } = context;
    checkSender(context, server.addr.port);
    const route = new Map([["/", page], ["/proof", proof]]).get(request.url.pathname);
    if (!route) throw new Refusal(404, "There is one page here, at /.");
    if (!["GET", "HEAD", "POST"].includes(request.method)) {
      response.headers.set("Allow", "GET, HEAD, POST");
      throw new Refusal(405, "This server takes GET and POST.");
    }
    response.body = await route(context);
    response.type = "text/html; charset=utf-8";
  };
  const server = await listen(port, async (context) => {
    const { response } = context;
    for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
    await answer(context).catch((error) => {
      if (abandonment(context).aborted) return;
      if (!(error instanceof Refusal)) console.error(error);
      const { status, message } = error instanceof Refusal ? error : BUG;
      if (status === 503) response.headers.set("Retry-After", "10");
      Object.assign(response, { status, type: "text/plain; charset=utf-8", body: `${message}\n` });
    });
  });
  // The first page loads Graphviz and warms the engine before a reader asks.
  pages.render({ state: { settings: [] } }).catch(() => {});
  server.finished.then(() => [pages, proofs].forEach((pool) => pool[Symbol.asyncDispose]()));
  return server;
}
