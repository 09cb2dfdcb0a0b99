/** What was proved, in words, so that every front end says the same. */
import { counted, printValue, type Proof } from "../../kit/mod.ts";
import type { ProofResult } from "./prove.ts";
import { settingsOf } from "./settings.ts";
import { EQUATIONS } from "./verdict.ts";

/** A titled part of a statement. Its pieces may go on separate lines, but none may be cut. */
export type Clause = readonly [title: string, pieces: readonly string[]];

function words(text: string): string[] {
  return text.split(" ");
}

function listed(items: readonly string[], most: number): string[] {
  const shown = items.length > most
    ? [...items.slice(0, most), `and ${items.length - most} more`]
    : items;
  return shown.map((item, i) => i < shown.length - 1 ? `${item},` : item);
}

/** The configuration that a result is about. */
export function settingsClause({ config }: ProofResult): Clause {
  return ["with", [...settingsOf(config)].map((setting) => setting.join("="))];
}

/** Exactly what a proof shows, and then its mirror map. */
export function statement(proof: Extract<ProofResult, Proof>): Clause[] {
  const { alternative, programs, excluded, kinds, failing, trivial, cases, mirror } = proof;
  const ofRules = proof.nouns.part === "rule";
  const [first, second] = EQUATIONS.map((sides) => sides.join(" ≅ "));
  const names = excluded.map((name) => printValue(name)).join(" or ");
  const unless = names && ` that do not use the name ${names}, which L-int reserves`;
  const fails = ofRules
    ? "the interpreter cannot run these rules, and both residuals fail on them"
    : "both residuals always fail where a program is just one of these";
  const caveat = trivial
    ? "no residual reaches its exit: all of them always fail, and show nothing about the projections"
    : proof.verdict === "unchecked"
    ? "only texts were compared: the samples did not run far enough to show that the interpreter is right"
    : failing.length > 0 &&
      `${fails}: ${failing.join(", ")}`;
  const scope = ofRules
    ? `well-formed ${programs}${unless}, whatever their size and names`
    : programs;
  const trusted = `that ${proof.assumed.join(" and ")}, which Volte only sampled, ` +
    `${proof.assumed.length > 1 ? "are" : "is"} true of every ${proof.nouns.program}`;
  const all = new Set(mirror.map((pair) => `${pair}`));
  const answers = mirror.flatMap(([a, b], i) => {
    if (!all.has(`${b},${a}`)) return `${a} → ${b}`;
    return mirror.slice(0, i).some(([c, d]) => c === b && d === a) ? [] : `${a} ↔ ${b}`;
  });
  const clauses: (Clause | false)[] = [
    ["(1)", [first]],
    alternative && ["(2)", [`${second},`, ...words("because inverting p twice gives p back")]],
    ["for", words(`all ${scope}`)],
    [ofRules ? "rules" : "namely", listed(kinds, 28)],
    caveat !== false && ["but", words(caveat)],
    proof.assumed.length > 0 && ["assumes", words(trusted)],
    settingsClause(proof),
    ["by", words(`a closed set of ${counted(cases.length, "case")}`)],
    answers.length > 0 && ["mirror", listed(answers, 12)],
  ];
  return clauses.filter((clause) => clause !== false);
}
