import { lineAround, type Span } from '../../../base/text';
import { opensWithLoneCr } from '../../../formats/front-matter';
import type { MemoryDocument } from '../../../formats/memory-document';
import { findIntendedHeader, type IntendedHeader, repairScope, SCOPE_KEY } from '../../edits/scope-repair';
import { type Check, loadingFiles, type Occurrence, where } from '../finding';

const EVERYTHING = /^(\*\*?\/)*\*{0,2}$/;

function mistakeIn(
  { source, frontMatter }: MemoryDocument,
  header: IntendedHeader,
): { span: Span; what: string } | undefined {
  const yaml = source.slice(header.yaml.start, header.yaml.end);
  const [keyStart, keyEnd] = SCOPE_KEY.exec(yaml)?.indices?.[1] ?? [];
  if (keyStart === undefined || keyEnd === undefined || /^alwaysApply:[ \t]*["']?true\b/m.test(yaml)) return undefined;
  const keySpan = { start: header.yaml.start + keyStart, end: header.yaml.start + keyEnd };
  const opening = lineAround(source, header.yaml.start - 1);
  if (header.prelude) return { span: opening, what: 'Front matter counts only at the very start of the file' };
  if (!header.closed || (!frontMatter && source.slice(opening.start, opening.end).trim() === '---'))
    return { span: opening, what: 'The front matter is not closed with ---' };
  if (!frontMatter) return { span: opening, what: 'Front matter must open with a line of exactly ---' };
  if (frontMatter.span.end < keySpan.start)
    return {
      span: { start: frontMatter.span.end, end: frontMatter.span.end + 3 },
      what: 'This --- ends the front matter early',
    };
  if (frontMatter.status === 'invalid') {
    const line = lineAround(source, Math.min(frontMatter.error?.start ?? keySpan.start, frontMatter.span.end - 1));
    const [lead, value] = /^\s*-\s+(?=([*!{@`]))/.exec(source.slice(line.start, line.end)) ?? [''];
    return {
      span: { start: line.start + lead.length, end: line.end },
      what: value
        ? `A list item that starts with ${value} needs quotes; without them the YAML is invalid`
        : 'The front matter is not valid YAML',
    };
  }
  if (/^paths:[^\s]/m.test(yaml) && !frontMatter.keys.length)
    return { span: keySpan, what: 'YAML needs a space after "paths:"' };
  if (frontMatter.keys.some(({ name, strings }) => name === 'paths' && strings.length)) return undefined;
  const other = frontMatter.keys.find(
    ({ name, strings }) => SCOPE_KEY.test(`${name}:`) && strings.some(({ value }) => !EVERYTHING.test(value.trim())),
  );
  if (other) return { span: other.span, what: `Claude Code reads only "paths", not "${other.name}"` };
  if (/^paths:[ \t]*\r?\n[ \t]+\w+:/m.test(yaml))
    return { span: keySpan, what: '"paths" must be a list of patterns, not a mapping' };
  return /^metadata:[ \t]*\r?\n(?:[ \t]+.*\r?\n)*?[ \t]+paths:/m.test(yaml)
    ? { span: keySpan, what: '"paths" counts only at the top level' }
    : undefined;
}

export const ruleAlwaysLoads: Check = {
  code: 'rule-always-loads',
  grade: 'warning',
  summary: 'A rule that was meant to be scoped loads for every file.',
  help: "The rule was meant to be scoped and is not: its YAML is invalid (often an unquoted `- **/*.ts`), it has `globs`, `applyTo`, `path` or `Paths` without `paths`, or its front matter is not first or not closed. The fix mends the block and keeps other tools' keys. A file whose lines end in CR alone has to be saved with LF or CRLF. A rule with `alwaysApply: true` is left alone.",
  fixes: [{ id: 'repair-scope', safe: true, summary: 'Mends the front matter, so that the rule is scoped.' }],
  find: (subject) =>
    loadingFiles(subject).flatMap(({ source, document, when }): Occurrence[] => {
      if (source.kind !== 'rule' || document.patterns.length) return [];
      const finding = (span: Span, what: string): Occurrence => ({
        ...where(source.path, document, span),

        message: `${what}, so this rule loads ${when === 'launch' ? 'at every launch' : 'with every file in its folder'}.`,
      });
      if (opensWithLoneCr(document.source) && document.source.includes('\rpaths:')) {
        const start = document.source.indexOf('---');
        return [
          finding(
            { start, end: start + 3 },
            'Front matter needs lines that end in LF or CRLF, and these end in CR alone',
          ),
        ];
      }
      const header = findIntendedHeader(document.source);
      const mistake = header && mistakeIn(document, header);
      if (!header || !mistake) return [];
      return [
        {
          ...finding(mistake.span, mistake.what),
          async fixes() {
            const after = await repairScope(document.source, header);
            return after
              ? [
                  {
                    id: 'repair-scope',
                    title: 'Scope the rule as intended',
                    changes: [{ path: source.path, before: document.source, after }],
                  },
                ]
              : [];
          },
        },
      ];
    }),
};
