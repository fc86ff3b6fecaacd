import { getOrMake } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import { listOf, type PatternList } from '../../../formats/scope';
import { estimateTokens } from '../../../formats/tokens';
import type { KnownMatches } from '../../../workspace/patterns/line-classes';
import { type PathClass, PathClasses } from '../../../workspace/patterns/path-classes';
import type { ProjectFolder } from '../../../workspace/scan';
import type { Addition, Coverage } from '../../assistant';
import { FILES_BETWEEN_PAUSES } from '../coverage';
import type { ClaudeLaunch } from '../launch';
import type { Definition, Examined, Listing } from './definition';
import { skillsFor } from './listings';
import { skillsAtLaunch } from './skills-at-launch';
import { loadNestedSkills, selectSkillsOnRead } from './skills-on-read';
import { findMainAgent } from './subagents';

function withSkills(addition: Addition, { lines, unlisted }: Listing): Addition {
  const undetermined = addition.undetermined || unlisted.some(({ cause }) => cause.kind === 'undetermined');
  if (!lines.length && undetermined === addition.undetermined) return addition;
  const parts = lines.map(({ definition: { path, name }, text }) => {
    return { path, name, text, tokens: estimateTokens(text), isListed: true };
  });
  return { ...addition, parts: [...addition.parts, ...parts], undetermined };
}

/** The folders that have the same nested skills. */
interface Area {
  readonly nested: readonly Examined[];
  /** A cache of results, keyed by what the memory files add and then by the file's path class. */
  readonly additions: Map<Addition, Map<PathClass<Definition>, Addition>>;
}

/** Extends the coverage of `memoryFiles` with the skills that reading a file adds to the listing. */
export class ListingCoverage implements Coverage {
  private readonly areas = new Map<string, Promise<Area>>();
  private classes?: PathClasses<Definition>;

  constructor(
    private readonly launch: ClaudeLaunch,
    private readonly memoryFiles: Coverage,
    private readonly known: KnownMatches,
  ) {}

  async of(folder: ProjectFolder, pacer: Pacer): Promise<Addition[]> {
    const { launch } = this;
    const ofMemoryFiles = await this.memoryFiles.of(folder, pacer);
    const atLaunch = await skillsAtLaunch(launch);
    const area = await this.areaOf(folder.instructionFolder);
    if (!area.nested.length && !atLaunch.scoped.length) return ofMemoryFiles;

    const reader = (await findMainAgent(launch))?.subagent;
    const patternsOf = ({ document }: Definition): PatternList => listOf(document.patterns);
    const classes = (this.classes ??= new PathClasses(atLaunch.scoped, patternsOf, launch.folder, this.known));
    const withSkillsOf = (name: string, addition: Addition): Addition => {
      if (launch.denied([launch.disk.paths.child(folder.path, name)])) return addition;
      const byClass = getOrMake(area.additions, addition, () => new Map());
      return getOrMake(byClass, classes.ofFile(folder.relative, name), () => {
        const skills = selectSkillsOnRead(launch, atLaunch, area.nested, folder.relative + name);
        return withSkills(addition, skillsFor(reader, skills));
      });
    };
    const additions: Addition[] = [];
    for (const [index, addition] of ofMemoryFiles.entries()) {
      if (index % FILES_BETWEEN_PAUSES === 0) await pacer.pause();
      additions.push(withSkillsOf(folder.files[index] ?? '', addition));
    }
    return additions;
  }

  private areaOf(folder: string): Promise<Area> {
    const { launch } = this;
    return getOrMake(this.areas, folder, async () => {
      if (launch.disk.paths.contains(folder, launch.folder)) return { nested: [], additions: new Map() };
      const outer = await this.areaOf(launch.disk.paths.parent(folder));
      const own = await loadNestedSkills(launch, folder);
      return own.length ? { nested: [...outer.nested, ...own], additions: new Map() } : outer;
    });
  }
}
