// The skills that Codex lists: a name and a path each, and no description.
import { sum, uniqueBy } from '../../../base/collections';
import { byCodeUnit } from '../../../base/text';
import { bytesOf } from '../../../model/plan';
import type { Scope } from '../../../model/stack';
import type { CodexConfig } from '../configuration';
import { barrierFor } from '../instruction-files';
import { topSetting } from '../layers';
import { BUILT_IN_SKILLS, SKILL_LIST, SKILL_MD } from '../names';
import { readFile } from '../reading';
import { type Definition, flaw } from './definition';
import { pluginFinder } from './plugin-names';
import { SKILL_FILE, SKILL_POLICY } from './skill-file';
import { builtInFolderOf, findSkills, type FoundSkill, type SkillFolder, skillFolders } from './skill-folders';
import { loadSkillSwitch } from './skill-switches';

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

async function skillReader(
  configuration: CodexConfig,
): Promise<(it: FoundSkill, folder: SkillFolder) => Promise<Skill>> {
  const { disk } = configuration;
  const { paths } = disk;
  const findPlugin = pluginFinder(configuration);
  const turnedOffBy = await loadSkillSwitch(configuration);
  return async ({ path, problem }, folder) => {
    const { realPath } = await disk.locate(path);
    const { value, fault } = await readFile(configuration, path, SKILL_FILE);
    const ownFolder = paths.parent(problem ? path : realPath);
    const ownName = value?.name || paths.name(ownFolder);
    const skill = { kind: 'skill', name: ownName, path, scope: folder.scope, file: value?.file, folder } as const;
    if (!value) return { ...skill, realPath: path, cause: { kind: fault } };
    if (problem) return { ...skill, realPath: path, cause: flaw(problem) };
    const { scope, holder = configuration.folder } = folder;
    const barrier = scope === 'project' ? await barrierFor(configuration, holder, path) : undefined;
    if (barrier ?? value.cause) return { ...skill, realPath, cause: barrier ?? value.cause };
    const plugin = await findPlugin(ownFolder);
    const name = plugin ? `${plugin}:${ownName}` : ownName;
    const by = turnedOffBy(name, realPath);
    const policy = await readFile(configuration, paths.resolve(ownFolder, 'agents', 'openai.yaml'), SKILL_POLICY);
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
function withLines(configuration: CodexConfig, folders: readonly SkillFolder[], skills: readonly Skill[]): Skill[] {
  const { disk, layers } = configuration;
  const hasBuiltIn = topSetting(layers, 'skills', 'bundled', 'enabled')?.value !== false;
  const used = new Set(skills.filter(({ cause }) => !cause).map(({ folder }) => folder.path));
  if (hasBuiltIn) used.add(builtInFolderOf(configuration));
  const numbered = folders.filter(({ path }) => used.has(path));
  const builtInLines = hasBuiltIn ? BUILT_IN_SKILLS.map((name) => lineOf(name, 0, `${name}/${SKILL_MD}`)) : [];
  let room = budgetOf(configuration) - sum(builtInLines, costOf);
  return skills.toSorted(inListOrder).map((skill) => {
    const { name, path, folder, cause } = skill;
    if (cause) return skill;
    const line = lineOf(name, numbered.indexOf(folder), disk.paths.relative(folder.path, path));
    if (costOf(line) > room) return { ...skill, cause: { kind: 'list-full' } };
    room -= costOf(line);
    return { ...skill, line };
  });
}

export async function loadSkills(configuration: CodexConfig): Promise<Definition[]> {
  const folders = skillFolders(configuration);
  const read = await skillReader(configuration);
  const skills: Skill[] = [];
  for (const folder of folders.filter(({ path }) => path !== builtInFolderOf(configuration))) {
    for (const found of await findSkills(configuration.disk, folder.path)) skills.push(await read(found, folder));
  }
  return withLines(
    configuration,
    folders,
    uniqueBy(skills, ({ realPath }) => realPath),
  );
}
