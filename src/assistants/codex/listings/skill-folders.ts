// Where Codex looks for skills, and which plugin a folder belongs to.
import { getOrMake, isRecord, uniqueBy } from '../../../base/collections';
import { parseJson } from '../../../formats/json';
import type { ScopedPath } from '../../../model/stack';
import type { Disk } from '../../../workspace/disk';
import type { Site } from '../../../workspace/site';
import { TEXT } from '../../../workspace/text-reader';
import type { CodexConfig } from '../configuration';
import { foldersOnTheWay } from '../instruction-files';
import { DOT_AGENTS, PLUGIN_FOLDERS, SKILL_MD, SKILL_WALK, SKILLS } from '../names';
import { readFile } from '../reading';

export interface SkillFolder extends ScopedPath {
  /** For a project's `.agents/skills`, the folder that holds it. */
  readonly holder?: string;
}

export interface FoundSkill {
  readonly path: string;
  /** Why Codex passes over a file that is meant as a skill. */
  readonly problem?: string;
}

export const builtInFolderOf = ({ disk, codexHome }: CodexConfig): string =>
  disk.paths.resolve(codexHome, SKILLS, '.system');

/** In Codex's order. Trust plays no part. */
export function skillFolders(config: CodexConfig): SkillFolder[] {
  const { disk, home, configFolders, environment } = config;
  const { paths } = disk;
  const inAgents = (folder: string): string => paths.resolve(folder, DOT_AGENTS, SKILLS);
  const besideConfiguration = configFolders.toReversed().flatMap(({ path, scope }) => {
    const others = scope === 'user' ? [inAgents(home), builtInFolderOf(config)] : [];
    return [paths.child(path, SKILLS), ...others].map((it) => ({ path: it, scope }));
  });
  const inProject = foldersOnTheWay(config)
    .filter((folder) => !environment.isImpersonal || !paths.same(folder, home))
    .map((folder): SkillFolder => ({ path: inAgents(folder), scope: 'project', holder: folder }));
  return uniqueBy([...besideConfiguration, ...inProject], ({ path }) => paths.key(path));
}

function problemWith(name: string, kind: string): string | undefined {
  if (name !== SKILL_MD) return `the file's name has to be ${SKILL_MD}, in this letter case`;
  return kind === 'link' ? `Codex follows a link to a skill's folder, but none to its ${SKILL_MD}` : undefined;
}

/** Level by level, so that of two links to one folder the outer one counts. Folders with a leading dot stay out. */
export async function findSkills(disk: Disk, top: string): Promise<FoundSkill[]> {
  const found: FoundSkill[] = [];
  const entered = new Set<string>();
  const queue = [{ folder: top, depth: 0, isInSkill: false }];
  // The loop also visits the folders that it adds.
  for (const { folder, depth, isInSkill } of queue) {
    const { kind: folderKind, realPath } = await disk.locate(folder);
    if (folderKind !== 'folder' || entered.has(realPath)) continue;
    if (entered.add(realPath).size > SKILL_WALK.folders) break;
    const listing = (await disk.list(folder)) ?? [];
    // Inside a skill, a `skill.md` is one of its pages.
    const hasSkill = isInSkill || listing.some(({ name }) => name === SKILL_MD);
    for (const { name, kind } of listing) {
      const path = disk.paths.child(folder, name);
      const isMeantAsSkill = name === SKILL_MD || (!hasSkill && name.toLowerCase() === SKILL_MD.toLowerCase());
      if (kind !== 'folder' && isMeantAsSkill) found.push({ path, problem: problemWith(name, kind) });
      else if (kind !== 'file' && !name.startsWith('.') && depth < SKILL_WALK.depth) {
        queue.push({ folder: path, depth: depth + 1, isInSkill: hasSkill });
      }
    }
  }
  return found;
}

async function readPluginName(site: Site, folder: string): Promise<string | undefined> {
  const { paths } = site.disk;
  for (const name of PLUGIN_FOLDERS) {
    if (!(await site.disk.exists(paths.child(folder, name)))) continue;
    const { value: file } = await readFile(site, paths.resolve(folder, name, 'plugin.json'), TEXT);
    if (!file) continue;
    const manifest = parseJson(file.source);
    const written = isRecord(manifest) ? (manifest.name ?? '') : undefined;
    if (typeof written !== 'string') return undefined;
    return written.trim() ? written : paths.name(folder);
  }
  return undefined;
}

/** Names the nearest plugin at or above a folder. Its skills are listed as `plugin:skill`, installed or not. */
export function pluginFinder(site: Site): (folder: string) => Promise<string | undefined> {
  const known = new Map<string, Promise<string | undefined>>();
  const find = (folder: string): Promise<string | undefined> =>
    getOrMake(known, folder, async () => {
      const parent = site.disk.paths.parent(folder);
      return (await readPluginName(site, folder)) ?? (parent === folder ? undefined : find(parent));
    });
  return find;
}
