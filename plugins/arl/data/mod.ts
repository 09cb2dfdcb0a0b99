/** ARL's programs as data, for the self-interpreter. */
export { parseTree } from "./decode.ts";
export { encode, printTree } from "./encode.ts";
