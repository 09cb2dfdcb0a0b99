/** The words in which every front end reports a result. */

/** How the two residuals of an equation compare. They are `trivial` if equal, but without an exit. */
export type Verdict = "equivalent" | "trivial" | "different";

/** What runs on samples showed. The interpreter that defines a language can only have `failed`. */
export type Status = "agrees" | "wrong" | "failed" | "unchecked";

/** What a result comes to, with its texts and its behaviour taken together. */
export type Finding = Verdict | Exclude<Status, "agrees">;

const WORST_FIRST: readonly (Verdict | Status)[] = [
  "wrong",
  "failed",
  "different",
  "trivial",
  "unchecked",
  "equivalent",
  "agrees",
];

/** The worst of one or more words. With a verdict among them, that is a finding. */
export function worst<W extends Verdict | Status>(...words: readonly W[]): W {
  return words.reduce((a, b) => WORST_FIRST.indexOf(b) < WORST_FIRST.indexOf(a) ? b : a);
}

/** The finding for some verdicts, and for the behaviour that was asked for. */
export function findingOf(verdicts: readonly Verdict[], statuses: readonly Status[]): Finding {
  return worst<Finding>(...verdicts, ...statuses.filter((status) => status !== "agrees"));
}
