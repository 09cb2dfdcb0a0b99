import type { Run } from "../language.ts";
import { printValue } from "../values/print.ts";
import { showStore } from "../values/store.ts";
import { equal, isPair, type Store, type Value } from "../values/value.ts";

/** The names that two stores do not bind alike. */
function differing(a: Store, b: Store): string[] {
  return [...new Set([...a.keys(), ...b.keys()])]
    .filter((name) => !a.has(name) || !b.has(name) || !equal(a.get(name)!, b.get(name)!));
}

/** Whether a run halts with this output or, given none, does not halt. */
export function gives({ outcome, output }: Run, expected: Store | undefined): boolean {
  if (outcome !== "halted" || !expected) return outcome !== "halted" && !expected;
  return differing(output, expected).length === 0;
}

/** Two unequal values as unequal texts. Where they start alike, it shows the part that differs. */
function contrast(name: string, a: Value | undefined, b: Value | undefined): string[] {
  const show = (value?: Value): string =>
    value === undefined ? `no ${name}` : `${name} = '${printValue(value, { width: 40 })}`;
  while (isPair(a) && isPair(b) && show(a) === show(b)) {
    let item = 1;
    for (; isPair(a) && isPair(b) && equal(a.hd, b.hd); item++) [a, b] = [a.tl, b.tl];
    if (isPair(a) && isPair(b)) [name, a, b] = [`item ${item} of ${name}`, a.hd, b.hd];
    else name = `${name} from item ${item} on`;
  }
  // Unequal values print alike only if one is malformed, such as a bigint that should be a number.
  return [a, b].map((value) => show(value) + (show(a) === show(b) ? ` (a ${typeof value})` : ""));
}

/** What a run should have given, and what it gave. `code` is the part that is taken for granted. */
export function describeMismatch(run: Run, expected: Store | undefined, code: Store): string {
  const rest = (store: Store): string =>
    showStore(new Map([...store].filter(([name]) => !code.has(name)))) || "an empty store";
  if (!expected) return `should fail, but gives ${rest(run.output)}`;
  if (run.outcome !== "halted") {
    return `should give ${rest(expected)}, but fails: ${run.fault?.message ?? run.outcome}`;
  }
  const pairs = differing(expected, run.output)
    .map((name) => contrast(name, expected.get(name), run.output.get(name)));
  const [wanted, found] = [0, 1].map((side) => pairs.map((pair) => pair[side]).join(", "));
  return `should give ${wanted}, but gives ${found}`;
}
