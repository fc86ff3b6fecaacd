import { getOrMake } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import { listOf } from '../../../formats/scope';
import { estimateTokens } from '../../../formats/tokens';
import { isMatch } from '../../../workspace/patterns/gitignore-list';
import type { ProjectFolder } from '../../../workspace/scan';
import type { Addition, Coverage } from '../../assistant';
import type { ClaudeLaunch } from '../launch';
import type { Listing } from './definition';
import { skillsFor } from './listings';
import { type LaunchSkills, skillsAtLaunch } from './skills-at-launch';
import { nestedSkillsDownTo, selectSkillsOnRead, type SkillVerdict } from './skills-on-read';
import { mainAgentOf } from './subagents';

const FILES_BETWEEN_PAUSES = 256;

function verdictsIn({ scoped }: LaunchSkills, { relative }: ProjectFolder): (name: string) => SkillVerdict[] {
  const lists = scoped.map(({ document }) => listOf(document.patterns));
  const ofFolder = lists.map((list) => list.decideFolder(relative));
  return (name) => {
    const path = relative + name;
    const lowerCase = path.toLowerCase();
    return lists.map((list, index) => ofFolder[index] ?? list.decideEntry(path, lowerCase));
  };
}

function markOf(verdict: SkillVerdict): string {
  if (verdict === 'undetermined') return '?';
  return isMatch(verdict) ? '+' : '-';
}

function withSkills(addition: Addition, { lines, unlisted }: Listing): Addition {
  const undetermined = addition.undetermined || unlisted.some(({ cause }) => cause.kind === 'undetermined');
  if (!lines.length && undetermined === addition.undetermined) return addition;
  const parts = lines.map(({ definition: { path, name }, text }) => ({
    path,
    name,
    text,
    tokens: estimateTokens(text),
  }));
  return { ...addition, parts: [...addition.parts, ...parts], undetermined };
}

/** Adds the lines of the skills that a read brings to what `memoryFiles` says it brings. */
export class ListingCoverage implements Coverage {
  /** By what the memory files add, then by which skills apply. */
  private readonly additions = new Map<Addition, Map<string, Addition>>();

  constructor(
    private readonly launch: ClaudeLaunch,
    private readonly memoryFiles: Coverage,
  ) {}

  async of(folder: ProjectFolder, pacer: Pacer): Promise<Addition[]> {
    const { launch } = this;
    const ofMemoryFiles = await this.memoryFiles.of(folder, pacer);
    const atLaunch = await skillsAtLaunch(launch);
    const nested = await nestedSkillsDownTo(launch, folder.instructionFolder);
    if (!nested.length && !atLaunch.scoped.length) return ofMemoryFiles;

    const reader = (await mainAgentOf(launch))?.subagent;
    const verdictsOn = verdictsIn(atLaunch, folder);
    const withSkillsOf = (name: string, addition: Addition): Addition => {
      if (launch.denied([launch.disk.paths.child(folder.path, name)])) return addition;
      const verdicts = verdictsOn(name);
      const outcome = `${verdicts.map(markOf).join('')} ${nested.at(-1)?.path}`;
      const byOutcome = getOrMake(this.additions, addition, () => new Map());
      return getOrMake(byOutcome, outcome, () =>
        withSkills(addition, skillsFor(reader, selectSkillsOnRead(launch, atLaunch, nested, verdicts))),
      );
    };
    const additions: Addition[] = [];
    for (const [index, addition] of ofMemoryFiles.entries()) {
      if (index % FILES_BETWEEN_PAUSES === 0) await pacer.pause();
      additions.push(withSkillsOf(folder.files[index] ?? '', addition));
    }
    return additions;
  }
}
