/** ARL's programs as graphs: control flow, data flow and the clean-up. */
export * from "./clean_up.ts";
export * from "./control_flow.ts";
export * from "./data_flow.ts";
export * from "./heap.ts";
