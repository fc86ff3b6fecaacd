import type { Parsed } from '../../../assistants/inventory';
import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import { type Matcher, matchesFile } from '../../../workspace/patterns/matcher';
import { linesOfAll, matcherOf, matchingFiles, type ProjectSearch } from '../../matching-files';
import { type Check, inEach, type Occurrence, perDocument, where } from '../finding';
import { firstMatch, fullScanFor, rewritePattern, scopedFiles } from './scoped-files';

const looksAnchored = (pattern: WrittenPattern): boolean =>
  pattern.text.endsWith('/**') &&
  !isNegative(pattern) &&
  pattern.lines.every((line) => !isAnchored(line) && !line.startsWith('*'));

/** A file that gets the rule only because `pattern` matches at any depth. */
async function strayFile(
  search: ProjectSearch,
  { source, document }: Parsed,
  pattern: WrittenPattern,
): Promise<string | undefined> {
  const atTheTop = pattern.lines.map((line) => `/${line}`);
  // With no such folder at the top, the deeper ones are what was meant.
  if (!(await firstMatch(search, source.folder, atTheTop))) return undefined;
  const matcher = (lines: readonly string[]): Matcher => matcherOf(search, source.folder, lines);
  const asWritten = matcher(linesOfAll(document.patterns));
  const onceAnchored = matcher(document.patterns.flatMap((it) => (it === pattern ? atTheTop : it.lines)));
  const deeper = matcher(pattern.lines.map((line) => `*/**/${line}`));
  const keep = (file: string): boolean => matchesFile(asWritten, file) && !matchesFile(onceAnchored, file);
  return (await matchingFiles(search, source.folder, deeper, { most: 1, keep })).files[0];
}

const checkFile = perDocument(async (file: Parsed, input): Promise<Occurrence[]> => {
  const { source, document } = file;
  const search = fullScanFor(input, file);
  if (!search) return [];
  const findings: Occurrence[] = [];
  for (const pattern of document.patterns.filter(looksAnchored)) {
    const stray = await strayFile(search, file, pattern);
    if (!stray) continue;
    const anchoring = { id: 'anchor-pattern', better: `/${pattern.text}`, verb: 'Anchor it:' };
    findings.push({
      ...where(source.path, document, pattern.span),
      message: `${input.assistant.name} matches this at any depth, so it also loads for ${stray}.`,
      fixes: () => rewritePattern(input, file, pattern, anchoring),
    });
  }
  return findings;
});

export const patternWiderThanWritten: Check = {
  code: 'pattern-wider-than-written',
  grade: 'hint',
  neverWarns: true,
  needsOnlyItsFile: true,
  summary: 'A pattern that looks anchored matches at any depth.',
  help: '`src/**` matches any folder named `src`, and this project has a second one, such as `lib/src`.',
  fixes: [
    {
      id: 'anchor-pattern',
      safe: false,
      summary: 'Writes `/src/**`, or `src/**/*` if another assistant reads the rule too.',
    },
  ],
  find: async (input) => inEach(await scopedFiles(input), input, checkFile),
};
