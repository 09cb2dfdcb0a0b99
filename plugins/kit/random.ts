/** Gives a random integer from 0 to n − 1. */
export type Below = (n: number) => number;

/** SplitMix32. Each program has a stream of its own, so it depends on the seed and its number alone. */
export function randomStream(seed: number, index: number): Below {
  let state = 0;
  const next = (): number => {
    let z = state = state + 0x9e3779b9 | 0;
    z = Math.imul(z ^ z >>> 16, 0x21f0aaad);
    z = Math.imul(z ^ z >>> 15, 0x735a2d97);
    return (z ^ z >>> 15) >>> 0;
  };
  for (const word of [seed, seed / 2 ** 32, index, index / 2 ** 32]) state = next() ^ word;
  state = next() | 0;
  return (n) => Math.floor(next() / 2 ** 32 * n);
}
