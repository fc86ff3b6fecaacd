// The skills, commands, subagents and output styles of a plugin, under their prefixed names.
import { asRecord, flatMapAsync, uniqueBy } from '../../../../base/collections';
import type { MemoryDocument } from '../../../../formats/memory-document';
import { fieldOf, textFieldOf, VERBATIM } from '../../../../formats/verbatim-document';
import type { Site } from '../../../../workspace/site';
import type { ClaudeLaunch } from '../../launch';
import { CLAUDE_MD } from '../../names';
import { SKILL_FILE } from '../built-in';
import type { ListingCause } from '../causes';
import type { Examined, Unlisted } from '../definition';
import { examine, examineEach, firstOfEachFile, underWrittenName, withCause } from '../examine';
import { findNamedFiles, namedFile, type NamedKind } from '../folders';
import { findMisplacedSkills } from '../misplaced';
import { type Origin, readCommands, readSkills } from '../skill-files';
import type { JsonValue } from './json-file';
import { declaredParts, DEFAULT_FOLDERS, pathsOfPart, type PluginPart } from './manifest';
import type { Plugin } from './plugin';
import { enabledPlugins } from './plugins';

const originOf = (plugin: Plugin): Origin => ({ scope: plugin.scope, plugin });

const prefixed = (plugin: Plugin, examined: Examined, name = examined.name): Examined => ({
  ...examined,
  name: `${plugin.name}:${name}`,
});

/** A link to a skill is followed within the plugin's boundary, and a link to anything else not at all. */
async function withLinkChecked({ disk }: Site, plugin: Plugin, found: Examined): Promise<Examined> {
  if (found.cause) return found;
  const { paths } = disk;
  const boundary = (await disk.locate(plugin.boundary)).realPath;
  const withoutLinks = paths.resolve(boundary, paths.relative(plugin.boundary, found.path));
  const isFollowed =
    found.kind === 'skill' ? paths.contains(boundary, found.realPath) : paths.same(withoutLinks, found.realPath);
  return isFollowed ? found : withCause(found, { kind: 'plugin-link' });
}

/** Runs `find` on each file or folder that holds `part`, such as `skills`. Paths outside the plugin do not count. */
async function findInPart(
  site: Site,
  plugin: Plugin,
  part: PluginPart,
  find: (path: string) => Promise<Examined[]>,
): Promise<Examined[]> {
  const { paths } = site.disk;
  const places = [...new Set(pathsOfPart(plugin, part).map((path) => paths.resolve(plugin.folder, path)))];
  const found = await flatMapAsync(places, (path) => (paths.contains(plugin.folder, path) ? find(path) : []));
  const distinct = uniqueBy(found, ({ path }) => path);
  return firstOfEachFile(await Promise.all(distinct.map((it) => withLinkChecked(site, plugin, it))));
}

const asSkillName = (name: string): string => name.replace(/[^\w-]/g, '-');

/** A folder that is itself a skill goes by the name in its front matter. */
async function readSoleSkill(site: Site, plugin: Plugin, folder: string): Promise<Examined[]> {
  const { paths } = site.disk;
  const path = paths.child(folder, SKILL_FILE);
  const skill = await examine(site, { ...originOf(plugin), kind: 'skill', name: paths.name(folder), path });
  return skill.cause?.kind === 'missing' ? [] : [underWrittenName(skill)];
}

/** The skills in its `skills` folder that Claude Code does not find. `found` are those that it does. */
async function findLostSkills(site: Site, plugin: Plugin, found: readonly Examined[]): Promise<Unlisted[]> {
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

export async function readPluginSkills(site: Site, plugin: Plugin): Promise<Examined[]> {
  const skills = await findInPart(site, plugin, 'skills', async (path) => {
    const sole = await readSoleSkill(site, plugin, path);
    return sole.length ? sole : readSkills(site, { ...originOf(plugin), path });
  });
  const mayBeOneSkill = !skills.length && !plugin.isInSkillsFolder;
  const found = mayBeOneSkill ? await readSoleSkill(site, plugin, plugin.folder) : skills;
  const lost = await findLostSkills(site, plugin, found);
  return [...found, ...lost].map((skill) => prefixed(plugin, skill, asSkillName(skill.name)));
}

/** A manifest can map a command's name to its file or to its text, and give its description. */
async function mappedCommand(site: Site, plugin: Plugin, name: string, json: JsonValue): Promise<Examined> {
  const candidate = { ...originOf(plugin), kind: 'command', name } as const;
  const { source: file, content, description } = asRecord(json.value);
  const { paths } = site.disk;
  const path = typeof file === 'string' ? paths.resolve(plugin.folder, file) : json.path;
  if (!paths.contains(plugin.folder, path)) return { ...candidate, path: json.path, cause: { kind: 'missing' } };
  const command: Examined =
    typeof content === 'string'
      ? { ...candidate, path, realPath: `${path} ${name}`, document: await VERBATIM.parse({ source: content }) }
      : await examine(site, { ...candidate, path });
  return typeof description === 'string' ? { ...command, description } : command;
}

async function readPluginCommands(site: Site, plugin: Plugin): Promise<Examined[]> {
  const inFiles = await findInPart(site, plugin, 'commands', async (path) => {
    if (!path.endsWith('.md')) return readCommands(site, { ...originOf(plugin), path });
    const name = namedFile(site.disk, plugin.folder, path).stem;
    return [await examine(site, { ...originOf(plugin), kind: 'command', name, path })];
  });
  const mapped = declaredParts(plugin, 'commands').flatMap((map) =>
    Object.keys(asRecord(map.value)).map((name) => mappedCommand(site, plugin, name, map.at(name))),
  );
  return [...inFiles, ...(await Promise.all(mapped))].map((command) => prefixed(plugin, command));
}

const isDescribed = (document: MemoryDocument): boolean =>
  !!(textFieldOf(document, 'description')?.trim() || fieldOf(document, 'when_to_use'));

/** The commands of all plugins, then their skills. Unlike any other, they are listed only with a description. */
export async function pluginSkills(launch: ClaudeLaunch): Promise<Examined[]> {
  const plugins = await enabledPlugins(launch);
  const commands = await flatMapAsync(plugins, (plugin) => readPluginCommands(launch, plugin));
  const skills = await flatMapAsync(plugins, (plugin) => readPluginSkills(launch, plugin));
  return [...commands, ...skills].map((skill) => {
    if (skill.cause || skill.description || isDescribed(skill.document)) return skill;
    const isInvalid = skill.document.frontMatter?.status === 'invalid';
    return withCause(skill, { kind: isInvalid ? 'invalid-front-matter' : 'no-description' });
  });
}

function namedPart(site: Site, plugin: Plugin, kind: NamedKind): Promise<Examined[]> {
  const { disk } = site;
  return findInPart(site, plugin, kind === 'agent' ? 'agents' : 'outputStyles', async (path) => {
    const isFile = path.endsWith('.md');
    const files = isFile ? [namedFile(disk, disk.paths.parent(path), path)] : await findNamedFiles(disk, path);
    const located = files.map((file) => ({ ...originOf(plugin), kind, name: file.stem, path: file.path }));
    return (await examineEach(site, located)).map(underWrittenName).map((examined, index) => {
      const folders = kind === 'agent' ? (files[index]?.folders ?? []) : [];
      return prefixed(plugin, examined, [...folders, examined.name].join(':'));
    });
  });
}

/** The last file of a name wins, so it comes first. */
export async function pluginDefinitions(launch: ClaudeLaunch, kind: NamedKind): Promise<Examined[]> {
  return (await flatMapAsync(await enabledPlugins(launch), (plugin) => namedPart(launch, plugin, kind))).reverse();
}

/** A plugin's CLAUDE.md and rules, which never load. */
export async function pluginInstructions({ disk }: Site, plugin: Plugin): Promise<Unlisted[]> {
  const { paths } = disk;
  const unlisted = (kind: 'instructions' | 'rule', path: string): Unlisted => ({
    ...originOf(plugin),
    kind,
    name: `${plugin.name}:${paths.relative(plugin.folder, path)}`,
    path,
    cause: { kind: 'plugin-instructions' },
  });
  const mainFile = paths.child(plugin.folder, CLAUDE_MD);
  const rules = await findNamedFiles(disk, paths.child(plugin.folder, 'rules'));
  return [
    ...((await disk.exists(mainFile)) ? [unlisted('instructions', mainFile)] : []),
    ...rules.map(({ path }) => unlisted('rule', path)),
  ];
}
