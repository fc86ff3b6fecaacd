import { isAnchored, isNegative } from '../../../formats/scope';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles } from '../../matching-files';
import { type Check, fix, inEach, isFullyScanned, type Occurrence, perDocument, scopedFiles, where } from '../finding';

const checkFile = perDocument(async ({ source, document }, subject): Promise<Occurrence[]> => {
  const { search } = subject;
  if (!search || !isFullyScanned(subject, source)) return [];
  const findings: Occurrence[] = [];
  for (const pattern of document.patterns) {
    const looksAnchored =
      pattern.text.endsWith('/**') &&
      !isNegative(pattern) &&
      pattern.lines.every((line) => !isAnchored(line) && !line.startsWith('*'));
    if (!looksAnchored) continue;
    const atTheTop = new GitignoreList(pattern.lines.map((line) => ({ text: `/${line}`, owner: pattern })));
    // With no such folder at the top, the deeper ones are what was meant.
    if (!(await matchingFiles(search, source.folder, atTheTop, { most: 1 })).files.length) continue;
    const [stray] = (
      await matchingFiles(search, source.folder, listOfOne(pattern), {
        most: 1,
        keep: (file) => !isMatch(atTheTop.decide(file)),
      })
    ).files;
    if (!stray) continue;
    findings.push({
      ...where(source.path, document, pattern.span),

      message: `Claude Code matches this at any depth, so the rule also loads for ${stray}.`,
      fixes: () =>
        fix(
          'anchor-pattern',
          `Anchor it: /${pattern.text}`,
          source.path,
          document.source,
          replacePattern(document, pattern, `/${pattern.text}`),
        ),
    });
  }
  return findings;
});

export const patternWiderThanWritten: Check = {
  code: 'pattern-wider-than-written',
  grade: 'hint',
  summary: 'A pattern that looks anchored matches at any depth.',
  help: '`src/**` matches a `src` at any depth, and the project has another one, such as `lib/src`. The fix anchors it as `/src/**`.',
  fixes: [{ id: 'anchor-pattern', safe: false, summary: 'Anchors the pattern.' }],
  find: (subject) => inEach(scopedFiles(subject), subject, checkFile),
};
