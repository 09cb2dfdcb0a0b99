/** Programs of Janus whose work is in proportion to `n`. */

export interface Job {
  readonly name: string;
  /** What `n` counts. */
  readonly unit: string;
  readonly classic?: boolean;
  text(n: number): string;
}

function repeating(n: number, variables: string, statement: string, procedures: string): string {
  return `${procedures}
procedure main()
  ${variables}
  iterate int turn = 1 to ${n}
    ${statement}
  end
`;
}

const FIBONACCI = `procedure fib(int a, int b, int n)
  if n = 0 then
    a += 1
    b += 1
  else
    n -= 1
    call fib(a, b, n)
    a += b
    a <=> b
  fi a = b
`;

function fibonacci(depth: number): Job["text"] {
  const both = "call fib(a, b, n) uncall fib(a, b, n)";
  return (n) => repeating(n, `int a int b int n = ${depth}`, both, FIBONACCI);
}

/** A Feistel network. An `int` is kept to 16 bits by a mask. */
function cipher(type: string, mask = ""): Job["text"] {
  const round = `procedure round(${type} l, ${type} r, ${type} key)
  l ^= (((r << 4) ^ (r >> 5)) + (r ^ key))${mask}
  key += 40503
  l <=> r
`;
  return (n) =>
    repeating(n, `${type} l = 1 ${type} r = 2 ${type} key`, "call round(l, r, key)", round);
}

const SCAN = `procedure scan(int a[])
  iterate int i = 1 to size(a) - 1
    a[i] ^= (a[i - 1] + i) % 251
  end
`;

const LEAVES = `procedure leaves(int depth, int count)
  if depth = 0 then
    count += 1
  else
    call leaves(depth - 1, count)
    call leaves(depth - 1, count)
  fi depth = 0
`;

function wave(n: number): string {
  return `re[64] im[64] i turn
procedure sweep
  from i = 0 loop
    re[i] += im[(i + 1) & 63] */ 203667001 - im[i] / 8
    im[i] -= re[(i - 1) & 63] */ 203667001 - re[i] / 8
    i += 1
  until i = 64
  i -= 64
procedure main
  re[5] += 1000000
  from turn = 0 loop call sweep turn += 1 until turn = ${n}
`;
}

export const JOBS: readonly Job[] = [
  { name: "Recursion: Fibonacci pairs", unit: "62 calls", text: fibonacci(30) },
  {
    name: "Recursion: a binary tree",
    unit: "511 calls",
    text: (n) => repeating(n, "int count", "call leaves(8, count)", LEAVES),
  },
  {
    name: "Arrays: a scan of 64 cells",
    unit: "63 updates",
    text: (n) => repeating(n, "int a[64]", "call scan(a)", SCAN),
  },
  { name: "Bits: a cipher on `int`", unit: "1 round", text: cipher("int", " & 65535") },
  { name: "Bits: a cipher on `u32`", unit: "1 round", text: cipher("u32") },
  { name: "Bits: a cipher on `u64`", unit: "1 round", text: cipher("u64") },
  { name: "Big integers: Fibonacci pairs", unit: "2,002 calls", text: fibonacci(1000) },
  { name: "Classic: a wave", unit: "128 updates", classic: true, text: wave },
];

/** 1,000 procedures of 10 lines, each of which calls the next. */
export const LONG: string =
  Array.from({ length: 1000 }, (_, i) =>
    `procedure p${i}(int x, int y, int a[])
  x += ${i} + a[${i % 8}]
  if y % 2 = 0 then
    a[${i % 8}] ^= x & 255
  fi y % 2 = 0
  local int t = x * 3
    y += t % 7
  delocal int t = x * 3
  x <=> y
  ${i < 999 ? `call p${i + 1}(x, y, a)` : "skip"}
`).join("") + "procedure main()\n  int x int y int a[8]\n  call p0(x, y, a)\n";
