/** The part of a compiled module that is the same for every program. Modules hold this text, so it may call only `RUNTIME`. */
import { isPair, type Value } from "../../kit/mod.ts";
import type { Chunk } from "./assembler.ts";

/** A constant in JSON: the indices of a pair's halves, a number above 2^53 − 1, or the value itself. */
export type ConstantCell = [hd: number, tl: number] | { digits: string } | null | string | number;

/** One direction of a program, as data. */
export interface Compiled {
  readonly names: readonly string[];
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /** For each stop: why the run fails there, and the steps that are not yet counted. */
  readonly stops: readonly (readonly [reason: string | null, steps: number])[];
  readonly owners: readonly number[];
  /** The constants are the cells at `roots`. Long lists would nest too deeply as literals. */
  readonly cells: readonly ConstantCell[];
  readonly roots: readonly number[];
}

type Variables = Record<string, Value>;

/** Returns the value of an input, unless it is no value of ARL. */
export function checkedValue(name: string, value: Value): Value {
  let seen: Set<Value> | undefined, pairs = 0;
  for (const stack = [value]; stack.length > 0;) {
    const v = stack.pop();
    if (isPair(v) && "hd" in v && "tl" in v) {
      stack.push(v.tl);
      // Shared parts can make a small value exponentially large as a tree.
      if (++pairs > 1e5 && isPair(v.hd)) {
        if (!seen || seen.size > 1e6) seen = new Set();
        if (seen.size === seen.add(v.hd).size) continue;
      }
      stack.push(v.hd);
      continue;
    }
    const valid = v === null || typeof v === "string" ||
      (typeof v === "number" && Number.isSafeInteger(v) && v >= 0) ||
      (typeof v === "bigint" && v >= 2n ** 53n && v < 2n ** 64n);
    if (!valid) {
      throw new TypeError(
        `the input ${name} holds the ${typeof v} ${String(v)}, which is no ARL value`,
      );
    }
  }
  return value;
}

export function linkProgram(
  { names, inputs, outputs, stops, owners, cells, roots }: Compiled,
  builders: readonly ((constants: Value[]) => Chunk)[],
): (input: Variables, options?: { maxSteps?: number }) => Variables {
  const table: Value[] = [];
  for (const cell of cells) {
    if (Array.isArray(cell)) table.push({ hd: table[cell[0]], tl: table[cell[1]] });
    else table.push(typeof cell === "object" && cell ? BigInt(cell.digits) : cell);
  }
  const constants = roots.map((root) => table[root]),
    chunks = builders.map((build) => build(constants));
  const ins = new Set(inputs), outs = new Set(outputs);
  return (input = {}, { maxSteps = 1e10 } = {}) => {
    if (!(maxSteps >= 0)) throw new TypeError("maxSteps must be a number from 0");
    for (const name of Object.keys(input)) {
      if (!ins.has(name)) throw new TypeError(`${name} is not an input`);
    }
    for (const name of inputs) {
      if (!Object.hasOwn(input, name)) throw new TypeError(`the input ${name} is missing`);
    }
    const machine = {
      slots: names.map((name) => ins.has(name) ? checkedValue(name, input[name]) : null),
      fuel: 0,
      jumps: 0,
    };
    let point = 0;
    for (let steps = 0; point >= 0;) {
      const fuel = machine.fuel = Math.min(65536, maxSteps - steps + 1) | 0;
      point = chunks[owners[point]](machine, point);
      steps += fuel - machine.fuel + (point < 0 ? stops[~point][1] : 0);
      if (steps > maxSteps) throw new RangeError(`stopped at the limit of ${maxSteps} steps`);
    }
    const [reason] = stops[~point], output: Variables = {};
    if (reason) throw new Error(reason);
    names.forEach((name, i) => {
      if (outs.has(name)) output[name] = machine.slots[i];
      else if (machine.slots[i] !== null) throw new Error(`${name} must be nil at the exit`);
    });
    return output;
  };
}
