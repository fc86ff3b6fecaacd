// Files that look like skills, commands or subagents, and lie where Claude Code does not look.
import { filterAsync, flatMapAsync } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { textFieldOf } from '../../../formats/verbatim-document';
import type { ListedKind } from '../../../model/stack';
import type { Site } from '../../../workspace/site';
import type { ClaudeLaunch } from '../launch';
import { SKILL_FILE } from './built-in';
import { type Candidate, type Examined, isDefinition, type Unlisted } from './definition';
import { examine } from './examine';
import { type DefinitionFolder, findNamedFiles, folderIn } from './folders';
import { MANIFEST_PATH } from './plugins/manifest';
import { isReservedName, readSkills } from './skill-files';

const SKILL_FILE_LIKE = /^skills?\.md$/i;
const FOLDER_LIKE = /^(skill|command|agent)s?$/i;
const MAX_GROUP_DEPTH = 3;

const misplaced = (candidate: Candidate, rightPath: string): Unlisted => ({
  ...candidate,
  cause: { kind: 'wrong-name', rightPath },
});

/** Skill files in `folder`, or in the folders that it groups. */
async function findStrayFiles(site: Site, folder: string, depth: number): Promise<string[]> {
  const { disk } = site;
  const entries = (await disk.list(folder)) ?? [];
  const file = entries.find(({ name }) => SKILL_FILE_LIKE.test(name));
  if (file) return [disk.paths.child(folder, file.name)];
  if (depth === MAX_GROUP_DEPTH || entries.length > LIMITS.folders) return [];
  const subfolders = entries.filter(({ name, kind }) => kind === 'folder' && !/^(\.|node_modules$)/.test(name));
  return flatMapAsync(subfolders, ({ name }) => findStrayFiles(site, disk.paths.child(folder, name), depth + 1));
}

async function straysInFolder(site: Site, { path: top, scope }: DefinitionFolder, name: string): Promise<Unlisted[]> {
  const { paths } = site.disk;
  const folder = paths.child(top, name);
  if (isReservedName(name) || (await site.disk.exists(paths.resolve(folder, MANIFEST_PATH)))) return [];
  return (await findStrayFiles(site, folder, 1)).map((path) => {
    const name = paths.name(paths.parent(path));
    return misplaced({ kind: 'skill', name, path, scope }, paths.resolve(top, name, SKILL_FILE));
  });
}

/**
 * A Markdown file directly in `skills/` counts as a misplaced skill only with a description. Otherwise it is likely a
 * README.
 */
async function looseFile(site: Site, { path: top, scope }: DefinitionFolder, fileName: string): Promise<Unlisted[]> {
  const { paths } = site.disk;
  const stem = fileName.slice(0, -'.md'.length);
  const file = await examine(site, { kind: 'skill', name: stem, path: paths.child(top, fileName), scope });
  if (file.cause || !textFieldOf(file.document, 'description') || /^readme$/i.test(stem)) return [];
  const ownName = /^[\w-]+$/.exec(textFieldOf(file.document, 'name') ?? '')?.[0];
  const name = SKILL_FILE_LIKE.test(fileName) ? (ownName ?? 'skill') : stem;
  return [misplaced({ ...file, name }, paths.resolve(top, name, SKILL_FILE))];
}

/** `skills` are those that Claude Code does find in `folder`. */
export async function findMisplacedSkills(
  site: Site,
  folder: DefinitionFolder,
  skills: readonly Examined[],
): Promise<Unlisted[]> {
  const { disk } = site;
  const entries = (await disk.list(folder.path)) ?? [];
  if (entries.length > LIMITS.folders) return [];
  const names = new Set(skills.map(({ name }) => name));
  const others = entries.filter(({ name }) => !names.has(name));
  const strays = await flatMapAsync(others, ({ name }) =>
    (name.endsWith('.md') ? looseFile : straysInFolder)(site, folder, name),
  );
  // A link may already bring it to the right place.
  const reached = new Set(skills.filter(isDefinition).map(({ realPath }) => realPath));
  return filterAsync(strays, async ({ path }) => !reached.has((await disk.locate(path)).realPath));
}

async function filesOfMisspeltFolder(site: Site, path: string, kind: ListedKind): Promise<Candidate[]> {
  if (kind === 'skill') return readSkills(site, { path, scope: 'project' });
  const files = await findNamedFiles(site.disk, path);
  return files.map(({ path, stem }) => ({ kind, name: stem, path, scope: 'project' }));
}

/** What lies in a folder such as `.claude/skill` or `.claude/Agents`. */
export async function inMisspeltFolders(launch: ClaudeLaunch): Promise<Unlisted[]> {
  const { disk, folder } = launch;
  const { paths } = disk;
  return flatMapAsync((await disk.list(paths.child(folder, '.claude'))) ?? [], async ({ name }) => {
    const kind = FOLDER_LIKE.exec(name)?.[1]?.toLowerCase() as ListedKind | undefined;
    if (!kind) return [];
    const written = folderIn(disk, folder, name);
    const right = folderIn(disk, folder, `${kind}s`);
    if (paths.same((await disk.locate(written)).realPath, (await disk.locate(right)).realPath)) return [];
    const files = await filesOfMisspeltFolder(launch, written, kind);
    return files.map((file) => misplaced(file, paths.resolve(right, paths.relative(written, file.path))));
  });
}

/** The skills in `.agents/skills` that Claude Code has no namesake of. */
export async function skillsOfOtherAssistants(launch: ClaudeLaunch, known: ReadonlySet<string>): Promise<Unlisted[]> {
  const { disk, folder } = launch;
  const top = disk.paths.resolve(folder, '.agents/skills');
  const names = ((await disk.list(top)) ?? []).map(({ name }) => name).filter((name) => !known.has(name));
  const skills = names.slice(0, LIMITS.folders).map((name): Unlisted => {
    const path = disk.paths.resolve(top, name, SKILL_FILE);
    return { kind: 'skill', name, path, scope: 'project', cause: { kind: 'other-assistant' } };
  });
  return filterAsync(skills, ({ path }) => disk.exists(path));
}
