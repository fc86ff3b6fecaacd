// Mistakes in a subagent's front matter.
import { type Fix, fix, type Occurrence } from '../../../../analysis/findings/finding';
import {
  type Definition,
  type Examined,
  isUnlisted,
  type Unlisted,
} from '../../../../assistants/claude-code/listings/definition';
import { loadPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { findUnknownPreloads, ignoredToolsKey } from '../../../../assistants/claude-code/listings/subagent-mistakes';
import { findSubagents, type Subagent } from '../../../../assistants/claude-code/listings/subagents';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { flatMapAsync } from '../../../../base/collections';
import type { Paths } from '../../../../base/paths';
import { lineEndingOf } from '../../../../base/text';
import { garblingOf } from '../../../../formats/garbling';
import { fieldOf, keyOf } from '../../../../formats/verbatim-document';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { atKey, isEditable, ownDefinitions } from './definitions';
import { hasUnseenFrontMatter } from './skill-front-matter-invalid';

/** The key to mark for each cause. */
const KEYS: Partial<Record<Unlisted['cause']['kind'], string>> = {
  'no-name': 'name',
  'invalid-name': 'name',
  'no-description': 'description',
  'invalid-hooks': 'hooks',
};

const PLAIN_NAME = /^[a-z][a-z\d_-]*$/;

/** Pages about the subagents, and their reference files, lie in the same folder. */
function isMeantAsSubagent(paths: Paths, { path, name, document }: Unlisted): boolean {
  if (!document || hasUnseenFrontMatter(document)) return false;
  if (['name', 'tools', 'model'].some((key) => keyOf(document, key))) return true;
  return PLAIN_NAME.test(name) && !/^readme$|template/.test(name) && paths.name(paths.parent(path)) === 'agents';
}

/** A command or a skill has Claude read the file, so it works as a page. */
const isReadByPath = ({ name }: Unlisted, definitions: readonly Examined[]): boolean =>
  definitions.some(({ kind, document }) => kind !== 'agent' && document?.source.includes(`agents/${name}.md`));

function nameFix({ path, name, document }: Unlisted): Fix[] {
  const start = document?.frontMatter?.span.start;
  if (!document || !start || keyOf(document, 'name') || !keyOf(document, 'description')) return [];
  const { source } = document;
  const text = `name: ${PLAIN_NAME.test(name) ? name : JSON.stringify(name)}${lineEndingOf(source)}`;
  return fix('add-name', `Name it ${name}`, path, source, [{ start, end: start, text }], { loads: [{ path }] });
}

export const subagentNotListed: ClaudeCheck = {
  code: 'subagent-not-listed',
  grade: 'warning',
  summary: 'Claude is never told of this subagent.',
  help: 'Its front matter needs a `name` and a `description`. The name cannot contain a colon or start with a hyphen, and `hooks` must be a map. It is a hint if a command or a skill names the file.',
  fixes: [{ id: 'add-name', safe: false, summary: 'Names it after its file.' }],
  async find(input) {
    const { names } = input;
    const definitions = await ownDefinitions(input);
    const unlisted = definitions.filter(isUnlisted).filter(({ kind }) => kind === 'agent');
    return unlisted.flatMap((item) => {
      const key = KEYS[item.cause.kind];
      if (!key || !isMeantAsSubagent(names.paths, item)) return [];
      // `file-never-loads` names that cause.
      if (item.document && !item.document.frontMatter && garblingOf(item.document)) return [];
      const hasFrontMatter = !!item.document?.frontMatter;
      const cause = hasFrontMatter
        ? explainCause(item, names).sentence
        : 'it has no front matter with a name and a description';
      const grade = hasFrontMatter ? undefined : ('information' as const);
      return {
        ...atKey(item, key),
        message: `This subagent is not listed: ${cause}.`,
        severity: isReadByPath(item, definitions) ? 'hint' : grade,
        decision: { key: cause },
        fixes: () => nameFix(item),
      };
    });
  },
};

/** As in `Bash(git diff:*)`. Such a list says what may run without asking, and leaves out tools that are still needed. */
const PERMISSION_RULE = /\w\([^)\n]+\)/;

function renameFix({ path, document }: Definition, key: string): Fix[] {
  const span = keyOf(document, key)?.span;
  if (!span || keyOf(document, 'tools')) return [];
  if (PERMISSION_RULE.test(String(fieldOf(document, key)))) return [];
  const start = document.source.indexOf(key, span.start);
  const edit = { start, end: start + key.length, text: 'tools' };
  return fix('rename-to-tools', 'Allow it only these tools', path, document.source, [edit], { mayChange: [path] });
}

function toolsMistake({ tools }: Subagent, definition: Definition): Occurrence[] {
  const key = ignoredToolsKey(definition);
  if (!key) return [];
  const message = `A subagent's key is tools, so ${key} ${tools ? 'has no effect' : 'does not limit its tools'}.`;
  const severity = tools ? 'hint' : undefined;
  return [{ ...atKey(definition, key), message, severity, fixes: () => renameFix(definition, key) }];
}

async function preloadMistakes(input: ClaudeInput, subagent: Subagent, definition: Definition): Promise<Occurrence[]> {
  const { launch } = input;
  const unknown = await findUnknownPreloads(launch, subagent);
  if (!unknown.length) return [];
  const inOtherFolders = new Set((await ownDefinitions(input)).filter(({ area }) => area).map(({ name }) => name));
  const lacksPlugin = (await loadPlugins(launch)).some(({ cause }) => cause);
  return unknown
    .filter((name) => !inOtherFolders.has(name))
    .map((name) => {
      const hasSlash = name.startsWith('/');
      const mayBeOfPlugin = !hasSlash && (lacksPlugin || name.includes(':'));
      const pluginRemark = mayBeOfPlugin ? ' It may belong to a plugin that does not load here.' : '';
      const remark = hasSlash ? ' Write the name without its slash.' : pluginRemark;
      const message = `No skill is named ${name}, so this subagent starts without it.${remark}`;
      return { ...atKey(definition, 'skills'), about: name, message, severity: mayBeOfPlugin ? 'hint' : undefined };
    });
}

export const subagentFieldIgnored: ClaudeCheck = {
  code: 'subagent-field-ignored',
  grade: 'warning',
  summary: 'A subagent does not get what its front matter asks for.',
  help: '`allowedTools` and `allowed-tools` do not restrict a subagent; the key is `tools`. An entry of `skills` that names no skill is silently skipped.',
  fixes: [
    {
      id: 'rename-to-tools',
      safe: false,
      summary: 'Renames the key, which takes all other tools away. Not offered for rules such as `Bash(ls:*)`.',
    },
  ],
  find: async (input) =>
    flatMapAsync(await findSubagents(input.launch), async (subagent) => {
      const { definition } = subagent;
      if (!definition || !isEditable(definition)) return [];
      return [...toolsMistake(subagent, definition), ...(await preloadMistakes(input, subagent, definition))];
    }),
};
