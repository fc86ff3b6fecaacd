// The skills, commands, subagents and output styles of a plugin, under their prefixed names.
import { isRecord, uniqueBy, valueAt } from '../../../../base/collections';
import type { MemoryDocument } from '../../../../formats/memory-document';
import { fieldOf, textFieldOf, VERBATIM } from '../../../../formats/verbatim-document';
import type { Site } from '../../../../workspace/site';
import { CLAUDE_MD } from '../../names';
import { SKILL_FILE } from '../built-in';
import type { ListingCause } from '../causes';
import {
  examine,
  type Examined,
  examineEach,
  firstOfEachFile,
  underWrittenName,
  type Unlisted,
  withCause,
} from '../definition';
import { findNamedFiles, namedFile } from '../folders';
import { type Origin, readCommands, readSkills } from '../skill-files';
import type { JsonValue } from './json-file';
import { findLostSkills } from './lost-skills';
import { declaredParts, pathsOfPart, type PluginPart } from './manifest';
import type { Plugin } from './plugin';

const originOf = (plugin: Plugin): Origin => ({ scope: plugin.scope, plugin });

const prefixed = (plugin: Plugin, examined: Examined, name = examined.name): Examined => ({
  ...examined,
  name: `${plugin.name}:${name}`,
});

/** A link to a skill is followed within the plugin's boundary, and a link to anything else not at all. */
async function linkCause({ disk }: Site, plugin: Plugin, found: Examined): Promise<ListingCause | undefined> {
  if (found.cause) return undefined;
  const { paths } = disk;
  const boundary = (await disk.locate(plugin.boundary)).realPath;
  const withoutLinks = paths.resolve(boundary, paths.relative(plugin.boundary, found.path));
  const isFollowed =
    found.kind === 'skill' ? paths.contains(boundary, found.realPath) : paths.same(withoutLinks, found.realPath);
  return isFollowed ? undefined : { kind: 'plugin-link' };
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
  const found = await Promise.all(places.filter((path) => paths.contains(plugin.folder, path)).map(find));
  const distinct = uniqueBy(found.flat(), ({ path }) => path);
  return firstOfEachFile(
    await Promise.all(distinct.map(async (it) => withCause(it, await linkCause(site, plugin, it)))),
  );
}

const asSkillName = (name: string): string => name.replace(/[^\w-]/g, '-');

/** A folder that is itself a skill goes by the name in its front matter. */
async function readSoleSkill(site: Site, plugin: Plugin, folder: string): Promise<Examined[]> {
  const { paths } = site.disk;
  const path = paths.child(folder, SKILL_FILE);
  const skill = await examine(site, { ...originOf(plugin), kind: 'skill', name: paths.name(folder), path });
  if (skill.cause?.kind === 'missing') return [];
  return [underWrittenName(skill)];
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
  const [file, content, description] = ['source', 'content', 'description'].map((key) => valueAt(json.value, key));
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
    Object.keys(isRecord(map.value) ? map.value : {}).map((name) => mappedCommand(site, plugin, name, map.at(name))),
  );
  return [...inFiles, ...(await Promise.all(mapped))].map((command) => prefixed(plugin, command));
}

const isDescribed = (document: MemoryDocument): boolean =>
  !!(textFieldOf(document, 'description')?.trim() || fieldOf(document, 'when_to_use'));

/** The commands of all plugins, then their skills. Unlike any other, they are listed only with a description. */
export async function pluginSkills(site: Site, plugins: readonly Plugin[]): Promise<Examined[]> {
  const found = [readPluginCommands, readPluginSkills].flatMap((partOf) =>
    plugins.map((plugin) => partOf(site, plugin)),
  );
  return (await Promise.all(found)).flat().map((skill) => {
    if (skill.cause || skill.description || isDescribed(skill.document)) return skill;
    const isInvalid = skill.document.frontMatter?.status === 'invalid';
    return withCause(skill, { kind: isInvalid ? 'invalid-front-matter' : 'no-description' });
  });
}

async function namedPart(site: Site, plugin: Plugin, kind: 'agent' | 'output-style'): Promise<Examined[]> {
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
export async function pluginDefinitions(
  site: Site,
  plugins: readonly Plugin[],
  kind: 'agent' | 'output-style',
): Promise<Examined[]> {
  return (await Promise.all(plugins.map((plugin) => namedPart(site, plugin, kind)))).flat().reverse();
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
