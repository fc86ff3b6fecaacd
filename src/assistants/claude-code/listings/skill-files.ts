// The skills and commands in one folder.
import { LIMITS } from '../../../base/limits';
import type { Disk } from '../../../workspace/disk';
import type { Site } from '../../../workspace/site';
import { SKILL_FILE } from './built-in';
import { byName, type Candidate, examine, type Examined, withCause } from './definition';
import { type DefinitionFolder, type NamedFile, namedFilesIn } from './folders';

export type Origin = Pick<Candidate, 'scope' | 'plugin' | 'area'>;

/** Claude Code keeps the skills that it downloads here. */
export const isReservedName = (name: string): boolean => name.toLowerCase() === 'synced';

async function skillAt(site: Site, folder: string, origin: Origin): Promise<Examined[]> {
  const { paths } = site.disk;
  const name = paths.name(folder);
  const candidate = { ...origin, kind: 'skill', name, path: paths.child(folder, SKILL_FILE) } as const;
  const { kind } = await site.disk.locate(folder);
  if (kind === 'dangling-link' || kind === 'link-loop') return [{ ...candidate, path: folder, cause: { kind } }];
  const skill = await examine(site, candidate);
  if (skill.cause?.kind === 'missing') return [];
  if (isReservedName(name) && !origin.plugin)
    return [withCause(skill, { kind: 'invalid-name', rule: '"synced" is reserved' })];
  return [/[<>]/.test(name) ? withCause(skill, { kind: 'invalid-name', rule: 'it holds < or >' }) : skill];
}

export async function skillsIn(site: Site, { path, ...origin }: DefinitionFolder & Origin): Promise<Examined[]> {
  const { disk } = site;
  const folders = ((await disk.list(path)) ?? []).filter(({ kind }) => kind !== 'file').sort(byName);
  if (folders.length > LIMITS.folders) {
    const name = disk.paths.name(path);
    return [{ ...origin, kind: 'skill', name, path, cause: { kind: 'undetermined', limit: 'folder' } }];
  }
  const skills = await Promise.all(folders.map(({ name }) => skillAt(site, disk.paths.child(path, name), origin)));
  return skills.flat();
}

const isSkillFile = ({ stem }: NamedFile): boolean => stem.toLowerCase() === 'skill';

/** A folder with a SKILL.md is one command, whatever else lies in it. */
async function commandFilesIn(disk: Disk, top: string): Promise<{ name: string; path: string }[]> {
  const files = await namedFilesIn(disk, top);
  const folderOf = ({ path }: NamedFile): string => disk.paths.parent(path);
  const skillFolders = new Set(files.filter(isSkillFile).map(folderOf));
  return files.flatMap((file) => {
    const { path, folders, stem } = file;
    if (isSkillFile(file)) return [{ path, name: folders.join(':') || disk.paths.name(top) }];
    return skillFolders.has(folderOf(file)) ? [] : [{ path, name: [...folders, stem].join(':') }];
  });
}

export async function commandsIn(site: Site, { path, scope, plugin }: DefinitionFolder & Origin): Promise<Examined[]> {
  const files = await commandFilesIn(site.disk, path);
  return Promise.all(files.map((file) => examine(site, { ...file, kind: 'command', scope, plugin })));
}
