/** The part of a standalone generating extension that is the same for every program. */
import {
  checkStore,
  defaultLimits,
  type Limits,
  parseStore,
  printStore,
  type Store,
  type Value,
} from "../../kit/mod.ts";
import { checkedValue, type Chunk, type Code, print, type Program, RUNTIME } from "../mod.ts";
import type { ExtensionLayout } from "./compiler.ts";
import { Growing } from "./growth.ts";
import { buildResidual } from "./residual.ts";

export { list, unlist } from "../../kit/mod.ts";
export const { equal, isNumber, isPair, narrow } = RUNTIME;

/** A generating extension, but for the text of its chunks. */
export interface ExtensionData extends Omit<Code, "chunk"> {
  readonly frame: ExtensionLayout;
  readonly owners: readonly number[];
  readonly constants: unknown[];
}

/** Stands in JSON for a value that JSON cannot hold. */
export type Placeholder = { store: string };

function fromPlaceholder(_key: string, json: Placeholder | null): unknown {
  if (typeof json !== "object" || json === null) return json;
  return "store" in json ? parseStore({ name: "constant", text: json.store }).get("x") : json;
}

function storeOf(input: string | Store | Record<string, Value>): Store {
  if (typeof input === "string") return parseStore({ name: "store", text: input });
  const entries = input instanceof Map ? [...input] : Object.entries(input);
  return new Map(entries.map(([name, value]) => [name, checkedValue(name, value)]));
}

export function linkExtension(
  json: string,
  builders: readonly ((constants: unknown[]) => Chunk)[],
  improve: (program: Program, limits: Limits) => Program = (program) => program,
): (input: Parameters<typeof storeOf>[0], own?: Partial<Limits>) => object {
  const { frame, owners, constants, ...rest }: ExtensionData = JSON.parse(json, fromPlaceholder);
  const chunks = builders.map((build) => build(constants));
  const code = { ...rest, chunk: (point: number): Chunk => chunks[owners[point]] };
  return (input, own) => {
    const store = storeOf(input), limits = { ...defaultLimits, ...own };
    checkStore(store, frame.given.map(([name]) => name));
    try {
      const { program, staticOutput, notes } = buildResidual({ frame, code }, store, limits, []);
      return {
        text: print(improve(program, limits)),
        staticOutput: printStore(staticOutput),
        notes: notes.map(({ message }) => message),
      };
    } catch (error) {
      if (!(error instanceof Growing)) throw error;
      const names = error.variables.join(",");
      throw new RangeError(`${names} keeps growing: compile again with --dynamic ${names}`);
    }
  };
}
