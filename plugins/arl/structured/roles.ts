/** What the steps and tests of a lowering stand for. */
import type { Place } from "../../kit/mod.ts";
import type { Expression, Step, Variable } from "../mod.ts";
import type { Resolved } from "./resolve.ts";
import type { Binding, Call, Side } from "./tree.ts";

/** A procedure at one call, or the one copy of a shared procedure that serves many. */
export interface Frame {
  readonly procedure: Resolved;
  /** Whether the lowering runs it backward. */
  readonly backward: boolean;
  /** The variables that its parameters stand for, where these are not its own. */
  readonly bound: ReadonlyMap<string, string>;
  readonly call?: Call;
  /** The frame that the call lies in. */
  readonly outer?: Frame;
  /** For a shared copy: its stack of return points, and the call that each number stands for. */
  readonly returns?: { readonly name: string; readonly frames: Frame[] };
}

/** The variables of one statement, inside those of others. */
export interface Scope {
  readonly frame: Frame;
  readonly variables: readonly Variable[];
  readonly outer?: Scope;
}

export function scopeOf(frame: Frame): Scope {
  return { frame, variables: frame.procedure.parameters };
}

/** `entry` is true at the first end of a statement, as it is written. */
export type Role =
  | { readonly kind: "step"; readonly step: Step }
  | { readonly kind: "plumbing" }
  | { readonly kind: "if" | "from"; readonly entry: boolean; readonly test: Expression }
  | {
    /** A local variable gets its value, or is checked to have it. */
    readonly kind: "local" | "local check" | "argument";
    readonly entry: boolean;
    readonly binding: Binding;
  }
  | {
    /** A test for the key of one of the sides, or the replacement with its pattern. */
    readonly kind: "key" | "case";
    readonly entry: boolean;
    readonly subject: Variable;
    readonly sides: readonly Side[];
    readonly side: Side;
  }
  | { readonly kind: "leftover"; readonly variable: Variable }
  | { readonly kind: "call"; readonly entry: boolean; readonly callee: Frame };

/** Code that stands for nothing in the source, and cannot fail. */
export const PLUMBING: Role = { kind: "plumbing" };

/** A place with all that is known of it. */
export interface Known extends Place {
  readonly scope: Scope;
  readonly role: Role;
  readonly parts: readonly Expression[];
}

const NAME = /[\p{L}\p{M}\p{N}_'’]*/uy;

/** What the source calls a variable of the lowering at this use. */
export function spelling({ name, at }: Omit<Variable, "kind">): string {
  if (!at) return name;
  NAME.lastIndex = at.offset;
  return NAME.exec(at.source.text)![0].replaceAll("’", "'");
}
