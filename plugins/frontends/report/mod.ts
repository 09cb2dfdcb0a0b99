/** The web report, served or as a file. */
export { renderReport } from "./report.ts";
export type { Invocation } from "./reproduction.ts";
export { serve } from "./server.ts";
