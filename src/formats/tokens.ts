import { KIND_NAMES, KIND_OF_BYTE } from './token-kinds';
import fitted from './token-weights.generated.json';

/** In hundredths of a token: what a byte costs where it starts a run of its kind, and where it continues one. */
const WEIGHTS: Readonly<Record<string, { first: number; next: number } | undefined>> = fitted.weights;
const BYTE_VALUES = 256;
/** A UTF-8 continuation byte, which costs nothing. It pads the text to a multiple of four bytes. */
const FREE_BYTE = 0x80;

/** What a byte of this kind costs after each byte. */
function costsOf(name: string, kind: number): Uint16Array {
  const { first = 0, next = 0 } = WEIGHTS[name] ?? {};
  const costs = new Uint16Array(BYTE_VALUES).fill(first);
  for (let at = KIND_OF_BYTE.indexOf(kind); at >= 0; at = KIND_OF_BYTE.indexOf(kind, at + 1)) costs[at] = next;
  return costs;
}

/** For each two bytes, read as one little-endian number: what the second costs after the first. */
const PAIR_COSTS = new Uint16Array(BYTE_VALUES * BYTE_VALUES);
const COSTS_BY_KIND = KIND_NAMES.map(costsOf);
KIND_OF_BYTE.forEach((kind, byte) => PAIR_COSTS.set(COSTS_BY_KIND[kind] ?? [], byte * BYTE_VALUES));

/** Takes four bytes a step: a plain loop over single bytes made a cold `explain` 11% slower. */
function weigh(words: Int32Array, costs: Uint16Array): number {
  let lastByte = FREE_BYTE;
  return words.reduce((total, word) => {
    const first = costs[lastByte | ((word & 0xff) << 8)] as number;
    const second = costs[word & 0xffff] as number;
    const third = costs[(word >> 8) & 0xffff] as number;
    const fourth = costs[word >>> 16] as number;
    lastByte = word >>> 24;
    return total + first + second + third + fourth;
  }, 0);
}

/** An estimate of the tokens in a text, the same with CRLF as with LF. docs/tokens.md has the method. */
export function estimateTokens(written: string): number {
  const text = written.replaceAll('\r\n', '\n');
  const words = new Int32Array(Math.ceil(Buffer.byteLength(text) / Int32Array.BYTES_PER_ELEMENT));
  new TextEncoder().encodeInto(text, new Uint8Array(words.buffer).fill(FREE_BYTE));
  return Math.ceil(weigh(words, PAIR_COSTS) / 100);
}
