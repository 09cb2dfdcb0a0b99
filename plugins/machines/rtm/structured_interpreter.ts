/** The interpreter of Turing machines that is written in structured ARL. */
import { lower, parse } from "../../arl/structured/mod.ts";
import { defaultLimits, type Source } from "../../kit/mod.ts";
import { fileInterpreter } from "./file_interpreter.ts";
import text from "./interpreter.sarl" with { type: "text" };

export const source: Source = { name: "interpreter.sarl", text };

export function interpreter(): ReturnType<typeof fileInterpreter> {
  return fileInterpreter(lower(parse(source, defaultLimits)), "declared");
}
