/** Makes interpreters that search a list of rules, each in its own way, and rule lists for them. */

const LAYOUTS = [
  { pattern: "(F . (A . T))", F: "hd R", T: "tl (tl R)" },
  { pattern: "((F . T) . A)", F: "hd (hd R)", T: "tl (hd R)" },
  { pattern: "(A . (T . F))", F: "tl (tl R)", T: "hd (tl R)" },
  { pattern: "(T . (F . (A . 'nil)))", F: "hd (tl R)", T: "hd R" },
];

/** Steps in the scan: harmless, failing on some rules, or making a turn more than a move. */
const EXTRAS = [
  "skip",
  "assert(Q)",
  "assert(!(FROM = 'x))",
  "assert(!(FROM = TO))",
  "assert(!(Q = End) || Seen)",
  "assert(!(FROM = Begin) || !(Q = '3))",
  "assert(FROM < '9)",
  "assert(!(Rules = Seen))",
  "assert(tl Rules || Seen)",
  "Spare ^= FROM\n  Spare ^= FROM",
  "Spare ^= Rules\n  Spare ^= Rules",
  "(Spare . Q) <- (Q . Spare)\n  (Spare . Q) <- (Q . Spare)",
  "assert(!(hd (Seen || '(x)) = hd (Rules || '(y))))",
  "assert(!(hd (hd (Seen || '((x . x)))) = End))",
  "assert(!(hd (hd (tl Rules || '((x . x)))) = Q))",
  "Turns += '1",
  "D += '1",
  "assert(D < '50 || !(FROM = '2))",
];

export function scanner(below) {
  const one = (items) => items[below(items.length)], layout = one(LAYOUTS), peeks = below(2) === 0;
  const fields = (text, rule) =>
    text.replaceAll("FROM", `(${layout.F})`).replaceAll("TO", `(${layout.T})`)
      .replace(/\bR\b/g, rule);
  const rule = peeks ? "(hd Rules)" : "Rule", pop = "(Rule . Rules) <- Rules";
  const extra = () => below(3) === 0 ? fields(one(EXTRAS), rule) : "skip";
  const concerns = fields(one(["Q = FROM || Q = TO", "TO = Q || FROM = Q", "'true && Q"]), rule);
  const [take, put] = peeks ? [`Rule ^= hd Rules`, `Rule ^= hd Rules`] : ["skip", "skip"];
  const text = `(Begin End Rules D) -> (Begin End Rules D Turns) with (Q Seen Rule F A T Spare)
start: entry
  Q ^= Begin
  Turns ^= '0
  goto pass
pass: fi Q = Begin from start else passed
  goto scan
scan: fi ${one(["Seen", "!(Seen = 'nil)"])} from next else pass
  ${peeks ? "skip" : pop}
  ${extra()}
  if ${concerns} goto fetch else next
fetch: from scan
  ${take}
  ${layout.pattern} <- Rule
  if Q = F ${one(["", "&& D < '6", "&& !(D = A)"])} goto apply else done
apply: from fetch
  Q ^= F
  D += ${one(["A", "'1"])}
  Q ^= T
  goto done
done: fi Q = T ${one(["", "", "&& D"])} from apply else fetch
  Rule <- ${layout.pattern}
  ${put}
  goto next
next: fi ${concerns} from done else scan
  ${extra()}
  ${peeks ? pop : "skip"}
  Seen <- (Rule . Seen)
  if ${one(["Rules", "!(Rules = 'nil)"])} goto scan else rewind
rewind: fi Rules from rewind else next
  (Rule . Seen) <- Seen
  ${below(6) === 0 ? fields(one(EXTRAS), "Rule") : "skip"}
  Rules <- (Rule . Rules)
  if Seen goto rewind else passed
passed: from rewind
  if Q = End goto stop else pass
stop: from passed
  Q ^= End
  exit
`;
  const print = (from, to) =>
    layout.pattern.replace("'", "").replace(/[FAT]/g, (x) => ({ F: from, A: below(3), T: to })[x]);
  return { text, ...ruleList(below, print) };
}

/** A path through some states in any order, with stray rules and sometimes with what is no rule. */
export function ruleList(below, print) {
  const count = 1 + below(12), junk = ["nil", "x", "(1 . 2)", "((1 . 2) . (3 . 4))", "(x x x)"];
  const state = () => below(30) === 0 ? junk[below(junk.length)] : below(count + 1);
  const rules = [], add = (rule) => rules.splice(below(rules.length + 1), 0, rule);
  for (let i = 0; i < count; i++) add(print(i, i + 1));
  while (below(3) === 0) add(print(state(), state()));
  while (below(3) === 0) add(print(20 + below(4), 24 + below(4)));
  if (below(12) === 0) add(junk[below(junk.length)]);
  return { last: count, rules: `(${rules.join(" ")}${below(30) === 0 ? " . x" : ""})` };
}
