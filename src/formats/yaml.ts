import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  parseDocument,
  Parser,
  visit,
} from 'yaml';
import { Allowance, hasMoreMatches, PastLimit, withinLimits } from '../base/allowance';
import { LIMITS } from '../base/limits';
import { Lines, type Span } from '../base/text';
import type { YamlBlock, YamlKey, YamlString } from './memory-document';
import { repairYaml } from './yaml-text';

// The tags that Claude Code's YAML parser takes. It rejects `!**/x` and accepts `!lib/**`.
const ACCEPTED_TAG = /^!(?:!?[A-Za-z\d-][\w\-#;/?:@&=+$,.~*'()[\]\\]*)?$/;
const LEADING_TAG = /^([ \t]*-[ \t]+|[\w-]+:[ \t]+)(!\S*)/gm;
const OPENS_A_LEVEL = /[[{:?-]/g;

interface Attempt {
  readonly document: Document;
  /** What each alias stands for. */
  readonly targets: ReadonlyMap<unknown, Node>;
  readonly tags: readonly Span[];
  readonly error?: Span;
}

class AliasCycle extends Error {}

function spanOf(node: Node): Span {
  const [start = 0, end = 0] = node.range ?? [];
  return { start, end };
}

/** Building a document recurses. The parser before it keeps its own stack, which says how deep that would go. */
export function refuseDeepNesting(yaml: string): void {
  if (!hasMoreMatches(yaml, OPENS_A_LEVEL, LIMITS.nesting)) return;
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > LIMITS.nesting) throw new PastLimit();
  }
}

function attempt(yaml: string): Attempt {
  const tags: Span[] = [];
  const untagged = yaml.replace(LEADING_TAG, (whole, lead: string, tag: string, at: number) => {
    if (!ACCEPTED_TAG.test(tag) || tag.startsWith('!!')) return whole;
    if (/^\r?\n|^$/.test(yaml.slice(at + whole.length, at + whole.length + 2)))
      tags.push({ start: at + lead.length, end: at + whole.length });
    return lead.padEnd(whole.length);
  });
  refuseDeepNesting(untagged);
  const document = parseDocument(untagged, { uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  const errors = document.errors.map(({ pos: [start, end] }): Span => ({ start, end }));
  const anchors = new Map<string, Node>();
  const targets = new Map<unknown, Node>();
  visit(document, {
    Node(_key, node) {
      if (isAlias(node)) {
        const target = anchors.get(node.source);
        if (target) targets.set(node, target);
        else errors.push(spanOf(node));
      } else if (node.anchor) anchors.set(node.anchor, node);
      if (node.tag?.startsWith('!') && !ACCEPTED_TAG.test(node.tag)) errors.push(spanOf(node));
    },
  });
  return { document, targets, tags, error: errors[0] };
}

function keysOf({ document, targets }: Attempt, toSource: (span: Span) => Span): YamlKey[] {
  const values = new Allowance(LIMITS.yamlValues);
  const follow = (node: unknown, trail: readonly unknown[]): unknown => {
    const target = targets.get(node) ?? node;
    if (trail.includes(target)) throw new AliasCycle();
    if (trail.length > LIMITS.nesting) throw new PastLimit();
    values.spend(1);
    return target;
  };
  const stringsOf = (node: unknown, trail: readonly unknown[]): YamlString[] => {
    const value = follow(node, trail);
    if (isSeq(value)) return value.items.flatMap((item) => stringsOf(item, [...trail, value]));
    return isScalar(value) && typeof value.value === 'string'
      ? [{ value: value.value, span: toSource(spanOf(value)) }]
      : [];
  };
  const scalarOf = (node: unknown): unknown => (isScalar(node) ? node.value : node && {});
  const valueOf = (node: unknown): unknown => {
    const target = follow(node, []);
    return isSeq(target) ? target.items.map((item) => scalarOf(follow(item, []))) : scalarOf(target);
  };
  const pairsOf = (node: unknown, trail: readonly unknown[]): YamlKey[] => {
    const map = follow(node, trail);
    if (!isMap(map)) return [];
    values.spend(map.items.length);
    const merged = map.items
      .filter(({ key }) => isScalar(key) && key.value === '<<')
      .flatMap(({ value }) => pairsOf(value, [...trail, map]));
    return [
      ...merged,
      ...map.items.flatMap(({ key, value }) => {
        if (!isScalar(key) || typeof key.value !== 'string') return [];
        // Only keys that name files are expanded, so an alias bomb elsewhere costs nothing.
        const strings = isNode(value) && /path|glob|apply/i.test(key.value) ? stringsOf(value, []) : [];
        return [{ name: key.value, span: toSource(spanOf(key)), strings, value: valueOf(value) }];
      }),
    ];
  };
  return pairsOf(document.contents, []);
}

/** Maps spans of `parsed`, which has the same lines as `yaml`, to the file. */
function sourceMapper(yaml: string, parsed: string, offset: number): (span: Span) => Span {
  const [written, seen] = [new Lines(yaml), new Lines(parsed)];
  const texts = yaml.split(/\r\n?|\n/);
  const map = (at: number): number => {
    const { line, column } = seen.positionAt(at);
    const text = texts[line] ?? '';
    const widenedTabs = parsed === yaml ? 0 : (/^\t*/.exec(text)?.[0].length ?? 0);
    return written.offsetAt({ line, column: Math.max(0, Math.min(column - widenedTabs, text.length)) });
  };
  return (span) => {
    const start = map(span.start);
    return { start: offset + start, end: offset + start + yaml.slice(start, map(span.end)).trimEnd().length };
  };
}

function read(yaml: string, offset: number): YamlBlock {
  const first = attempt(yaml);
  const parsed = first.error ? repairYaml(yaml, (value) => !attempt(value).error) : yaml;
  const result = first.error ? attempt(parsed) : first;
  const toSource = sourceMapper(yaml, parsed, offset);
  if (result.error) return { status: 'invalid', keys: [], tags: [], error: toSource(result.error) };
  try {
    return { status: 'valid', keys: keysOf(result, toSource), tags: result.tags.map(toSource) };
  } catch (error) {
    if (error instanceof AliasCycle) return { status: 'invalid', keys: [], tags: [] };
    throw error;
  }
}

/** Reads front matter the way Claude Code does. `offset` is where `yaml` starts in its file. */
export const parseYaml = (yaml: string, offset: number): YamlBlock =>
  withinLimits(() => read(yaml, offset)) ?? { status: 'undetermined', keys: [], tags: [] };
