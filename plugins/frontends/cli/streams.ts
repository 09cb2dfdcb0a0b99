/** What a running program prints and reads. */
import type { Streams } from "../../kit/mod.ts";
import { attempt } from "../shared/files.ts";
import { write } from "./terminal.ts";

const CHUNK = 65536;

/** Standard output and input. Printed text is held back until `flush`, or until there is much. */
export class StandardStreams implements Streams {
  /** Whether the program has printed or read. */
  used = false;
  #unwritten = "";
  #unread = "";
  readonly #decoder = new TextDecoder();

  print = (text: string): void => {
    this.used = true;
    if ((this.#unwritten += text).length > CHUNK) this.flush();
  };

  flush(): void {
    const text = this.#unwritten;
    this.#unwritten = "";
    if (text) write(text);
  }

  /** A line that never ends comes in pieces. */
  read = (): string | undefined => {
    this.used = true;
    this.flush();
    while (!this.#unread.includes("\n") && this.#unread.length < CHUNK) {
      const bytes = new Uint8Array(CHUNK);
      const size = attempt("read standard input", () => Deno.stdin.readSync(bytes));
      if (size === null) break;
      this.#unread += this.#decoder.decode(bytes.subarray(0, size), { stream: true });
    }
    const line = this.#unread.slice(0, this.#unread.indexOf("\n") + 1 || Infinity);
    this.#unread = this.#unread.slice(line.length);
    return line ? line.replace(/\r?\n$/, "") : undefined;
  };
}
