export * from "./invert.ts";
