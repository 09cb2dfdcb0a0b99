/** Control-flow simplification: dead blocks, chains of blocks and empty diamonds go. */
export { withoutEmptyDiamonds } from "./diamonds.ts";
export { withIdleTests } from "./free_tests.ts";
export * from "./rebuild.ts";
