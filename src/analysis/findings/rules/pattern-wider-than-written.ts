import { isAnchored, isNegative } from '../../../formats/scope';
import { GitignoreList, isMatch } from '../../../workspace/patterns/gitignore-list';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles } from '../../matching-files';
import { type Check, type Finding, fix, inEach, isFullyScanned, perDocument, scopedFiles, where } from '../finding';

const checkFile = perDocument(async ({ source, document }, subject): Promise<Finding[]> => {
  const { search } = subject;
  if (!search || !isFullyScanned(subject, source)) return [];
  const findings: Finding[] = [];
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
      code: 'pattern-wider-than-written',
      severity: 'hint',
      message: `Claude Code matches this at any depth, so the rule also loads for ${stray}.`,
      fixes: () =>
        fix(
          `Anchor it: /${pattern.text}`,
          source.path,
          document.source,
          replacePattern(document, pattern, `/${pattern.text}`),
        ),
    });
  }
  return findings;
});

export const patternWiderThanWritten: Check = (subject) => inEach(scopedFiles(subject), subject, checkFile);
