import type { Parsed } from '../../../assistants/inventory';
import type { WrittenPattern } from '../../../formats/memory-document';
import { type Check, type Fix, fix, inEach, type Occurrence, perDocument, where } from '../finding';
import { flawOf, isListReadAsText } from './flaw-in-project';
import { rewritePattern, scopedFiles } from './scoped-files';

function listFix({ source, document }: Parsed, { yamlString }: WrittenPattern): Fix[] {
  const items = document.patterns
    .filter((pattern) => pattern.yamlString === yamlString)
    .map(({ text }, index, all) => text.slice(index === 0 ? 1 : 0, index === all.length - 1 ? -1 : undefined))
    .map((item) => item.trim().replace(/^(["'])(.*)\1$/, '$2'))
    .filter(Boolean);
  const text = `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;
  return fix('quote-list', 'Quote each pattern', source.path, document.source, [{ ...yamlString.span, text }]);
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Occurrence[]> => {
  const { source, document } = file;
  const findings: Occurrence[] = [];
  for (const pattern of document.patterns) {
    const isList = isListReadAsText(pattern.yamlString);
    if (isList && pattern.offsetInString > 0) continue;
    const flaw = await flawOf(input, file, pattern);
    if (!flaw) continue;
    findings.push({
      ...where(source.path, document, isList ? pattern.yamlString.span : pattern.span),
      message: `${input.assistant.name} does not match the files that this names: ${flaw.why}.`,
      fixes: () =>
        isList
          ? listFix(file, pattern)
          : rewritePattern(input, file, pattern, { id: 'rewrite-pattern', better: flaw.better }),
    });
  }
  return findings;
});

export const patternNeverMatches: Check = {
  code: 'pattern-never-matches',
  grade: 'warning',
  needsOnlyItsFile: true,
  summary: 'A pattern is written in a way that the assistant never matches.',
  help: "Claude Code never matches a pattern that starts with `./` or `../`, is absolute, has backslashes or extglobs, or is a list separated by spaces. `[id]` is a character class, not a folder's name. Without quotes, `paths: [**/*.ts, **/*.css]` keeps its brackets as part of the patterns.",
  fixes: [
    { id: 'rewrite-pattern', safe: true, summary: 'Rewrites the pattern, where its meaning is clear.' },
    { id: 'quote-list', safe: true, summary: 'Quotes each pattern of a list in brackets.' },
  ],
  find: async (input) => inEach(await scopedFiles(input), input, checkFile),
};
