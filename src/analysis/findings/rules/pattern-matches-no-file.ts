import type { WrittenPattern } from '../../../formats/memory-document';
import { isAnchored, isNegative } from '../../../formats/scope';
import { prefixIn } from '../../../workspace/project-folders';
import { replacePattern } from '../../edits/rules';
import { listOfOne, matchingFiles, type Search } from '../../matching-files';
import {
  type Check,
  type Fix,
  fix,
  inEach,
  isFullyScanned,
  type Occurrence,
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
function withoutBase({ source, document }: Readable, pattern: WrittenPattern, base: string): Fix[] {
  const text = pattern.text
    .slice(base.length)
    .replace(/^\/(?=\*\*\/)/, '')
    .replace(/^\/\*\*$/, '**/*');
  return fix(
    'drop-base-folder',
    `Change to ${text}`,
    source.path,
    document.source,
    replacePattern(document, pattern, text),
  );
}

const checkFile = perDocument(async (file, subject): Promise<Occurrence[]> => {
  const { source, document } = file;
  const { search } = subject;
  if (!search || !isFullyScanned(subject, source)) return [];
  const base = search.paths.relative(subject.launch.folder, source.folder);
  const findings: Occurrence[] = [];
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

      message: `${base ? `This rule's patterns start at ${base}/, and no file there` : 'No file of the project'} has such a path today, ignored folders aside, so this pattern loads the rule for none.`,
      fixes: () => (base && pattern.text.startsWith(`${base}/`) ? withoutBase(file, pattern, base) : []),
    });
  }
  return findings;
});

export const patternMatchesNoFile: Check = {
  code: 'pattern-matches-no-file',
  grade: 'information',
  summary: 'A pattern matches no file of the project.',
  help: 'The pattern is valid, but no file has such a path today. It is not reported for your user rules, which serve other projects too, nor for a pattern that leads into a folder that the scan passes over. The patterns of a rule in `apps/web/.claude/rules` start at `apps/web`; where one repeats that folder, the fix takes it out.',
  fixes: [{ id: 'drop-base-folder', safe: true, summary: "Takes the rule's own folder out of the pattern." }],
  find: (subject) => inEach(scopedFiles(subject), subject, checkFile),
};
