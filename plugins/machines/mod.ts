/**
 * Machines for those who build on them: what all kinds share, and each kind's types and encoders.
 *
 * @module
 */
export * as counter from "./counter/mod.ts";
export * as ordinary from "./ordinary/mod.ts";
export * as rtm from "./rtm/mod.ts";
export * from "./shared/mod.ts";
