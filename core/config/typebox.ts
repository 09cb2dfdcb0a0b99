// What mod.ts reaches names its packages in full, since another project lacks our import map.
export { Errors } from "npm:typebox@1.4.9/schema";
