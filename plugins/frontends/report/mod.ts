/** The web report, served or as a file. */
export { renderReport } from "./report.ts";
export { serve } from "./server.ts";
export type { Invocation } from "./view.ts";
