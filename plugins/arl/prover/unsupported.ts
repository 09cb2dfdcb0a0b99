import type { Place } from "../../kit/mod.ts";

/** Thrown where a plugin or an interpreter is not of the sort that the proof is made for. */
export class Unsupported {
  constructor(readonly message: string, readonly at?: Place, readonly hint?: string) {}
}
