import { type Fix, inEach, type Occurrence, perDocument, where } from '../../../../analysis/findings/finding';
import { loadingFiles } from '../../../../assistants/inventory';
import { lineAround, type Span } from '../../../../base/text';
import { parseDocument } from '../../../../formats/document';
import type { FrontMatter, MemoryDocument } from '../../../../formats/memory-document';
import { findIntendedHeader, type IntendedHeader, repairScope, SCOPE_KEY } from '../../edits/scope-repair';
import type { ClaudeCheck } from '../check';

interface Mistake {
  readonly span: Span;
  readonly what: string;
}

const FIRST_LINE_ENDS_IN_CR = /^[^\r\n]*\r(?!\r*\n)/;
const EVERYTHING = /^(\*\*?\/)*\*{0,2}$/;

/** Why Claude Code does not take the whole header for front matter, if it does not. */
function delimiterMistake(document: MemoryDocument, header: IntendedHeader, key: Span): Mistake | undefined {
  const { source, frontMatter } = document;
  if (!header.opened) return { span: key, what: 'Front matter needs a line of --- before it' };
  const opening = lineAround(source, header.yaml.start - 1);
  const isExact = source.slice(opening.start, opening.end).trim() === '---';
  if (header.prelude) return { span: opening, what: 'Front matter counts only at the very start of the file' };
  if (!header.closed || (!frontMatter && isExact))
    return { span: opening, what: 'The front matter is not closed with ---' };
  if (!frontMatter) return { span: opening, what: 'Front matter must open with a line of exactly ---' };
  const { end } = frontMatter.span;
  if (end >= key.start) return undefined;
  return { span: { start: end, end: end + 3 }, what: 'This --- ends the front matter early' };
}

function syntaxMistake(source: string, frontMatter: FrontMatter, key: Span): Mistake {
  const line = lineAround(source, Math.min(frontMatter.error?.start ?? key.start, frontMatter.span.end - 1));
  const [lead = '', sign] = /^\s*-\s+(?=([*!{@`]))/.exec(source.slice(line.start, line.end)) ?? [];
  return {
    span: { start: line.start + lead.length, end: line.end },
    what: sign
      ? `A list item that starts with ${sign} needs quotes; without them the YAML is invalid`
      : 'The front matter is not valid YAML',
  };
}

function keyMistake(yaml: string, { keys }: FrontMatter, key: Span): Mistake | undefined {
  if (/^paths:\S/m.test(yaml) && !keys.length) return { span: key, what: 'YAML needs a space after "paths:"' };
  const paths = keys.findLast(({ name }) => name === 'paths');
  if (paths?.strings.some(({ value }) => value.trim())) return undefined;
  const other = keys.find(
    ({ name, strings }) => SCOPE_KEY.test(`${name}:`) && strings.some(({ value }) => !EVERYTHING.test(value.trim())),
  );
  if (other) {
    const what = `Claude Code reads only "paths", ${paths ? 'which is empty, and ' : ''}not "${other.name}"`;
    return { span: other.span, what };
  }
  if (/^paths:[ \t]*\r?\n[ \t]+\w+:/m.test(yaml))
    return { span: key, what: '"paths" must be a list of patterns, not a mapping' };
  const isNested = /^metadata:[ \t]*\r?\n(?:[ \t]+.*\r?\n)*?[ \t]+paths:/m.test(yaml);
  return isNested ? { span: key, what: '"paths" counts only at the top level' } : undefined;
}

function mistakeIn(document: MemoryDocument, header: IntendedHeader): Mistake | undefined {
  const { source, frontMatter } = document;
  const yaml = source.slice(header.yaml.start, header.yaml.end);
  const [keyStart, keyEnd] = SCOPE_KEY.exec(yaml)?.indices?.[1] ?? [];
  if (keyStart === undefined || keyEnd === undefined || /^alwaysApply:[ \t]*["']?true\b/m.test(yaml)) return undefined;
  const key = { start: header.yaml.start + keyStart, end: header.yaml.start + keyEnd };
  const ofDelimiters = delimiterMistake(document, header, key);
  if (ofDelimiters || !frontMatter) return ofDelimiters;
  return frontMatter.status === 'invalid'
    ? syntaxMistake(source, frontMatter, key)
    : keyMistake(yaml, frontMatter, key);
}

/** The mistake of a file whose lines end in CR alone, if it would be a scoped rule, or have another one, with LF. */
async function lineEndingMistake(mended: string, header: IntendedHeader): Promise<Mistake | undefined> {
  const withLf = await parseDocument({ source: mended });
  if (!withLf.patterns.length && !mistakeIn(withLf, header)) return undefined;
  const span = lineAround(withLf.source, Math.max(0, header.yaml.start - 1));
  return { span, what: 'Front matter needs lines that end in LF or CRLF, and these end in CR alone' };
}

const checkFile = perDocument(async ({ source: { path }, document }): Promise<Occurrence[]> => {
  const { source } = document;
  const hasLoneCr = FIRST_LINE_ENDS_IN_CR.test(source);
  const mendable = hasLoneCr ? source.replace(/\r(?!\n)/g, '\n') : source;
  const header = findIntendedHeader(mendable);
  if (!header) return [];
  const mistake = hasLoneCr ? await lineEndingMistake(mendable, header) : mistakeIn(document, header);
  if (!mistake) return [];
  const fixes = async (): Promise<Fix[]> => {
    const after = await repairScope(mendable, header);
    if (!after) return [];
    const id = header.closed ? 'repair-scope' : 'close-front-matter';
    // Until now the header was text, and the line above its closing --- a heading.
    const intent = { drops: [{ path, span: { start: header.yaml.start, end: header.end } }], refiles: [{ path }] };
    return [{ id, title: 'Scope the rule as intended', changes: [{ path, before: source, after }], intent }];
  };
  return [{ ...where(path, document, mistake.span), message: mistake.what, fixes }];
});

export const ruleAlwaysLoads: ClaudeCheck = {
  code: 'rule-always-loads',
  grade: 'warning',
  summary: 'A rule that was meant to be scoped loads for every file.',
  help: "The usual cause is invalid YAML, such as an unquoted `- **/*.ts`. Or the rule has another tool's key, such as `globs` or `applyTo`, instead of `paths`. Or its front matter is not at the top, or not closed. A rule with `alwaysApply: true` is not reported.",
  fixes: [
    {
      id: 'repair-scope',
      safe: true,
      summary:
        "Mends the front matter and keeps other tools' keys. It is not offered if the rule would then match no file.",
    },
    {
      id: 'close-front-matter',
      safe: false,
      summary: 'Mends front matter that is not closed, by guessing where it ends.',
    },
  ],
  find(input) {
    const rules = loadingFiles(input).filter(
      ({ source, document }) => source.kind === 'rule' && !document.patterns.length,
    );
    return inEach(rules, input, async (rule) => {
      const outcome = `so this rule loads ${rule.when === 'launch' ? 'at every launch' : 'with every file in its folder'}`;
      const mistakes = await checkFile(rule, input);
      return mistakes.map((it) => ({ ...it, decision: { key: it.message }, message: `${it.message}, ${outcome}.` }));
    });
  },
};
