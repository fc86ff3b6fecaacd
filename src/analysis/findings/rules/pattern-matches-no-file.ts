import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import type { Plan } from '../../../model/plan';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles, prefixIn, type Search } from '../../matching-files';
import {
  type Check,
  type Finding,
  fix,
  inEach,
  isFullyScanned,
  perDocument,
  type Readable,
  scopedFiles,
  where,
} from '../finding';
import { flawOf } from './pattern-never-matches';

/** Whether the pattern names an ignored file or a link, or leads into a folder that was not scanned. */
function mayMatchUnscanned({ paths, project }: Search, base: string, pattern: WrittenPattern): boolean {
  const starts = pattern.lines.filter(isAnchored).map((line) => line.replace(/^\//, '').toLowerCase());
  return project.folders.some((folder) =>
    folder.unscanned.some((name) => {
      const prefix = prefixIn(paths, base, folder);
      if (prefix === undefined) return false;
      const path = prefix + name;
      const isNamed = [path, path.replace(/\/$/, '')].some((it) => listOfOne(pattern).decide(it));
      return (
        isNamed ||
        (name.endsWith('/') &&
          pattern.lines.some((line) => `/${line}`.toLowerCase().includes(`/${name.toLowerCase()}`))) ||
        starts.some((line) => line.startsWith(path.toLowerCase()))
      );
    }),
  );
}

/** For a package's rule that names its files from the top of the project. */
function withoutBase({ source, document }: Readable, pattern: WrittenPattern, base: string): Plan[] {
  const text = pattern.text
    .slice(base.length)
    .replace(/^\/(?=\*\*\/)/, '')
    .replace(/^\/\*\*$/, '**/*');
  return fix(`Change to ${text}`, source.path, document.source, replacePattern(document, pattern, text));
}

const checkFile = perDocument(async (file, subject): Promise<Finding[]> => {
  const { source, document } = file;
  const { search } = subject;
  if (!search || !isFullyScanned(subject, source)) return [];
  const base = search.paths.relative(subject.launch.folder, source.folder);
  const findings: Finding[] = [];
  for (const pattern of document.patterns.filter((it) => !isNegative(it))) {
    const { files, certain } = await matchingFiles(search, source.folder, listOfOne(pattern), { most: 1 });
    if (
      files.length ||
      !certain ||
      mayMatchUnscanned(search, source.folder, pattern) ||
      (await flawOf(subject, file, pattern))
    )
      continue;
    findings.push({
      ...where(source.path, document, pattern.span),
      code: 'pattern-matches-no-file',
      severity: 'information',
      message: `${base ? `This rule's patterns start at ${base}/, and no file there` : 'No file of the project'} has such a path today, ignored folders aside, so this pattern loads the rule for none.`,
      fixes: () => (base && pattern.text.startsWith(`${base}/`) ? withoutBase(file, pattern, base) : []),
    });
  }
  return findings;
});

export const patternMatchesNoFile: Check = (subject) => inEach(scopedFiles(subject), subject, checkFile);
