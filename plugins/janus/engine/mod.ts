export { compile } from "./compile.ts";
export { run } from "./run.ts";
