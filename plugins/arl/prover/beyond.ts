import type { Place } from "../../kit/mod.ts";

/** Thrown where a plugin or a program does not meet what the argument assumes. */
export class Beyond {
  constructor(readonly message: string, readonly at?: Place, readonly hint?: string) {}
}
