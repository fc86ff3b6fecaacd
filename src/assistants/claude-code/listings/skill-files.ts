// The skills and commands in one folder.
import { flatMapAsync } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { textFieldOf } from '../../../formats/verbatim-document';
import type { Disk } from '../../../workspace/disk';
import type { Site } from '../../../workspace/site';
import { SKILL_FILE } from './built-in';
import type { Candidate, Examined, Located } from './definition';
import { byName, examineEach, withCause } from './examine';
import { type DefinitionFolder, findNamedFiles, type NamedFile } from './folders';

export type Origin = Pick<Candidate, 'scope' | 'plugin' | 'area'>;

type SkillFolder = DefinitionFolder & Origin;

/** Claude Code keeps the skills that it downloads here. */
export const isReservedName = (name: string): boolean => name.toLowerCase() === 'synced';

const SYNCED_PREFIX = /^anthropic-skills(:|$)/i;

/** Only a plugin may take the prefix of the skills that are synced from claude.ai, in a file's name or its `name:`. */
function brokenNameRule({ name, plugin, kind, document }: Examined): string | undefined {
  const isSkill = kind === 'skill';
  if (isSkill && !plugin && isReservedName(name)) return '"synced" is reserved';
  if (isSkill && /[<>]/.test(name)) return 'it holds < or >';
  const written = (isSkill && document && textFieldOf(document, 'name')) || '';
  return !plugin && [name, written].some((it) => SYNCED_PREFIX.test(it)) ? '"anthropic-skills" is reserved' : undefined;
}

function withNameChecked(examined: Examined): Examined {
  const rule = brokenNameRule(examined);
  return rule ? withCause(examined, { kind: 'invalid-name', rule }) : examined;
}

/** Empty for a folder that holds no skill. */
async function checkedSkill({ disk }: Site, skill: Examined): Promise<Examined[]> {
  if (skill.cause?.kind !== 'missing') return [withNameChecked(skill)];
  const folder = disk.paths.parent(skill.path);
  const { kind } = await disk.locate(folder);
  return kind === 'dangling-link' || kind === 'link-loop' ? [{ ...skill, path: folder, cause: { kind } }] : [];
}

export async function readSkills(site: Site, { path, ...origin }: SkillFolder): Promise<Examined[]> {
  const { disk } = site;
  const folders = ((await disk.list(path)) ?? []).filter(({ kind }) => kind !== 'file').sort(byName);
  if (folders.length > LIMITS.folders) {
    const name = disk.paths.name(path);
    return [{ ...origin, kind: 'skill', name, path, cause: { kind: 'undetermined', limit: 'folder' } }];
  }
  const fileIn = (name: string): string => disk.paths.child(disk.paths.child(path, name), SKILL_FILE);
  const files = folders.map(({ name }): Located => ({ ...origin, kind: 'skill', name, path: fileIn(name) }));
  return flatMapAsync(await examineEach(site, files), (skill) => checkedSkill(site, skill));
}

const isSkillFile = ({ stem }: NamedFile): boolean => stem.toLowerCase() === 'skill';

/** A folder with a SKILL.md is one command, whatever else lies in it. */
async function findCommandFiles(disk: Disk, top: string): Promise<{ name: string; path: string }[]> {
  const files = await findNamedFiles(disk, top);
  const folderOf = ({ path }: NamedFile): string => disk.paths.parent(path);
  const skillFolders = new Set(files.filter(isSkillFile).map(folderOf));
  return files.flatMap((file) => {
    const { path, folders, stem } = file;
    if (isSkillFile(file)) return [{ path, name: folders.join(':') || disk.paths.name(top) }];
    return skillFolders.has(folderOf(file)) ? [] : [{ path, name: [...folders, stem].join(':') }];
  });
}

export async function readCommands(site: Site, { path, scope, plugin }: SkillFolder): Promise<Examined[]> {
  const files = await findCommandFiles(site.disk, path);
  const located = files.map((file): Located => ({ ...file, kind: 'command', scope, plugin }));
  return (await examineEach(site, located)).map(withNameChecked);
}
