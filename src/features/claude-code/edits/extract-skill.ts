// Moves a procedure out of an instruction file into a skill, of which only one line loads until Claude uses it.
import { shortName } from '../../../analysis/edits/short-name';
import type { Source } from '../../../assistants/claude-code/entries';
import type { WholeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { BUILT_IN_COMMANDS, SKILL_FILE } from '../../../assistants/claude-code/listings/built-in';
import { folderIn } from '../../../assistants/claude-code/listings/folders';
import { isReservedName } from '../../../assistants/claude-code/listings/skill-files';
import { maxDescriptionLength } from '../../../assistants/claude-code/listings/skill-line';
import { skillsAtLaunch } from '../../../assistants/claude-code/listings/skills-at-launch';
import { figure, tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { lineEndingOf, type Span, withLineEnding } from '../../../base/text';
import { parseDocument, tokensOf } from '../../../formats/document';
import { writeFields } from '../../../formats/fields';
import type { MemoryDocument } from '../../../formats/memory-document';
import { estimateTokens } from '../../../formats/tokens';
import type { Draft } from '../../../model/plan';
import { PathNames } from '../../../workspace/path-names';
import { planExtraction } from './extract';
import { nameProblem, slugOf } from './names';
import { readDocument, type Target } from './relocation';

export interface NewSkill {
  readonly name: string;
  /** When Claude should use it. */
  readonly description: string;
}

/** Claude Code puts a skill's arguments in place of these, unless a backslash stands before them. */
const PLACEHOLDER = /(?<!\\)\$(?=\d|ARGUMENTS)/g;

/** In a skill, these run a command. */
const SHELL_INJECTION = /(?:^|\s)!`[^`]|^[ \t]*```!/m;

const MOST_NAMESAKES = 20;

function skillFolder({ disk, configDir }: ClaudeLaunch, { scope, folder }: Source, name: string): string {
  const skills = scope === 'user' ? disk.paths.child(configDir, 'skills') : folderIn(disk, folder, 'skills');
  return disk.paths.child(skills, name);
}

/** Why a skill made from `from` cannot have this name, if it cannot. */
export async function skillNameProblem(launch: ClaudeLaunch, from: Source, name: string): Promise<string | undefined> {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]*$/u.test(name))
    return 'Use letters, digits and hyphens: the name is typed as a /command.';
  if (isReservedName(name) || BUILT_IN_COMMANDS.includes(name)) return `Claude Code itself uses the name ${name}.`;
  const { known, scoped } = await skillsAtLaunch(launch);
  const namesake = [...known, ...scoped].find((skill) => skill.name === name)?.path;
  if (namesake) return `${shortName(launch, namesake)} already has that name.`;
  const isTaken = await launch.disk.exists(skillFolder(launch, from, name));
  return isTaken ? 'A folder with that name already exists.' : nameProblem(`${name}.skill`);
}

/** From a section's title, numbered if that name is taken. Empty if no such name can be had. */
export async function suggestSkillName(launch: ClaudeLaunch, from: Source, title: string): Promise<string> {
  const slug = slugOf(title, 'skill');
  for (let number = 1; number <= MOST_NAMESAKES; number++) {
    const name = number === 1 ? slug : `${slug}-${number}`;
    if (!(await skillNameProblem(launch, from, name))) return name;
  }
  return '';
}

export function descriptionProblem(launch: ClaudeLaunch, description: string): string | undefined {
  const most = maxDescriptionLength(launch);
  if (!description.trim()) return 'Say when Claude should use it.';
  return description.length > most ? `Claude sees only the first ${figure(most)} characters.` : undefined;
}

/** A skill's imports count from the launch folder, not from its file, and take quotes where a path has a space. */
function importInSkill(launch: ClaudeLaunch, { scope, folder }: Source, target: string): string {
  const { paths } = launch.disk;
  const base = paths.contains(launch.folder, folder) ? launch.folder : folder;
  const path =
    scope === 'user' ? paths.withSlashes(new PathNames(launch).absolute(target)) : paths.relative(base, target);
  return /\s/.test(path) ? `@"${path}"` : `@${path}`;
}

function skillText({ name, description }: NewSkill, patterns: readonly string[], body: string): string {
  const frontMatter = writeFields({ name, description, ...(patterns.length > 0 && { paths: patterns }) });
  return withLineEnding(`${frontMatter}\n`, lineEndingOf(body)) + body.replace(PLACEHOLDER, '\\$');
}

function surprisesOf(document: MemoryDocument, { start, end }: Span, body: string): string[] {
  const hasComment = document.removed.some((comment) => comment.start < end && start < comment.end);
  return [
    SHELL_INJECTION.test(body) && 'In a skill, Claude Code runs a command that is written after an exclamation mark.',
    hasComment && 'In a skill, Claude sees the HTML comments too.',
  ].filter((surprise) => surprise !== false);
}

async function crowdingOf(launch: ClaudeLaunch, line: string): Promise<string[]> {
  const { needed, size } = (await skillsAtLaunch(launch)).budget();
  const hasRoom = needed + line.length < size;
  return hasRoom ? [] : ['The skill listing is full, so Claude will see this skill or another by its name alone.'];
}

function textAfter({ changes }: Draft, path: string): string {
  const after = changes.find((change) => change.path === path)?.after;
  return typeof after === 'string' ? after : '';
}

const lineOf = ({ name, description }: NewSkill): string => `- ${name}: ${description}`;

/** `isOnRead`: whether the skill is listed only once a file is read. */
export async function skillTarget(
  launch: ClaudeLaunch,
  from: Source,
  skill: NewSkill,
): Promise<Target & { readonly isOnRead: boolean }> {
  const problem = (await skillNameProblem(launch, from, skill.name)) ?? descriptionProblem(launch, skill.description);
  if (problem) throw new Refusal(problem);
  const document = await readDocument(launch, from);
  const isNested = !launch.disk.paths.contains(from.folder, launch.folder);
  // A scoped rule's skill is listed for the same files. In a nested folder, patterns would not count.
  const patterns = from.viaRules && !isNested ? document.patterns.map(({ text }) => text) : [];
  const isOnRead = isNested || patterns.length > 0;
  const crowding = isOnRead ? [] : await crowdingOf(launch, lineOf(skill));
  return {
    path: launch.disk.paths.child(skillFolder(launch, from, skill.name), SKILL_FILE),
    loads: 'line',
    isOnRead,
    wrap: (body) => skillText(skill, patterns, body),
    importOf: (target) => importInSkill(launch, from, target),
    surprisesOf: (span, body) => [...surprisesOf(document, span, body), ...crowding],
  };
}

export async function planExtractSkill(
  inventory: WholeInventory,
  from: Source,
  selection: Span,
  skill: NewSkill,
): Promise<Draft> {
  const { launch } = inventory;
  const target = await skillTarget(launch, from, skill);
  const draft = await planExtraction(inventory, from, selection, target);
  // The judge reports what the launch saves.
  if (!target.isOnRead) return draft;
  const rest = await parseDocument({ source: textAfter(draft, from.path) });
  const saved = tokensOf(await readDocument(launch, from)) - tokensOf(rest);
  const cost = estimateTokens(lineOf(skill));
  const saving = `${shortName(launch, from.path)} is ${tokens(saved)} lighter, and the skill's line costs ${tokens(cost)}.`;
  return { ...draft, remarks: [saving, ...(draft.remarks ?? [])] };
}
