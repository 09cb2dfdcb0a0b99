/** The web report, served or as a file. */
export type { Base } from "./live.ts";
export { renderReport, type ReportOptions } from "./report.ts";
export { serve } from "./server.ts";
