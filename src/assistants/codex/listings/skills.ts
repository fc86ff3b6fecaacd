// The skills that Codex lists: a name and a path each, and no description.
import { isRecord, sum, uniqueBy } from '../../../base/collections';
import { byCodeUnit } from '../../../base/text';
import { bytesOf } from '../../../model/plan';
import type { Scope } from '../../../model/stack';
import type { CodexConfig } from '../configuration';
import { barrierFor } from '../instruction-files';
import { pathIn, type Setting, topSetting } from '../layers';
import { BUILT_IN_SKILLS, SKILL_LIST, SKILL_MD } from '../names';
import { readFile } from '../reading';
import { type Definition, flaw } from './definition';
import { SKILL_FILE, SKILL_POLICY } from './skill-file';
import {
  builtInFolderOf,
  findSkills,
  type FoundSkill,
  pluginFinder,
  type SkillFolder,
  skillFolders,
} from './skill-folders';

interface Skill extends Definition {
  readonly folder: SkillFolder;
  readonly realPath: string;
}

const LIST_ORDER: readonly Scope[] = ['managed', 'project', 'user'];

const inListOrder = (a: Skill, b: Skill): number =>
  LIST_ORDER.indexOf(a.scope) - LIST_ORDER.indexOf(b.scope) || byCodeUnit(a.name, b.name);

const lineOf = (name: string, folderIndex: number, relative: string): string =>
  `- ${name}: (file: r${folderIndex}/${relative})`;

/** Codex counts four bytes as a token. */
const costOf = (line: string): number => Math.ceil(bytesOf(`${line}\n`).length / 4);

/** Gives the setting that keeps a skill out of the list. */
type Switch = (name: string, realPath: string) => Setting | undefined;

/** Only your own `[[skills.config]]` counts. An entry names a path or a name, never both, and the last one decides. */
async function loadSkillSwitch(config: CodexConfig): Promise<Switch> {
  const { disk, layers } = config;
  const list = topSetting(layers, 'skills', 'include_instructions');
  if (list?.value === false) return () => list;
  const ownLayers = layers.filter(({ scope }) => scope === 'user');
  const setting = topSetting(ownLayers, 'skills', 'config');
  if (!setting || !Array.isArray(setting.value)) return () => undefined;
  const rules = await Promise.all(
    setting.value.filter(isRecord).map(async ({ name, path, enabled }) => {
      if (typeof path !== 'string') return { enabled, name: typeof name === 'string' ? name.trim() : undefined };
      if (name !== undefined) return { enabled };
      return { enabled, realPath: (await disk.locate(pathIn(config, setting.layer, path))).realPath };
    }),
  );
  return (name, realPath) => {
    const rule = rules.findLast((it) => it.name === name || (it.realPath && disk.paths.same(it.realPath, realPath)));
    return rule?.enabled === false ? setting : undefined;
  };
}

type SkillReader = (found: FoundSkill, folder: SkillFolder) => Promise<Skill>;

async function skillReader(config: CodexConfig): Promise<SkillReader> {
  const { disk } = config;
  const { paths } = disk;
  const findPlugin = pluginFinder(config);
  const turnedOffBy = await loadSkillSwitch(config);
  return async ({ path, problem }, folder) => {
    const { realPath } = await disk.locate(path);
    const { value, fault } = await readFile(config, path, SKILL_FILE);
    const ownFolder = paths.parent(problem ? path : realPath);
    const ownName = value?.name || paths.name(ownFolder);
    const skill = { kind: 'skill', name: ownName, path, scope: folder.scope, file: value?.file, folder } as const;
    if (!value) return { ...skill, realPath: path, cause: { kind: fault } };
    if (problem) return { ...skill, realPath: path, cause: flaw(problem) };
    const { scope, holder = config.folder } = folder;
    const barrier = scope === 'project' ? await barrierFor(config, holder, path) : undefined;
    if (barrier ?? value.cause) return { ...skill, realPath, cause: barrier ?? value.cause };
    const plugin = await findPlugin(ownFolder);
    const name = plugin ? `${plugin}:${ownName}` : ownName;
    const by = turnedOffBy(name, realPath);
    const policy = await readFile(config, paths.resolve(ownFolder, 'agents', 'openai.yaml'), SKILL_POLICY);
    const cause = by ? ({ kind: 'turned-off', by } as const) : policy.value?.cause;
    return { ...skill, name, realPath, body: value.file.source, cause };
  };
}

function budgetOf({ layers }: CodexConfig): number {
  const given = topSetting(layers, 'skills', 'max_context_tokens')?.value;
  if (given) return Math.min(Number(given), SKILL_LIST.mostTokens);
  return Number(topSetting(layers, 'model_context_window')?.value ?? SKILL_LIST.usualWindow) * SKILL_LIST.share;
}

/** A line names its folder by a number, which counts the folders that have a skill in the list. */
function withLines(config: CodexConfig, folders: readonly SkillFolder[], skills: readonly Skill[]): Skill[] {
  const { disk, layers } = config;
  const hasBuiltIn = topSetting(layers, 'skills', 'bundled', 'enabled')?.value !== false;
  const used = new Set(skills.filter(({ cause }) => !cause).map(({ folder }) => folder.path));
  if (hasBuiltIn) used.add(builtInFolderOf(config));
  const numbered = folders.filter(({ path }) => used.has(path));
  const builtInLines = hasBuiltIn ? BUILT_IN_SKILLS.map((name) => lineOf(name, 0, `${name}/${SKILL_MD}`)) : [];
  let room = budgetOf(config) - sum(builtInLines, costOf);
  return skills.toSorted(inListOrder).map((skill) => {
    const { name, path, folder, cause } = skill;
    if (cause) return skill;
    const line = lineOf(name, numbered.indexOf(folder), disk.paths.relative(folder.path, path));
    if (costOf(line) > room) return { ...skill, cause: { kind: 'list-full' } };
    room -= costOf(line);
    return { ...skill, line };
  });
}

export async function loadSkills(config: CodexConfig): Promise<Definition[]> {
  const folders = skillFolders(config);
  const read = await skillReader(config);
  const skills: Skill[] = [];
  for (const folder of folders.filter(({ path }) => path !== builtInFolderOf(config))) {
    for (const found of await findSkills(config.disk, folder.path)) skills.push(await read(found, folder));
  }
  const distinct = uniqueBy(skills, ({ realPath }) => realPath);
  return withLines(config, folders, distinct);
}
