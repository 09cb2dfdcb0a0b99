import { counted, type Language } from "../kit/mod.ts";
import { compile, run } from "./engine/mod.ts";
import {
  canonical,
  check,
  diagram,
  difference,
  parse,
  parseStore,
  print,
  printStore,
  type Program,
  type Settings,
  warnings,
} from "./syntax/mod.ts";

/** Janus. The programs that it reads start, and compute, as `settings` say. */
export function janus(settings: Settings = { entry: "main" }): Language<Program> {
  return {
    parse: (source, _format, limits) => parse(source, limits, settings),
    print,
    check,
    run,
    canonical,
    difference,
    summarize: ({ dialect, procedures, entry }) =>
      `${dialect} dialect, ${counted(procedures.length, "procedure")}` +
      (procedures.some(({ name }) => name === entry) ? "" : `, no ${entry}`),
    warnings,
    diagram,
    compile,
    comment: "//",
    stores: { parse: parseStore, print: printStore },
  };
}
