import type { WrittenPattern } from '../model/document';
import { isAnchored, isNegative } from '../parse/scope';
import { listOfOne, matchingFiles, prefixIn, type Search } from '../project/matching-files';
import { type Check, type Finding, inEach, isFullyScanned, perDocument, scopedFiles, where } from './finding';
import { flawOf } from './pattern-never-matches';

/** Whether the pattern names an ignored file or a link, or leads into a folder that was not scanned. */
function mayMatchUnscanned({ paths, project }: Search, base: string, pattern: WrittenPattern): boolean {
  const starts = pattern.lines.filter(isAnchored).map((line) => line.replace(/^\//, '').toLowerCase());
  return project.folders.some((folder) => folder.unscanned.some((name) => {
    const prefix = prefixIn(paths, base, folder);
    if (prefix === undefined) return false;
    const path = prefix + name;
    const isNamed = [path, path.replace(/\/$/, '')].some((it) => listOfOne(pattern).decide(it));
    return isNamed || (name.endsWith('/') && pattern.lines.some((line) => `/${line}`.toLowerCase().includes(`/${name.toLowerCase()}`)))
      || starts.some((line) => line.startsWith(path.toLowerCase()));
  }));
}

const checkFile = perDocument(async (file, subject): Promise<Finding[]> => {
  const { source, document } = file;
  const { search } = subject;
  if (!search || !isFullyScanned(subject, source)) return [];
  const findings: Finding[] = [];
  for (const pattern of document.patterns.filter((it) => !isNegative(it))) {
    const { files, certain } = await matchingFiles(search, source.folder, listOfOne(pattern), { most: 1 });
    if (files.length || !certain || mayMatchUnscanned(search, source.folder, pattern) || (await flawOf(subject, file, pattern))) continue;
    findings.push({
      ...where(source.path, document, pattern.span),
      code: 'pattern-matches-no-file',
      severity: 'information',
      message: 'No file of the project has such a path today, ignored folders aside, so this pattern loads the rule for none.',
    });
  }
  return findings;
});

export const patternMatchesNoFile: Check = (subject) => inEach(scopedFiles(subject), subject, checkFile);
