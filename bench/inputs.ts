/** Inputs of any size, as text. */
import { list, printValue, type Value } from "../mod.ts";

function times(count: number, line: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}

/** n binary increments in sequence: 8n rules. */
export function chain(n: number): string {
  const rules: [number, string, number][] = [
    [1, "_/_", 2],
    [2, "right", 3],
    [3, "0/1", 4],
    [3, "1/0", 2],
    [3, "_/_", 4],
    [4, "left", 5],
    [5, "0/0", 4],
    [5, "_/_", 6],
  ];
  const copy = (i: number): string =>
    rules.map(([from, action, to]) => `${from + 5 * i} ${action} ${to + 5 * i}`).join("\n");
  return `start: 1\nfinal: ${5 * n + 1}\n${times(n, copy)}\n`;
}

/** One state that reads n symbols. */
export function fan(n: number): string {
  return `start: a\nfinal: e\na right b\n${
    times(n, (i) => `b s${i}/s${(i + 1) % n} c`)
  }\nc left e\ntape: s${n - 1}\n`;
}

/** n states in a line. */
export function line(n: number): string {
  return `start: 0\nfinal: ${n}\n${
    times(n, (i) => `${i} ${["_/_", "right", "1/1", "left"][i % 4]} ${i + 1}`)
  }\ntape: 1\n`;
}

/** A loop of n turns, with a dynamic step in it. */
export const LOOP = `(n x) -> (n x) with (i)
start: entry i ^= '0 goto loop
loop: fi i = '0 from start else loop
  x += i
  i += '1
  if i = n goto done else loop
done: from loop i ^= n exit
`;

/** The same loop, with every sum and product above 2^53. */
export const WIDE = LOOP.replace("x += i", "x += i * '11400714819323198485 / '3");

/** n diamonds, each inside the last one's true arm. */
export function diamonds(n: number): string {
  const down = (i: number): string =>
    `d${i}: ${i === 0 ? "entry" : `from d${i - 1}`} if x > '${i} goto d${
      i + 1
    } else e${i}\ne${i}: from d${i} y += k goto u${i}`;
  const up = (i: number): string =>
    `u${i}: fi x > '${i} from ${i === n - 1 ? `d${n}` : `u${i + 1}`} else e${i} ${
      i === 0 ? "exit" : `goto u${i - 1}`
    }`;
  return `(k x y) -> (k x y)\n${times(n, down)}\nd${n}: from d${n - 1} goto u${n - 1}\n${
    times(n, up)
  }\n`;
}

/** n blocks in a line, each with a variable of its own. */
export function variables(n: number): string {
  const names = times(n, (i) => `v${i}`);
  const block = (i: number): string =>
    `b${i}: ${i === 0 ? "entry" : `from b${i - 1}`} v${i} ^= ${i % 2 ? "k" : "x"} ${
      i === n - 1 ? "exit" : `goto b${i + 1}`
    }`;
  return `(k x y) -> (k x y ${names})\n${times(n, block)}\n`;
}

/** An ordinary machine of 2n rules, in one of the formats that libraries or Volte read. */
export function ordinary(n: number, format: "tm" | "yaml" | "jff"): string {
  if (format === "tm") {
    return `${times(n, (i) => `${i} _ 1 r ${i + 1}\n${i} 1 _ l ${i}`)}\n${n} * * * halt\n`;
  }
  if (format === "yaml") {
    return `blank: ' '\nstart state: s0\ntable:\n${
      times(n, (i) => `  s${i}:\n    ' ': {write: 1, R: s${i + 1}}\n    1: L`)
    }\n  s${n}:\n`;
  }
  const rule = (from: number, to: number, read: string, move: string): string =>
    `<transition><from>${from}</from><to>${to}</to><read>${read}</read><write>1</write><move>${move}</move></transition>`;
  const states = times(
    n + 1,
    (i) =>
      `<state id="${i}" name="q${i}">${i === 0 ? "<initial/>" : i === n ? "<final/>" : ""}</state>`,
  );
  return `<structure><type>turing</type><automaton>${states}${
    times(n, (i) => rule(i, i + 1, "", "R") + rule(i, i, "1", "L"))
  }</automaton></structure>`;
}

export function ones(n: number): Value {
  return list(Array(n).fill(1));
}

export function onesText(name: string, n: number, dotted = false): string {
  return `${name} = '${printValue(ones(n), { dotted })}\n`;
}
