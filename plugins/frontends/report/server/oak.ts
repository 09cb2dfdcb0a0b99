/**
 * oak, on `Deno.serve`. Its npm build takes Deno for Node, and its Node server reads bodies without
 * bound, refuses addresses over 16 KB, and does not tell which port it got.
 */
import type { Application, Context, Middleware } from "npm:@oakserver/oak@14.1.0";

type ServerConstructor = NonNullable<
  NonNullable<ConstructorParameters<typeof Application>[0]>["serverConstructor"]
>;

/** Thrown to answer a request with this status and text. */
export class Refusal extends Error {
  constructor(readonly status: number, message: string) {
    super(message);
  }
}

/** Aborts when the sender stops waiting. Without `no-legacy-abort` in deno.json, Deno would warn. */
export function abandonment({ request }: Context): AbortSignal {
  return (request.originalRequest as unknown as Request).signal;
}

/** Starts listening on loopback, and passes every request through the middleware. */
export async function listen(
  port: number,
  middleware: Middleware,
): Promise<Deno.HttpServer<Deno.NetAddr>> {
  // On import, oak warns about its send(), which is not used here.
  const { warn } = console;
  console.warn = () => {};
  const oak = await import("npm:@oakserver/oak@14.1.0").finally(() => console.warn = warn);

  let incoming: ReadableStreamDefaultController<object>;
  const requests = new ReadableStream<object>({
    start: (controller) => void (incoming = controller),
  });
  const server = Deno.serve(
    { hostname: "127.0.0.1", port, onListen() {} },
    (request) =>
      new Promise((resolve, reject) =>
        incoming.enqueue({
          headers: request.headers,
          method: request.method,
          url: request.url,
          rawUrl: request.url,
          signal: request.signal,
          getBody: () => request.body,
          respond: ({ body, status, headers }: Response) =>
            resolve(new Response(body, { status, headers: [...headers] })),
          error: reject,
        })
      ),
  );
  class Server {
    listen = (): { addr: Deno.NetAddr } => server;
    close = (): Promise<void> => server.shutdown();
    [Symbol.asyncIterator] = (): AsyncIterator<object> => requests[Symbol.asyncIterator]();
  }
  new oak.Application({ serverConstructor: Server as unknown as ServerConstructor }).use(middleware)
    .listen();
  return server;
}
