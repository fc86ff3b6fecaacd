// The line of a skill or command: `- name (other name): description - when to use it`.
import { isOn } from '../../../base/environment';
import { fieldOf, textFieldOf } from '../../../formats/verbatim-document';
import type { ClaudeConfig } from '../settings/configuration';
import { type Setting, topSetting } from '../settings/layers';
import { BUILT_IN_COMMANDS, MAX_DESCRIPTION_LENGTH, MAX_FIRST_LINE_LENGTH } from './built-in';
import type { ListingCause } from './causes';
import type { Definition, Line, LineReason } from './definition';

/** A skill's whole line, before the listing's budget may remove its description. */
export interface SkillLine extends Line {
  /** What is left of it without its description. */
  readonly head: string;
}

/** What a line adds to a skill's name. */
export interface Naming {
  /** The name in its front matter, where that is shown too. */
  readonly alias?: string;
  /** Where it applies. */
  readonly note?: string;
}

const PRINTABLE_ASCII = /^[ -~]*$/;

function asOneLine(text: string): string {
  const escaped = text.replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  // The character sets take long to build, and most texts need none.
  return PRINTABLE_ASCII.test(escaped) ? escaped : escaped.replace(/[\p{Cc}\p{Cf}\u2028\u2029]+/gu, ' ');
}

function firstLineOf({ kind, document }: Definition): string {
  const line = /[^\n]+/.exec(document.text)?.[0].trim();
  if (!line) return kind === 'command' ? 'Custom command' : 'Skill';
  const title = line.replace(/^#+\s+/, '');
  return title.length > MAX_FIRST_LINE_LENGTH ? `${title.slice(0, MAX_FIRST_LINE_LENGTH - 3)}...` : title;
}

export const ownDescriptionOf = ({ description, document }: Definition): string | undefined =>
  description ?? (textFieldOf(document, 'description')?.trim() || undefined);

function describe(definition: Definition, note: string | undefined, maxLength: number): string {
  const description = ownDescriptionOf(definition) ?? firstLineOf(definition);
  // `when_to_use` need not be a string: a list is joined with commas, and a missing value is empty.
  const whenToUse = [fieldOf(definition.document, 'when_to_use')].join();
  const text = asOneLine(`${description}${note ? ` (${note})` : ''}${whenToUse && ` - ${whenToUse}`}`);
  if (text.length <= maxLength) return text.trimEnd();
  return `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '\uFFFD')}…`;
}

/** A plugin's skills take no overrides. */
export function overrideOf(
  { layers }: ClaudeConfig,
  { name, plainName = name, plugin }: Pick<Definition, 'name' | 'plainName' | 'plugin'>,
): Setting | undefined {
  if (plugin) return undefined;
  return topSetting(layers, 'skillOverrides', name) ?? topSetting(layers, 'skillOverrides', plainName);
}

export const hides = ({ value }: Setting): boolean => value === 'off' || value === 'user-invocable-only';

/** What keeps a skill that Claude Code knows from being listed. */
export function hidingCause(config: ClaudeConfig, skill: Definition): ListingCause | undefined {
  if (isOn(textFieldOf(skill.document, 'disable-model-invocation'))) return { kind: 'on-request' };
  const override = overrideOf(config, skill);
  if (!override || !hides(override)) return undefined;
  return { kind: 'switched-off', by: { name: 'skillOverrides', place: override.place } };
}

function writtenNameOf({ kind, plugin, document }: Definition): string | undefined {
  const name = kind === 'skill' || plugin ? textFieldOf(document, 'name') : undefined;
  if (!name || !(/^[\w.:-]+$/.test(name) || /^[\p{L}\p{N}_.:-]+$/u.test(name))) return undefined;
  return !plugin || name.startsWith(`${plugin.name}:`) ? name : `${plugin.name}:${name}`;
}

/** A front matter's `name` is shown for the first skill that claims it, unless something else goes by it. */
export function aliasesOf(known: readonly Definition[]): Map<Definition, string> {
  const taken = new Set([...BUILT_IN_COMMANDS, ...known.map(({ name }) => name)]);
  const aliases = new Map<Definition, string>();
  for (const skill of known) {
    const name = writtenNameOf(skill);
    if (!name || taken.has(name)) continue;
    taken.add(name);
    aliases.set(skill, name);
  }
  return aliases;
}

export const areaNote = (area: string): string =>
  `from ${area}/.claude/skills — applies when working on files under ${area}/`;

export const replacementNote = (area: string, name: string): string =>
  `scoped to ${area}/ — use this instead of the unscoped "${name}" skill when the files being changed are under ${area}/`;

export function maxDescriptionLength({ layers }: ClaudeConfig): number {
  const chosen = topSetting(layers, 'skillListingMaxDescChars')?.value;
  return typeof chosen === 'number' ? chosen : MAX_DESCRIPTION_LENGTH;
}

export function skillLine(
  config: ClaudeConfig,
  definition: Definition,
  reason: LineReason,
  { alias, note }: Naming,
): SkillLine {
  const override = overrideOf(config, definition);
  const bare = `- ${definition.name}`;
  if (override?.value === 'name-only')
    return { definition, head: bare, text: bare, reason: { kind: 'name-only', place: override.place } };
  const head = alias ? `${bare} (${alias})` : bare;
  const description = describe(definition, note, maxDescriptionLength(config));
  return { definition, head, reason, text: `${head}: ${description}` };
}
