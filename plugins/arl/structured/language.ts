import { counted, type Language } from "../../kit/mod.ts";
import { arl } from "../mod.ts";
import { canonical, difference } from "./canonical.ts";
import { check, warnings } from "./check.ts";
import { lower } from "./lower.ts";
import { parse } from "./parse.ts";
import { print } from "./print.ts";
import { translating } from "./trace.ts";
import type { Structured } from "./tree.ts";

/** Structured ARL. A program means what its lowering does. */
export const sarl: Language<Structured> = {
  parse: (source, _format, limits) => parse(source, limits),
  print: (program) => print(program),
  check,
  run: (program, input, limits, trace) =>
    arl.run(lower(program), input, limits, trace && translating(program, trace)),
  canonical,
  difference,
  warnings,
  summarize: ({ procedures }) => counted(procedures.length, "procedure"),
  samples: (program, limits) => arl.samples!(lower(program), limits),
  guessesSamples: true,
  comment: "//",
};
