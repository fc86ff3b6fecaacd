import { firstLine, type Occurrence } from '../../../../analysis/findings/finding';
import { isUnlisted, type Unlisted } from '../../../../assistants/claude-code/listings/definition';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { kindNoun } from '../../../../model/stack-words';
import type { Disk } from '../../../../workspace/disk';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';
import { ownDefinitions } from './definitions';

/** Someone with a folder of this kind in both places keeps two set-ups on purpose. */
async function isLikelyMistake(disk: Disk, { cause }: Unlisted): Promise<boolean> {
  if (cause.kind === 'left-behind') return !(await disk.exists(cause.usedFolder));
  return cause.kind === 'folder-not-added';
}

export const skillsOutOfReach: ClaudeCheck = {
  code: 'skill-out-of-reach',
  grade: 'information',
  summary: 'This skill, command or subagent lies in a folder that Claude Code does not look in.',
  help: "`permissions.additionalDirectories` gives access to a folder's files, but not its skills; use `--add-dir` for those. And once `CLAUDE_CONFIG_DIR` names another folder, skills in `~/.claude` no longer count; move or link them.",
  fixes: [],
  async find(input) {
    const names = new PathNames(input.launch);
    const found: Occurrence[] = [];
    for (const item of (await ownDefinitions(input)).filter(isUnlisted)) {
      if (!(await isLikelyMistake(input.launch.disk, item))) continue;
      const { sentence } = explainCause(item, names);
      const message = `This ${kindNoun(item.kind)} is not listed: ${sentence}.`;
      found.push({ ...firstLine(item.path), message, decision: { key: item.cause.kind } });
    }
    return found;
  },
};
