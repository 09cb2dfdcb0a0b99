/** For a long run: VOLTE_MACHINES=20000. */
export const ROUNDS = Number(Deno.env.get("VOLTE_MACHINES") ?? 300);

/** The text of a random machine for Morphett's simulator. A plain one has no wildcard and no stay. */
export function randomMachine(below, symbols, plain = false, halting = ["halt", "halt-too"]) {
  const one = (items) => [...items][below([...items].length)], wild = plain ? "" : "*";
  const rule = (from) =>
    [
      from,
      one(symbols + wild + wild),
      one(`${symbols}_${wild}`),
      one(`lrR${wild}`),
      one([...`012L${wild}`, ...halting]),
    ].join(" ");
  return [rule("0"), ...Array.from({ length: below(14) }, () => rule(one(`0012L${wild}`)))]
    .join("\n");
}
