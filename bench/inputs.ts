/** Inputs of any size, as text. */
import { list, parseStore, printValue, type Store, type Value } from "../mod.ts";
import interpreter from "../plugins/machines/rtm/interpreter.rl" with { type: "text" };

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

/** In each of n rounds, a copy of L is moved onto nil, and then onto a list that is new in that round. */
export const SCANS = `(L n) -> (L n) with (C D h i)
start: entry i ^= '0 goto round
round: fi i = '0 from start else next if i = n goto stop else copy
copy: from round C ^= L goto a
a: fi !D from copy else a (h . C) <- C D <- (h . D) if C goto a else b
b: fi !C from a else b (h . D) <- D C <- (h . C) if D goto b else mark
mark: from b D ^= ('mark . i) goto c
c: fi hd D = 'mark from mark else c (h . C) <- C D <- (h . D) if C goto c else d
d: fi !C from c else d (h . D) <- D C <- (h . C) if hd D = 'mark goto next else d
next: from d D ^= ('mark . i) C ^= L i += '1 goto round
stop: from round i ^= n exit
`;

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

/** n counted loops in a row, which share so many counters. */
export function loops(n: number, counters = 1): string {
  const loop = (i: number): string => {
    const c = `c${i % counters}`;
    return `${c} ^= '0 goto loop${i}
loop${i}: fi ${c} = '0 from b${i} else loop${i} x += ${c} ${c} += '1 if ${c} = k goto b${
      i + 1
    } else loop${i}
b${i + 1}: from loop${i} ${c} ^= k`;
  };
  return `(k x) -> (k x) with (${times(counters, (i) => `c${i}`)})\nb0: entry ${
    times(n, loop)
  } exit\n`;
}

/** n diamonds in a row, each with a temporary for its test and a variable to swap. */
export function swaps(n: number): string {
  const diamond = (i: number): string =>
    `t${i} ^= k > '${i} if t${i} goto swap${i} else b${i + 1}
swap${i}: from b${i} (x . v${i}) <- (v${i} . x) goto b${i + 1}
b${i + 1}: fi t${i} from swap${i} else b${i} t${i} ^= k > '${i}`;
  const [names, temporaries] = ["v", "t"].map((stem) => times(n, (i) => stem + i));
  return `(k x ${names}) -> (k x ${names}) with (${temporaries})\nb0: entry ${
    times(n, diamond)
  } exit\n`;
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

/** A reversible ordinary machine of 2n rules, which flips its first bit 2n times. */
export function flipping(n: number): string {
  const next = (i: number): string => i === n - 1 ? "halt" : `${i + 1}`;
  return `${times(n, (i) => `${i} 0 1 * w${i}\nw${i} 1 0 * ${next(i)}`)}\n`;
}

/** A counter machine of n rules in a line. */
export function counting(n: number): string {
  const rule = (i: number): string => `${i} ${["x+", "x>0", "y+", "y-"][i % 4]} ${i + 1}`;
  return `start: 0\nfinal: ${n}\ncounters: x y\n${times(n, rule)}\n`;
}

/** A program of n instructions in the language that `volte new` writes. */
export function instructions(n: number): string {
  const one = (i: number): string => [`(add . ${i})`, "(add . x)", "(sub . y)"][i % 3];
  return `Program = '(${times(n, one)})\nx = '3 y = '4\n`;
}

/** One block of n steps. */
export function steps(n: number): string {
  const step = (i: number): string => [`x += y * '${i}`, "(x . y) <- (y . x)", "y -= k"][i % 3];
  return `(k x y) -> (k x y)\nmain: entry\n${times(n, step)}\nexit\n`;
}

/** A ring of n blocks that the entry does not reach. */
export function ring(n: number): string {
  const block = (i: number): string =>
    `r${i}: from r${(i + n - 1) % n} x += y goto r${(i + 1) % n}`;
  return `(x y) -> (x y)\nmain: entry exit\n${times(n, block)}\n`;
}

/** n loops, each inside the last, in each of which a static counter grows under dynamic control. */
export function growing(n: number): string {
  const loop = (i: number): string => {
    const [before, after] = i > 0 ? [`head${i - 1}`, `test${i - 1}`] : ["start", "stop"];
    const [first, last] = i < n - 1 ? [`head${i + 1}`, `test${i + 1}`] : [`test${i}`, `head${i}`];
    return `head${i}: fi d = '0 from ${before} else back${i} goto ${first}
test${i}: from ${last} if d = c${i} goto ${after} else back${i}
back${i}: from test${i} c${i} += '1 goto head${i}`;
  };
  return `(d) -> (d ${times(n, (i) => `c${i}`)})
start: entry ${times(n, (i) => `c${i} ^= '0`)} goto head0
stop: from test0 exit\n${times(n, loop)}\n`;
}

/** Volte's interpreter of machines, with n more blocks between clearing a symbol and writing one. */
export function padded(n: number): string {
  const label = (i: number): string => i < 0 ? "clear" : i < n ? `pad${i}` : "write";
  const block = (i: number): string =>
    `${label(i)}: from ${label(i - 1)} assert(!(S_left = '${Math.min(i, n - 1 - i)})) goto ${
      label(i + 1)
    }`;
  return interpreter.replace("goto write\n", `goto ${label(0)}\n${times(n, block)}\n`)
    .replace("write: from clear", `write: from ${label(n - 1)}`);
}

export function storeOf(text: string): Store {
  return parseStore({ name: "input.spec", text });
}

export function ones(n: number): Value {
  return list(Array(n).fill(1));
}

export function onesText(name: string, n: number, dotted = false): string {
  return `${name} = '${printValue(ones(n), { dotted })}\n`;
}
