/** The control-flow graph that the specializer and the optimizer build. */
import type { Origin, Place } from "../../kit/mod.ts";
import type { Expression, Provenance, Step } from "../syntax/mod.ts";

/** The test of an `if` or `fi`. */
export interface Test extends Provenance {
  readonly test: Expression;
}

/** A block under construction. Without a test only `yes` is used; an arm may be missing. */
export class Node {
  steps: Step[] = [];
  fi: Test | null = null;
  fromYes: Node | null = null;
  fromNo: Node | null = null;
  if: Test | null = null;
  yes: Node | null = null;
  no: Node | null = null;
  live = false;
  index = -1;

  constructor(readonly label: string, readonly at?: Place, readonly origin?: Origin) {}

  /** Adds an edge that leaves by the arm `leaves` and arrives by the arm `arrives`. */
  connect(leaves: boolean, next: Node, arrives: boolean): void {
    if (leaves) this.yes = next;
    else this.no = next;
    if (arrives) next.fromYes = this;
    else next.fromNo = this;
  }

  /** Takes the place of `old` as a predecessor of `next`. */
  precede(next: Node | null, old: Node): void {
    if (next?.fromYes === old) next.fromYes = this;
    else if (next?.fromNo === old) next.fromNo = this;
  }
}
