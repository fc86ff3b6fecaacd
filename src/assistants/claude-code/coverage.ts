import { prefixIn } from '../../analysis/matching-files';
import { getOrMake } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { listOf } from '../../formats/scope';
import { isMatch } from '../../workspace/patterns/gitignore-list';
import type { Project, ProjectFolder } from '../../workspace/scan';
import type { Loaded } from './entries';
import { isInDotClaude, MEMORY_NAME } from './folder-files';
import type { ClaudeLaunch } from './launch';
import { selectOnRead } from './on-read';
import { candidatesIn, type ReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { isScoped } from './walk';

/** What reading a file adds. Files that add the same share one of these. */
export interface Addition {
  readonly loaded: readonly Loaded[];
  /** True if a limit of ours kept a file from being judged. */
  readonly undetermined: boolean;
}

/** Works out what reading each file of a folder adds: the stack's own selection, made once for each outcome. */
export class Coverage {
  private readonly alreadyLoaded: ReadonlySet<string>;
  private readonly selections = new Map<ReadCandidates, Map<string, Addition>>();

  constructor(private readonly launch: ClaudeLaunch) {
    this.alreadyLoaded = loadedKeys(launch, launch);
  }

  /** One for each of `folder.files`. */
  async of(folder: ProjectFolder, pacer: Pacer): Promise<Addition[]> {
    const { paths } = this.launch.disk;
    const plan = await candidatesIn(this.launch, folder.instructionFolder);
    // The rules of one base folder share the current file's path, which is set anew for each file.
    const bases = new Map<string, { readonly prefix: string; path: string; lowerCase: string }>();
    const rules = plan.files.filter(isScoped);
    const deciders = rules.map(({ source, document }) => {
      const base = getOrMake(bases, source.folder, () => ({
        prefix: prefixIn(paths, source.folder, folder) ?? '',
        path: '',
        lowerCase: '',
      }));
      const list = listOf(document.patterns);
      const ofFolder = list.decideFolder(base.prefix);
      return () => ofFolder ?? list.decideEntry(base.path, base.lowerCase);
    });
    const selections = getOrMake(this.selections, plan, () => new Map());
    const ownFiles = new Set(plan.files.concat(plan.agents).map(({ source }) => source.path));
    const additions: Addition[] = [];
    for (const name of folder.files) {
      if (additions.length % 256 === 0) await pacer.pause();
      const file = paths.child(folder.path, name);
      for (const base of bases.values()) base.lowerCase = (base.path = base.prefix + name).toLowerCase();
      const denial = this.launch.denied([file]);
      let outcome = `${denial?.kind} ${ownFiles.has(file) ? file : ''}`;
      deciders.forEach((decide, index) => {
        const verdict = decide();
        if (verdict) outcome += verdict === 'undetermined' ? ` ?${index}` : isMatch(verdict) ? ` ${index}` : '';
      });
      additions.push(
        getOrMake(selections, outcome, () => {
          const { loaded, skipped } = selectOnRead(paths, plan, {
            file,
            denial,
            alreadyLoaded: this.alreadyLoaded,
            verdictOf: (rule) => deciders[rules.indexOf(rule)]?.(),
          });
          return { loaded, undetermined: skipped.some(({ cause }) => cause.kind === 'undetermined') };
        }),
      );
    }
    return additions;
  }
}

/** The files that instructions are about, as opposed to the instructions. */
export const withoutMemoryFiles = (folders: readonly ProjectFolder[]): ProjectFolder[] =>
  folders
    .filter(({ relative }) => !isInDotClaude(relative))
    .map((folder) =>
      folder.instructionFolder === folder.path
        ? { ...folder, files: folder.files.filter((name) => !MEMORY_NAME.test(name)) }
        : folder,
    );

/** The files of both projects as one, so that a comparison shows changes of instructions and not of code. */
export function mergeProjects(a: Project, b: Project): ProjectFolder[] {
  const files = new Map<string, { folder: ProjectFolder; names: Set<string>; holdsMemory: boolean }>();
  for (const folder of [...a.folders, ...b.folders]) {
    const entry = getOrMake(files, folder.relative, () => ({ folder, names: new Set<string>(), holdsMemory: false }));
    for (const name of folder.files) entry.names.add(name);
    entry.holdsMemory ||= folder.instructionFolder === folder.path;
  }
  const merged = new Map<string, ProjectFolder>();
  for (const [relative, { folder, names, holdsMemory }] of [...files].sort(([x], [y]) => (x < y ? -1 : 1))) {
    const instructionFolder = holdsMemory ? folder.path : (merged.get(parentOf(relative))?.instructionFolder ?? a.root);
    merged.set(relative, { ...folder, files: [...names], instructionFolder });
  }
  return [...merged.values()];
}

export const parentOf = (relative: string): string => relative.replace(/[^/]*\/$/, '');
