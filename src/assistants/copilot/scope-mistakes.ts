// Front matter that VS Code does not read as its author meant it.
import { BOM, lineAround, type Span, type TextEdit } from '../../base/text';
import { type CopilotDocument, joined, type ScopeKey } from './document';

export interface ScopeMistake {
  readonly why: string;
  readonly span: Span;
  readonly repair?: TextEdit;
}

const KEYS_OF_PATTERNS = /^(appl(y|ies)[-_ ]?to|paths|globs)$/i;

const rewritten = (span: Span, key: ScopeKey, value: string): TextEdit => ({
  ...span,
  text: `${key}: ${JSON.stringify(value)}`,
});

function unseenFrontMatter({ source }: CopilotDocument, key: ScopeKey): ScopeMistake | undefined {
  const start = source.length - source.trimStart().length;
  const header = start && source.startsWith('---', start) ? source.slice(start + 3).split(/^---/m, 1)[0] : undefined;
  const at = header?.search(new RegExp(`^${key}:`, 'm')) ?? -1;
  if (at < 0) return undefined;
  const keyStart = start + 3 + at;
  return {
    why: `${source.slice(0, start) === BOM ? 'a byte order mark' : 'white space'} before --- hides the front matter`,
    span: { start: keyStart, end: keyStart + key.length },
    repair: { start: 0, end: start, text: '' },
  };
}

function unreadKey(document: CopilotDocument, key: ScopeKey): ScopeMistake | undefined {
  const { source, bodyStart, keys } = document;
  if (!bodyStart) return unseenFrontMatter(document, key);
  const start = source.slice(0, bodyStart).search(new RegExp(`^${key}:`, 'm'));
  if (start >= 0) return { why: `a mistake in the YAML hides ${key}`, span: { start, end: start + key.length } };
  const other = keys.find(({ name }) => KEYS_OF_PATTERNS.test(name));
  if (!other) return undefined;
  const strings = (other.value.kind === 'list' ? other.value.items : [other.value]).filter((it) => it.kind === 'text');
  const value = joined(strings);
  return {
    why: `only ${key} is read here, not ${other.name}`,
    span: { start: other.span.start, end: other.span.start + other.name.length },
    repair: value && key === 'applyTo' ? rewritten(other.span, key, value) : undefined,
  };
}

export function findScopeMistake(document: CopilotDocument, key: ScopeKey): ScopeMistake | undefined {
  const { source, scopeKey, stopsAt, patterns } = document;
  if (!scopeKey) return unreadKey(document, key);
  const { value, span } = scopeKey;
  const line = { start: span.start, end: lineAround(source, span.start).end };
  const written = source.slice(source.indexOf(':', span.start) + 1, line.end).trim();
  const stopsInLine = stopsAt !== undefined && stopsAt < line.end;
  if (value.kind === 'map' || (stopsInLine && value.kind === 'list')) {
    const isOneGlob = /^[{[]\S+$/.test(written) && !written.includes(':');
    const why = isOneGlob
      ? `without quotes, a value that starts with ${written.charAt(0)} is no text`
      : `${key} is no text`;
    return { why, span: line, repair: isOneGlob ? rewritten(line, key, written) : undefined };
  }
  if (value.kind === 'list' && key === 'applyTo') {
    const text = joined(value.items.filter((it) => it.kind === 'text'));
    const why = 'applyTo has to be one string, with commas between its patterns';
    return { why, span: line, repair: text ? rewritten(span, key, text) : undefined };
  }
  if (stopsInLine) {
    const isListOfStrings = /^(?:(["'])[^"']*\1(?:, *|$))+$/.test(written);
    const repair = isListOfStrings ? rewritten(line, key, written.replace(/["']/g, '')) : undefined;
    return { why: `only the first string of ${key} is read`, span: line, repair };
  }
  return patterns.length ? undefined : { why: `${key} is empty`, span: line };
}
