import {
  assertion,
  binary,
  constant,
  evaluable,
  foldBinary,
  foldLogic,
  foldUnary,
  mayFail,
  replacement,
  update,
} from "../mod.ts";

/** What a generating extension calls to make the pieces of a residual. */
export const MAKERS = {
  assertion,
  binary,
  constant,
  evaluable,
  foldBinary,
  foldLogic,
  foldUnary,
  mayFail,
  replacement,
  update,
};

export type Maker = keyof typeof MAKERS;
