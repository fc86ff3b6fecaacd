import { type Fix, fix } from '../../../../analysis/findings/finding';
import { isUnlisted, type Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import type { Paths } from '../../../../base/paths';
import { lineEndingOf } from '../../../../base/text';
import { garblingOf } from '../../../../formats/garbling';
import { keyOf } from '../../../../formats/verbatim-document';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';
import { atKey, ownDefinitions } from './definitions';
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
  return PLAIN_NAME.test(name) && name !== 'readme' && paths.name(paths.parent(path)) === 'agents';
}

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
  help: 'Its front matter needs a `name` and a `description`. The name cannot contain a colon or start with a hyphen, and `hooks` must be a map.',
  fixes: [{ id: 'add-name', safe: false, summary: 'Names it after its file.' }],
  async find(input) {
    const names = new PathNames(input.launch);
    const unlisted = (await ownDefinitions(input)).filter(isUnlisted).filter(({ kind }) => kind === 'agent');
    return unlisted.flatMap((item) => {
      const key = KEYS[item.cause.kind];
      if (!key || !isMeantAsSubagent(names.paths, item)) return [];
      // `file-never-loads` names that cause.
      if (item.document && !item.document.frontMatter && garblingOf(item.document)) return [];
      const hasFrontMatter = !!item.document?.frontMatter;
      const cause = hasFrontMatter
        ? explainCause(item, names).sentence
        : 'it has no front matter with a name and a description';
      return {
        ...atKey(item, key),
        message: `This subagent is not listed: ${cause}.`,
        severity: hasFrontMatter ? undefined : ('information' as const),
        decision: { key: cause },
        fixes: () => nameFix(item),
      };
    });
  },
};
