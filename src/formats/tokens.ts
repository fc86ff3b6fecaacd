import { KIND_NAMES, KIND_OF_BYTE } from './token-kinds';
import fitted from './token-weights.generated.json';

/** In hundredths of a token: what a byte costs where it starts a run of its kind, and where it continues one. */
const WEIGHTS: Readonly<Record<string, { first: number; next: number } | undefined>> = fitted.weights;
const FIRST = Uint16Array.from(KIND_NAMES, (kind) => WEIGHTS[kind]?.first ?? 0);
const NEXT = Uint16Array.from(KIND_NAMES, (kind) => WEIGHTS[kind]?.next ?? 0);

/** Every cold start runs this before it is optimised, so it keeps to typed arrays, whole numbers and arguments. */
function weigh(bytes: Uint8Array, kindOf: Uint8Array, first: Uint16Array, next: Uint16Array): number {
  let total = 0;
  let previous = -1;
  for (let index = 0, length = bytes.length; index < length; index++) {
    const kind = kindOf[bytes[index] as number] as number;
    total += (kind === previous ? next : first)[kind] as number;
    previous = kind;
  }
  return total;
}

/** What Claude Code's `/context` would say of this text. */
export function estimateTokens(text: string): number {
  return Math.ceil(weigh(new TextEncoder().encode(text), KIND_OF_BYTE, FIRST, NEXT) / 100);
}
