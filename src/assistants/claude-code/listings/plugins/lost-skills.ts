// The skills in a plugin's `skills` folder that Claude Code does not find.
import type { Site } from '../../../../workspace/site';
import { SKILL_FILE } from '../built-in';
import type { ListingCause } from '../causes';
import type { Examined, Unlisted } from '../definition';
import { findMisplacedSkills } from '../misplaced';
import { readSkills } from '../skill-files';
import { DEFAULT_FOLDERS, pathsOfPart } from './manifest';
import type { Plugin } from './plugin';

/** `found` are those that it does find. */
export async function findLostSkills(site: Site, plugin: Plugin, found: readonly Examined[]): Promise<Unlisted[]> {
  const { paths } = site.disk;
  if (!pathsOfPart(plugin, 'skills').includes(DEFAULT_FOLDERS.skills)) return [];
  const folder = { path: paths.child(plugin.folder, DEFAULT_FOLDERS.skills), scope: plugin.scope, plugin };
  const foundPaths = new Set(found.map(({ path }) => path));
  const sole = paths.child(folder.path, SKILL_FILE);
  const lostFor = (skill: Examined, cause: ListingCause): Unlisted[] =>
    foundPaths.has(skill.path) ? [] : [{ ...skill, plugin, cause }];
  if (foundPaths.has(sole))
    return (await readSkills(site, folder)).flatMap((skill) => lostFor(skill, { kind: 'hidden-by-skill', by: sole }));
  return (await findMisplacedSkills(site, folder, found)).flatMap((skill) => {
    const category = paths.parent(paths.parent(skill.path));
    const isDeeper = paths.name(skill.path) === SKILL_FILE && paths.contains(folder.path, paths.parent(category));
    return lostFor(skill, isDeeper ? { kind: 'in-category', category } : skill.cause);
  });
}
