/** What generated code refers to by number, so that no text of the user's stands in it. */
import type { Fault, Place } from "../../kit/mod.ts";
import {
  type Declaration,
  formOf,
  type Initializer,
  type Numbers,
  type Procedure,
} from "../syntax/mod.ts";
import type { Layout } from "./slots.ts";

/** A variable in generated code. It leads to those that were declared before it. */
export interface Binding extends Layout {
  readonly declared: Declaration;
  readonly type: Numbers;
  /** Code for where an array's first cell lies in its buffer, and for its sizes. */
  readonly offset: string;
  readonly sizes: readonly string[];
  readonly outer?: Binding;
}

/** A line of the program as it is run: under `uncall`, that is its inverse. */
export interface Line {
  readonly at?: Place;
  text(): string;
  /** What it reads and changes. */
  readonly parts: readonly Initializer[];
}

/** A place where generated code may stop. */
export interface Site extends Line {
  readonly procedure: Procedure;
  readonly backward: boolean;
  /** The site of the call, if the procedure is inlined. */
  readonly via?: number;
  /** The variables before and after the line. */
  readonly before?: Binding;
  after?: Binding;
}

export class Tables {
  readonly sites: Site[] = [];
  /** For each site, the steps that have not been taken from the fuel there. */
  readonly pending: number[] = [];
  /** Why a run may fail. `{0}` and `{1}` stand for the values that it gives. */
  readonly reasons: Fault[] = [];
  readonly texts: string[] = [];
  /** The names of all variables. */
  readonly names = new Set<string>();

  text(text: string): string {
    return `T[${this.texts.push(text) - 1}]`;
  }

  /** A statement that ends the run. */
  fail(message: string, at: Place | undefined, ...values: string[]): string {
    return `fail(${[this.reasons.push({ message, at }) - 1, ...values]});`;
  }
}

/** The class of the array that holds cells of a type. */
export function bufferOf(type: Numbers): string {
  if (formOf(type) === "exact") return "Array";
  const width = [8, 16, 32, 64].find((own) => own >= type.bits!);
  return width ? `${width > 32 ? "Big" : ""}${type.signed ? "Int" : "Uint"}${width}Array` : "Wide";
}
