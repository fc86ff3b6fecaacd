import { type Fix, fix, type Occurrence } from '../../../../analysis/findings/finding';
import type { Definition } from '../../../../assistants/claude-code/listings/definition';
import { loadPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { findUnknownPreloads, ignoredToolsKey } from '../../../../assistants/claude-code/listings/subagent-mistakes';
import { findSubagents, type Subagent } from '../../../../assistants/claude-code/listings/subagents';
import { keyOf } from '../../../../formats/verbatim-document';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { atKey, isEditable, ownDefinitions } from './definitions';

function renameFix({ path, document }: Definition, key: string): Fix[] {
  const span = keyOf(document, key)?.span;
  if (!span || keyOf(document, 'tools')) return [];
  const start = document.source.indexOf(key, span.start);
  const edit = { start, end: start + key.length, text: 'tools' };
  return fix('rename-to-tools', 'Change to tools', path, document.source, [edit], { mayChange: [path] });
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
      const mayBeOfPlugin = lacksPlugin || name.includes(':');
      const remark = mayBeOfPlugin ? ' It may belong to a plugin that does not load here.' : '';
      return {
        ...atKey(definition, 'skills'),
        about: name,
        message: `No skill is named ${name}, so this subagent starts without it.${remark}`,
        severity: mayBeOfPlugin ? 'hint' : undefined,
      };
    });
}

export const subagentFieldIgnored: ClaudeCheck = {
  code: 'subagent-field-ignored',
  grade: 'warning',
  summary: 'A subagent does not get what its front matter asks for.',
  help: '`allowedTools` and `allowed-tools` do not restrict a subagent; the key is `tools`. An entry of `skills` that names no skill is silently skipped.',
  fixes: [{ id: 'rename-to-tools', safe: false, summary: 'Renames the key, which takes all other tools away.' }],
  async find(input) {
    const found: Occurrence[] = [];
    for (const subagent of await findSubagents(input.launch)) {
      const { definition } = subagent;
      if (!definition || !isEditable(definition)) continue;
      found.push(...toolsMistake(subagent, definition), ...(await preloadMistakes(input, subagent, definition)));
    }
    return found;
  },
};
