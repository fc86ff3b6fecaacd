// The Python modules and Cargo binaries that a text runs, and that the project does not have.
import { groupBy } from '../../base/collections';
import type { Span } from '../../base/text';
import { mayBeShell } from '../../formats/code-snippets';
import { isHedged, tellsOfRemoval } from '../../formats/removal-words';
import { type Tracked, trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { TEXT } from '../../workspace/text-reader';
import { type DeadReference, MADE_UP_NAME, mayBeGeneric } from './dead-reference';
import type { ReferringFile } from './referring-files';
import { endsTrackedPath, trackedEndings } from './shortened-paths';

interface Program {
  readonly noun: string;
  /** Only a command with this word is searched. */
  readonly program: string;
  /** It matches the name alone. */
  readonly pattern: RegExp;
  readonly isMissing: (site: Site, tracked: Tracked, name: string) => boolean | Promise<boolean>;
}

/** Only a module of one of the project's own packages can be told to be missing. */
function isMissingModule(_site: Site, tracked: Tracked, name: string): boolean {
  const path = name.replaceAll('.', '/');
  const has = (ending: string): boolean => endsTrackedPath(tracked, ending);
  return has(path.replace(/\/.*/, '/__init__.py')) && !has(path) && !has(`${path}.py`);
}

async function isMissingBinary(site: Site, tracked: Tracked, name: string): Promise<boolean> {
  const { disk } = site;
  if ([`bin/${name}`, `bin/${name}.rs`].some((it) => endsTrackedPath(tracked, it))) return false;
  const manifests = trackedEndings(tracked).endingIn('Cargo.toml');
  for (const manifest of manifests) {
    const text = (await disk.read(disk.paths.resolve(topFolderOf(site), manifest), TEXT)).value;
    if (!text || text.source.split(/["']/).includes(name)) return false;
  }
  return manifests.length > 0;
}

const PROGRAMS: readonly Program[] = [
  {
    noun: 'Python module',
    program: 'python',
    pattern: /(?<=\bpython3? -m )\w+(?:\.\w+)+(?=\s|$)/g,
    isMissing: isMissingModule,
  },
  {
    noun: 'Cargo binary',
    program: 'cargo',
    pattern: /(?<=\bcargo (?:run|build) (?:--release )?--bin )[\w-]+(?=\s|$)/g,
    isMissing: isMissingBinary,
  },
];

function isMeant({ text: { source }, references }: ReferringFile, span: Span): boolean {
  return !isHedged(source, span) && !tellsOfRemoval(source, span) && references.isInCode(span);
}

export async function findDeadPrograms(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  if (!file.bases.length || mayBeGeneric(file)) return [];
  const commands = file.references.snippets.filter(mayBeShell);
  const tracked = await trackedFiles(site);
  const dead: DeadReference[] = [];
  for (const { noun, program, pattern, isMissing } of PROGRAMS) {
    const uses = commands
      .filter(({ text }) => text.includes(program))
      .flatMap(({ text, start }) =>
        [...text.matchAll(pattern)].map(({ 0: name, index }) => ({ name, start: start + index })),
      );
    for (const [name, group] of groupBy(uses, (use) => use.name)) {
      if (MADE_UP_NAME.test(name) || !(await isMissing(site, tracked, name))) continue;
      const spans = group.map(({ start }) => ({ start, end: start + name.length })).filter((it) => isMeant(file, it));
      dead.push({ file, spans, message: `The project has no ${noun} ${name}.` });
    }
  }
  return dead;
}
