import { getOrMake } from '../../base/collections';
import type { Pacer } from '../../base/pacer';
import { listOf } from '../../formats/scope';
import { isMatch } from '../../workspace/patterns/gitignore-list';
import { prefixIn } from '../../workspace/project-folders';
import type { ProjectFolder } from '../../workspace/scan';
import type { Addition, Coverage } from '../assistant';
import type { ClaudeLaunch } from './launch';
import { selectOnRead } from './on-read';
import { candidatesIn, type ReadCandidates } from './read-candidates';
import { loadedKeys } from './stack';
import { isScoped } from './walk';
import { Wording } from './wording';

/** Works out what reading each file of a folder adds: the stack's own selection, made once for each outcome. */
export class ClaudeCoverage implements Coverage {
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
          const wording = new Wording(this.launch);
          const parts = loaded.map(({ source, text, tokens }) => ({
            path: source.path,
            name: wording.name(source),
            text,
            tokens,
          }));
          return { parts, undetermined: skipped.some(({ cause }) => cause.kind === 'undetermined') };
        }),
      );
    }
    return additions;
  }
}
