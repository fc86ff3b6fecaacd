import { BOM, lineEndingOf, type Span, withLineEnding, withoutBom } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import type { MemoryDocument } from '../../../formats/memory-document';
import { repairYaml } from '../../../formats/yaml-text';

/** The block that a rule's author meant as front matter, whether or not Claude Code takes it for one. */
export interface IntendedHeader {
  /** What stands before the opening line. */
  readonly prelude: string;
  readonly yaml: Span;
  readonly end: number;
  readonly opened: boolean;
  readonly closed: boolean;
}

export const SCOPE_KEY = /^[ \t]*["']?(paths?|globs?|applyTo)["']?[ \t]*:/dim;

const OPENING = /^(\uFEFF?(?:\s|<!--(?:(?!-->)[^])*-->|#[^\n]*\n)*?)[ \t]*-{3,}(?:ya?ml)?[ \t]*\r?\n/;
const CLOSING = /^(?:-{3,}|\.{3})[ \t]*(?:\r?\n|(?![^]))/m;
const YAML_LINES = /^(?:(?:["']?[\w-]+["']?:|[ \t]+\S|- ).*(?:\r?\n|$))+/;
const PROSE = /\n\r?\n(?:#+ |[^\s#:-][^:\n]*\n)/;
const OPENING_REACH = 2000;
const HEADER_REACH = 20_000;

/** Keys on the first lines, with no opening line before them. */
const BARE_KEY = /^\uFEFF?(?=(?:paths|globs|applyTo|description|name):\s)/;

export function findIntendedHeader(source: string): IntendedHeader | undefined {
  const top = source.slice(0, OPENING_REACH);
  const opening = OPENING.exec(top);
  const start = (opening ?? BARE_KEY.exec(top))?.[0].length;
  if (start === undefined) return undefined;
  const rest = source.slice(start, HEADER_REACH);
  const closing = CLOSING.exec(rest);
  const closed = !!closing && !PROSE.test(rest.slice(0, closing.index));
  const length = closed ? closing.index : (YAML_LINES.exec(rest)?.[0].length ?? 0);
  const yaml = { start, end: start + length };
  const end = yaml.end + (closed ? closing[0].length : 0);
  return { prelude: withoutBom(opening?.[1] ?? ''), yaml, end, opened: !!opening, closed };
}

const unquote = (value: string): string =>
  value
    .trim()
    .replace(/,$/, '')
    .replace(/^["']|["']$/g, '');
const listOf = (patterns: readonly string[]): string =>
  `paths:\n${patterns.map((pattern) => `  - ${JSON.stringify(pattern)}\n`).join('')}`;

/** Ways to mend the YAML, the gentlest first. Each works on the result of the one before. */
const REPAIRS: readonly ((yaml: string) => string)[] = [
  (yaml) => yaml,
  (yaml) =>
    yaml.replace(
      /^([ \t]*-[ \t]+)([*!{[@%`].*?|".*\\.*"|".*",|'.*',|"[^"\n]*?|'[^'\n]*?)([ \t]+#.*)?$/gm,
      (_line, lead: string, value: string, comment = '') =>
        `${lead}${JSON.stringify(unquote(value).replace(/\\(?![[\]#! ])/g, '/'))}${comment as string}`,
    ),
  (yaml) =>
    yaml
      .replace(/^(paths|globs):(?=\S)/m, '$1: ')
      .replace(/^paths:[ \t]*(["'].*["'],[ \t]*["'].*["'])[ \t]*$/m, 'paths: [$1]'),
  (yaml) => yaml.replace(/^[ \t\u00A0]+- /gm, '  - '),
  (yaml) =>
    repairYaml(yaml, () => true).replace(
      /^([\w-]+:[ \t]+)([^\s"'[|>].*:|- .*|["'].*["'].*[^\s"']|'.*'.*')$/gm,
      (_line, key: string, value: string) => key + JSON.stringify(value),
    ),
];

const EMPTY_PATHS = /^paths:[ \t]*(?:\[[ \t]*\]|""|''|~|null)?[ \t]*\n(?![ \t]*[-#]|[ \t]+\S)/m;

function withPathsKey(yaml: string, { frontMatter }: MemoryDocument): string | undefined {
  const keys = frontMatter?.keys ?? [];
  const key = keys.find(({ name, strings }) => name !== 'paths' && strings.length && SCOPE_KEY.test(`${name}:`));
  const rest = yaml.replace(EMPTY_PATHS, '');
  if (!key || /^["']?paths["']?[ \t]*:/m.test(rest)) return undefined;
  // `globs` and `applyTo` belong to other tools, and stay.
  return /^paths?$/i.test(key.name)
    ? rest.replace(new RegExp(`^${key.name}(?=[ \\t]*:)`, 'm'), 'paths')
    : rest + listOf(key.strings.map(({ value }) => value));
}

/** The source with its header mended, if some repair makes Claude Code read it as scoped. */
export async function repairScope(
  source: string,
  { prelude, yaml: span, end }: IntendedHeader,
): Promise<string | undefined> {
  const ending = lineEndingOf(source);
  const assemble = (yaml: string): string =>
    (source.startsWith(BOM) ? BOM : '') +
    withLineEnding(`---\n${yaml}---\n`, ending) +
    prelude.trimStart() +
    source.slice(end);
  let yaml = withLineEnding(source.slice(span.start, span.end), '\n').replace(/(?<!\n)$/, '\n');
  if (yaml.includes('---')) return undefined;
  for (const repair of REPAIRS) {
    yaml = repair(yaml);
    const document = await parseDocument({ source: assemble(yaml) });
    if (document.patterns.length) return document.source;
    const renamed = withPathsKey(yaml, document);
    if (renamed && (await parseDocument({ source: assemble(renamed) })).patterns.length) return assemble(renamed);
  }
  return undefined;
}
