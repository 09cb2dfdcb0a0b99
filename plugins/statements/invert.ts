import { type Body, isShared, type Parts, type Statement } from "./tree.ts";

/** What a language adds to inversion. */
export interface Inversion<P extends Parts> {
  /** The inverse of one of its own statements. */
  step(step: P["step"]): Statement<P>;
  /** Set where every procedure is inverted too, so that a `call` stays a `call`. */
  readonly keepCalls?: boolean;
}

/** The statements that undo these. */
export function invertBody<P extends Parts>(body: Body<P>, own: Inversion<P>): Body<P> {
  const invert = (inner: Body<P>): Body<P> => invertBody(inner, own);
  return body.toReversed().map((s): Statement<P> => {
    if (!isShared(s)) return own.step(s);
    switch (s.kind) {
      case "if":
        return { ...s, entry: s.exit, yes: invert(s.yes), no: invert(s.no), exit: s.entry };
      case "from":
        return { ...s, entry: s.exit, forth: invert(s.forth), back: invert(s.back), exit: s.entry };
      case "local":
        return { ...s, entry: s.exit, body: invert(s.body), exit: s.entry };
      case "call":
        return own.keepCalls ? s : { ...s, backward: !s.backward };
    }
  });
}
