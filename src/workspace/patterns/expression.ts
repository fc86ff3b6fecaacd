import { Allowance, PastLimit } from '../../base/allowance';
import { LIMITS } from '../../base/limits';

/** The syntax tree of a regular expression. An atom matches one character, as `a`, `\d` and `[a-z]` do. */
export type Expression =
  | { readonly kind: 'atom'; readonly source: string }
  | { readonly kind: 'boundary'; readonly source: string }
  | { readonly kind: 'sequence'; readonly parts: readonly Expression[] }
  | { readonly kind: 'choice'; readonly options: readonly Expression[] }
  | { readonly kind: 'repeat'; readonly body: Expression; readonly optional: boolean; readonly loops: boolean }
  | { readonly kind: 'lookahead'; readonly body: Expression; readonly wanted: boolean };

const SET = /\[(?:\\[^]|[^\\\]])*\]/;
const ESCAPE = /\\(?:x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|c[A-Za-z]|[0-3][0-7]{0,2}|[4-7][0-7]?|[^c])/;
const GROUP_OPENING = /\((?:\?.)?/;
const QUANTIFIER = /(?:[*+?]|\{\d+(?:,\d*)?\})\??/;
const TOKEN = new RegExp([SET, ESCAPE, GROUP_OPENING, QUANTIFIER, /[^]/].map(({ source }) => source).join('|'), 'g');
const BOUNDARIES = new Set(['^', '$', '\\b', '\\B']);
// A lookbehind or a named group. No glob becomes one, unless a quirk of the translation leaves its `(?` unescaped.
const LOOKBEHIND_OR_NAME = /^\(\?[^:=!]/;
const BACK_REFERENCE = /^\\[1-9]/;

/**
 * Expands a count: `a{1,2}` becomes `aa?`. Only a one-digit count of one atom is allowed, so the result stays small.
 */
function counted(body: Expression, quantifier: string): Expression {
  const [, least, most = least] = /^\{(\d)(?:,(\d))?\}/.exec(quantifier) ?? [];
  if (!least || body.kind !== 'atom') throw new PastLimit();
  const spare: Expression = { kind: 'repeat', body, optional: true, loops: false };
  const parts = Array.from({ length: Number(most) }, (_, index) => (index < Number(least) ? body : spare));
  return { kind: 'sequence', parts };
}

class Parser {
  private next = 0;
  private readonly nesting = new Allowance(LIMITS.nesting);

  constructor(private readonly tokens: readonly string[]) {}

  choice(): Expression {
    const first = this.sequence();
    const options = [first];
    while (this.take('|')) options.push(this.sequence());
    return options.length > 1 ? { kind: 'choice', options } : first;
  }

  private take(token: string): boolean {
    const isNext = this.tokens[this.next] === token;
    if (isNext) this.next += 1;
    return isNext;
  }

  private sequence(): Expression {
    const parts: Expression[] = [];
    for (let token = this.tokens[this.next]; token && token !== '|' && token !== ')'; token = this.tokens[this.next]) {
      this.next += 1;
      parts.push(this.repeated(this.term(token)));
    }
    return { kind: 'sequence', parts };
  }

  private term(token: string): Expression {
    if (!token.startsWith('(')) return { kind: BOUNDARIES.has(token) ? 'boundary' : 'atom', source: token };
    const body = this.nesting.descend(() => this.choice());
    this.take(')');
    return token === '(?=' || token === '(?!' ? { kind: 'lookahead', body, wanted: token === '(?=' } : body;
  }

  private repeated(body: Expression): Expression {
    const token = this.tokens[this.next] ?? '';
    if (!/^(?:[*+?]|\{\d)/.test(token)) return body;
    this.next += 1;
    const [sign] = token;
    if (sign === '{') return counted(body, token);
    return { kind: 'repeat', body, optional: sign !== '+', loops: sign !== '?' };
  }
}

/** Reads a valid regular expression. Throws `PastLimit` for one that no automaton can match in bounded time. */
export function parseExpression(source: string): Expression {
  const tokens: string[] = source.match(TOKEN) ?? [];
  const refersBack = tokens.includes('(') && tokens.some((token) => BACK_REFERENCE.test(token));
  if (refersBack || tokens.some((token) => LOOKBEHIND_OR_NAME.test(token))) throw new PastLimit();
  return new Parser(tokens).choice();
}
