// Splits front matter as VS Code's own YAML reader does. That reader rejects nothing.
import { Allowance } from '../../../base/allowance';
import { LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text';

export interface Token {
  /** `plain` is text without quotes. The other kinds are the signs themselves. */
  readonly kind: 'plain' | 'quoted' | '-' | ':' | ',' | '[' | ']' | '{' | '}' | '---';
  readonly value: string;
  readonly span: Span;
  readonly column: number;
  readonly startsLine: boolean;
  readonly followsComment: boolean;
}

type Content = Pick<Token, 'kind' | 'value'>;

const GAP = /[ \t]+|\r\n?|\n|#.*/y;
const DIRECTIVE = /%.*/y;
const MARKER = /(?:---|\.\.\.)(?!\S)/y;
const QUOTED = /'((?:[^']|'')*)'?|"((?:[^"\\]|\\[^]?)*)"?/y;
const BLOCK_HEADER = /[|>][1-9+-]*[ \t]*(?:#.*)?(?=[\r\n]|$)/y;
const NEXT_LINE = /(?:\r\n?|\n)( *)(.*)/y;
const SIGN = { block: /[[{]|[-:](?!\S)/y, value: /[[{]|-(?!\S)/y, flow: /[[\]{},]|-(?!\S)|:(?![^\s,\]}])/y };
const PLAIN = {
  block: /(?:(?!(?<=[ \t])#|:(?!\S))[^\r\n])+/y,
  value: /(?:(?!(?<=[ \t])#)[^\r\n])+/y,
  flow: /(?:(?!(?<=[ \t])#|:(?![^\s,\]}]))[^\r\n,[\]{}])+/y,
};

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[\r\n]\s*|[^])|\r?\n\s*/g;
const ESCAPED: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\\': '\\',
  '"': '"',
  '/': '/',
  ' ': ' ',
};

/** An unknown escape, such as `\[`, stays as it is written. */
function unescape(found: string): string {
  if (!found.startsWith('\\')) return ' ';
  if (/^\\[\r\n]/.test(found)) return '';
  return found.length > 2 ? String.fromCharCode(parseInt(found.slice(2), 16)) : (ESCAPED[found.charAt(1)] ?? found);
}

/** `|` keeps line breaks and `>` folds them. A `-` after either drops the last one. */
const blockText = (header: string, lines: readonly string[]): string =>
  lines.join(header.startsWith('|') ? '\n' : ' ') + (lines.length && !/^.\d?-/.test(header) ? '\n' : '');

class Scanner {
  private readonly tokens: Token[] = [];
  private readonly allowance = new Allowance(LIMITS.yamlValues);
  private lineStart: number;
  private startsLine = true;
  private followsComment = false;
  private flowDepth = 0;
  /** After a line's first colon, the next ones are text. */
  private isInValue = false;

  constructor(
    private readonly text: string,
    private at: number,
  ) {
    this.lineStart = at;
  }

  scan(): Token[] {
    while (this.at < this.text.length) {
      if (this.skipGap()) continue;
      this.allowance.spend(1);
      const start = this.at;
      const { kind, value } = this.takeToken();
      const { startsLine, followsComment } = this;
      const span = { start, end: kind === 'plain' ? start + value.length : this.at };
      this.tokens.push({ kind, value, span, column: start - this.lineStart, startsLine, followsComment });
      this.startsLine = this.followsComment = false;
    }
    return this.tokens;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text);
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  private skipGap(): boolean {
    const gap = (this.take(GAP) ?? (this.startsLine ? this.take(DIRECTIVE) : null))?.[0];
    if (!gap) return false;
    this.followsComment ||= gap.startsWith('#');
    if (/^[\r\n]/.test(gap)) this.beginLine();
    return true;
  }

  private beginLine(): void {
    this.lineStart = this.at;
    this.startsLine = true;
    this.isInValue = false;
  }

  private takeToken(): Content {
    if (this.at === this.lineStart && this.take(MARKER)) return { kind: '---', value: '' };
    const outsideFlow = this.isInValue ? 'value' : 'block';
    const context = this.flowDepth ? 'flow' : outsideFlow;
    const sign = this.take(SIGN[context])?.[0] as Token['kind'] | undefined;
    if (sign) {
      this.flowDepth += Number('[{'.includes(sign)) - Number(']}'.includes(sign));
      this.isInValue ||= sign === ':' && !this.flowDepth;
      return { kind: sign, value: '' };
    }
    return this.takeText(context);
  }

  private takeText(context: keyof typeof PLAIN): Content {
    const quoted = this.take(QUOTED);
    if (quoted) {
      const [, single, double = ''] = quoted;
      return {
        kind: 'quoted',
        value: single?.replaceAll("''", "'").replace(/\r?\n\s*/g, ' ') ?? double.replace(ESCAPE, unescape),
      };
    }
    const header = !this.flowDepth && this.take(BLOCK_HEADER);
    if (header) return { kind: 'quoted', value: blockText(header[0], this.takeBlockLines()) };
    return { kind: 'plain', value: (this.take(PLAIN[context]) ?? this.take(/[^]/y))?.[0].trimEnd() ?? '' };
  }

  /** The lines below a `|` or `>` that are indented further than its key or dash. */
  private takeBlockLines(): string[] {
    const owner = this.tokens.at(this.tokens.at(-1)?.kind === ':' ? -2 : -1);
    const lines: string[] = [];
    let leastIndent = (owner?.column ?? 0) + 1;
    let end = this.at;
    for (let line = this.take(NEXT_LINE); line; line = this.take(NEXT_LINE)) {
      const [, indent = '', text] = line;
      if (!text) continue;
      if (indent.length < leastIndent) break;
      if (!lines.length) leastIndent = indent.length;
      lines.push(text);
      end = this.at;
    }
    this.at = end;
    return lines;
  }
}

/** Throws `PastLimit`. */
export const tokenize = (source: string, { start, end }: Span): Token[] =>
  new Scanner(source.slice(0, end), start).scan();
