// The keys that VS Code finds in front matter. It keeps what it has read, and stops at the first thing that is no key.
import { Allowance, withinLimits } from '../../../base/allowance';
import { LIMITS } from '../../../base/limits';
import type { Span } from '../../../base/text';
import type { YamlString } from '../../../formats/memory-document';
import { type Token, tokenize } from './tokens';

export type Value =
  | ({ readonly kind: 'text' } & YamlString)
  | { readonly kind: 'list'; readonly items: readonly Value[] }
  | { readonly kind: 'map'; readonly keys: readonly Key[] };

export interface Key {
  readonly name: string;
  /** From its name to the end of its value. */
  readonly span: Span;
  readonly value: Value;
}

export interface Keys {
  readonly keys: readonly Key[];
  /** Where VS Code stops reading, if that is before the end. */
  readonly stopsAt?: number;
}

const isText = (token: Token | undefined): token is Token => token?.kind === 'plain' || token?.kind === 'quoted';

/** Whatever stands in the middle of a line counts as not indented. */
const indentOf = (token: Token): number => (token.startsLine ? token.column : 0);

class Parser {
  private at = 0;
  private readonly nesting = new Allowance(LIMITS.nesting);

  constructor(private readonly tokens: readonly Token[]) {}

  document(): Keys {
    if (this.peek()?.kind === '---') this.at += 1;
    const value = this.value(-1);
    return { keys: value.kind === 'map' ? value.keys : [], stopsAt: this.peek()?.span.start };
  }

  private peek(ahead = 0): Token | undefined {
    return this.tokens[this.at + ahead];
  }

  private get end(): number {
    return this.peek(-1)?.span.end ?? 0;
  }

  private take(kind: Token['kind']): boolean {
    const isNext = this.peek()?.kind === kind;
    if (isNext) this.at += 1;
    return isNext;
  }

  private isAtKey(): boolean {
    return isText(this.peek()) && this.peek(1)?.kind === ':' && !this.peek(1)?.startsLine;
  }

  private nothing(): Value {
    return { kind: 'text', value: '', span: { start: this.end, end: this.end } };
  }

  private value(parentIndent: number): Value {
    const token = this.peek();
    return this.nesting.descend(() => {
      if (token?.kind === '[' || token?.kind === '{') return this.flowValue();
      if (token?.kind === '-') return this.list(token.column);
      if (token && this.isAtKey()) return this.map(token.column);
      return this.text(parentIndent);
    });
  }

  /** Text without quotes goes on in the lines that are indented further. */
  private text(parentIndent: number): Value {
    const first = this.peek();
    if (!isText(first)) return this.nothing();
    this.at += 1;
    const parts = [first.value];
    for (let next = this.peek(); next && first.kind === 'plain'; next = this.peek()) {
      if (!next.startsLine || next.followsComment || next.column <= parentIndent || this.isAtKey()) break;
      const dash = this.take('-') ? '- ' : '';
      const text = this.peek();
      if (isText(text)) this.at += 1;
      else if (!dash) break;
      parts.push(dash + (text?.value ?? ''));
    }
    return { kind: 'text', value: parts.join(' '), span: { start: first.span.start, end: this.end } };
  }

  /** A key that is indented too far still counts as one of this map. */
  private map(indent: number): Value {
    const keys: Key[] = [];
    for (let key = this.peek(); key && this.isAtKey(); key = this.peek()) {
      if (keys.length && indentOf(key) < indent) break;
      this.at += 2;
      const value = this.valueOfKey(indent);
      keys.push({ name: key.value, span: { start: key.span.start, end: this.end }, value });
    }
    return { kind: 'map', keys };
  }

  private valueOfKey(indent: number): Value {
    const next = this.peek();
    if (!next) return this.nothing();
    if (!next.startsLine) return isText(next) ? this.text(indent) : this.value(indent);
    const isBelow = next.column > indent || (next.column === indent && next.kind === '-');
    return isBelow ? this.value(indent) : this.nothing();
  }

  private list(indent: number): Value {
    const items: Value[] = [];
    for (let dash = this.peek(); dash?.kind === '-'; dash = this.peek()) {
      if (items.length && indentOf(dash) < indent) break;
      this.at += 1;
      const next = this.peek();
      items.push(next && (!next.startsLine || next.column > indent) ? this.value(indent) : this.nothing());
    }
    return { kind: 'list', items };
  }

  private flowValue(): Value {
    return this.nesting.descend(() => {
      if (this.take('[')) return this.flowList();
      return this.take('{') ? this.flowMap() : this.text(-1);
    });
  }

  private flowList(): Value {
    const items: Value[] = [];
    for (let next = this.peek(); next && !this.take(']'); next = this.peek()) {
      if (next.kind === '[' || next.kind === '{' || isText(next)) items.push(this.flowValue());
      else this.at += 1;
    }
    return { kind: 'list', items };
  }

  private flowMap(): Value {
    const keys: Key[] = [];
    for (let key = this.peek(); isText(key); key = this.peek()) {
      this.at += 1;
      const value = this.take(':') ? this.flowValue() : this.nothing();
      keys.push({ name: key.value, span: { start: key.span.start, end: this.end }, value });
      this.take(',');
    }
    this.take('}');
    return { kind: 'map', keys };
  }
}

/** Undefined past our limits. */
export function readKeys(source: string, span: Span): Keys | undefined {
  if (span.end - span.start > LIMITS.yamlCharacters) return undefined;
  return withinLimits(() => new Parser(tokenize(source, span)).document());
}
