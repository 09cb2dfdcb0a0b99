const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Does a short piece of work, such as saving a file, and lets an interrupt act only after it. The
 * work is done, or has thrown, when this returns. Wait for the promise before any long work: while
 * Deno listens for a signal, a busy program cannot be interrupted.
 */
export function uninterrupted(work: () => void): Promise<void> {
  let caught: Deno.Signal | undefined;
  const listeners = INTERRUPTS.map((signal) => [signal, () => caught ??= signal] as const);
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  const { promise, resolve } = Promise.withResolvers<void>();
  const release = (): void => {
    for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
    if (!caught) return resolve();
    Deno.kill(Deno.pid, caught);
    // Another thread ends the process, unless a program that uses the library listens too.
    setTimeout(resolve, 1000);
  };
  // Between two immediates Deno calls the listeners. Between two timers it may not.
  setImmediate(() => setImmediate(release));
  work();
  return promise;
}
