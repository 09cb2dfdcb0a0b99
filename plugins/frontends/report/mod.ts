/** The web report, served or as a file. */
export { renderReport } from "./report.ts";
export { serve } from "./server/server.ts";
export { type Invocation, readingFlags } from "./view.ts";
export { takesStart } from "./reading.ts";
export type { ProgramText } from "./state.ts";
