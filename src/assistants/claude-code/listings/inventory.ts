// The skills, commands, subagents and output styles of a project, whichever file Claude reads.
import { flatMapAsync, uniqueBy } from '../../../base/collections';
import type { Parsed } from '../../inventory';
import type { ClaudeLaunch } from '../launch';
import { type Examined, ownDefinitionsIn } from './definition';
import { folderIn } from './folders';
import { resolveListings } from './listings';
import { skillsAtLaunch } from './skills-at-launch';
import { loadNestedSkills } from './skills-on-read';

/**
 * The skills whose `paths:` count. Patterns are always relative to the launch folder,
 * so the skills of other project folders, which were written for a launch there, are left out.
 */
export async function scopedSkills(launch: ClaudeLaunch): Promise<Parsed[]> {
  const { disk, folder } = launch;
  const own = folderIn(disk, folder, 'skills');
  return (await skillsAtLaunch(launch)).scoped
    .filter(({ scope, path }) => scope !== 'project' || disk.paths.contains(own, path))
    .map(({ path, scope, document }) => ({ source: { path, scope, folder }, document }));
}

/** Those of the launch and of `folders`. What is listed at launch or by its folder has no cause. */
export async function allDefinitions(launch: ClaudeLaunch, folders: readonly string[]): Promise<Examined[]> {
  const { paths } = launch.disk;
  const { atLaunch, onRead } = await resolveListings(launch, undefined, { kind: 'main' });
  const below = folders.filter((it) => paths.contains(launch.folder, it) && !paths.same(launch.folder, it));
  const nested = await flatMapAsync(below, (folder) => loadNestedSkills(launch, folder));
  const all = [...ownDefinitionsIn(atLaunch), ...atLaunch.unlisted, ...onRead.unlisted, ...nested];
  return uniqueBy(all, ({ path, name }) => `${name} ${path}`);
}
