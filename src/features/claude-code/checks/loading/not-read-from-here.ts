import { firstLine, type Occurrence, where } from '../../../../analysis/findings/finding';
import type { Skipped } from '../../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../../assistants/claude-code/launch';
import { causeSentence, isMistake } from '../../../../assistants/claude-code/words/causes';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';

function occurrenceOf(launch: ClaudeLaunch, { source, cause }: Skipped): Occurrence {
  const names = new PathNames(launch);
  const message = `${names.path(source.path)} does not load: ${causeSentence(cause, names)}.`;
  if (cause.kind !== 'access-only') return { ...firstLine(source.path), message };
  const settings = launch.layers.find(({ path }) => path === cause.place.path)?.file ?? { source: '' };
  return { ...where(cause.place.path, settings, cause.place.span), message };
}

export const notReadFromHere: ClaudeCheck = {
  code: 'not-read-from-here',
  grade: 'warning',
  summary: "Another folder's settings or memory do not count for this launch.",
  help: "A launch in a package reads neither the root's `.claude/settings.json` nor its `.claude/agent-memory`. Launch at the root, or repeat the keys that the message names in the package's own settings. A folder in `permissions.additionalDirectories` gives access and no memory: import its CLAUDE.md, or start with `--add-dir` and `CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1`.",
  fixes: [],
  find: ({ launch, instructions }) =>
    instructions.flatMap(({ source, cause }) => {
      const isElsewhere = cause && ['settings-above', 'agent-memory-above', 'access-only'].includes(cause.kind);
      return isElsewhere && isMistake(cause) ? [occurrenceOf(launch, { source, cause })] : [];
    }),
};
