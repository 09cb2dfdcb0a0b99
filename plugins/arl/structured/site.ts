/** Places in a lowering. Each knows which statement its code stands for, and in which call. */
import { type Fault, isPair, type Place, type Source, type Value } from "../../kit/mod.ts";
import type { Expression, Link, LoweredPlace, Step, Values } from "../mod.ts";
import { explain } from "./failure.ts";
import type { Frame, Role, Scope } from "./roles.ts";

/** The calls that led to a frame, innermost first. Shared procedures tell theirs by their stacks. */
function* callsTo(frame: Frame | undefined, values: Values): Generator<Frame> {
  const stacks = new Map<string, Value | undefined>();
  while (frame) {
    if (frame.returns) {
      const { name, frames }: NonNullable<Frame["returns"]> = frame.returns;
      const stack: Value | undefined = stacks.getOrInsertComputed(name, values);
      if (stack === undefined || !isPair(stack) || typeof stack.hd !== "number") return;
      stacks.set(name, stack.tl);
      frame = frames[stack.hd];
    } else {
      if (frame.outer) yield frame;
      frame = frame.outer;
    }
  }
}

export class Site implements LoweredPlace {
  readonly source: Source;
  readonly offset: number;

  /** `parts` are the expressions of its step or test. */
  constructor(
    at: Place,
    readonly scope: Scope,
    readonly backward: boolean,
    readonly role: Role,
    readonly parts: readonly Expression[],
  ) {
    this.source = at.source;
    this.offset = at.offset;
  }

  get caller(): Place["caller"] {
    return this.within(() => undefined).caller;
  }

  inverse(): Site {
    return new Site(this, this.scope, !this.backward, this.role, this.parts);
  }

  within(values: Values): Place {
    const place: { -readonly [K in keyof Place]: Place[K] } = {
      source: this.source,
      offset: this.offset,
      backward: this.backward,
    };
    let last = place;
    for (const { call } of callsTo(this.scope.frame, values)) {
      if (!call!.at) break;
      const at = { ...call!.at, backward: last.backward !== call!.backward };
      last.caller = { name: call!.name, at };
      last = at;
    }
    return place;
  }

  explain(fault: Fault, code: Step | Link | undefined, values: Values): Fault {
    const told = explain(this, fault, code, values);
    return { ...told, at: { ...this.within(values), offset: (told.at ?? this).offset } };
  }
}
