import { unlistedCopies } from '../../../../assistants/claude-code/listings/listings';
import { enabledPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';
import { atPlace } from './at-place';

export const pluginCopyNotLive: ClaudeCheck = {
  code: 'plugin-copy-not-live',
  grade: 'information',
  summary: 'Claude Code runs an older copy of a plugin, or that of another checkout.',
  help: 'Updating a marketplace does not update installed plugins. If several installs fit a repository, the first wins, even over one made for this worktree. A marketplace that was added as a folder is always read from that folder. `check` reports this only with `--personal`.',
  fixes: [],
  async find({ launch }) {
    const names = new PathNames(launch);
    const plugins = (await enabledPlugins(launch)).filter(({ scope }) => scope !== 'managed');
    return plugins.flatMap((plugin) =>
      unlistedCopies(plugin).map((copy) => {
        const { id, place } = plugin;
        const { sentence } = explainCause(copy, names);
        const message =
          copy.cause.kind === 'older-copy-live'
            ? `${id} is out of date: ${sentence}. Run \`claude plugin update\` for it.`
            : `This checkout's copy of ${id}, in ${names.path(copy.path)}, is not used: ${sentence}.`;
        return { ...atPlace(place, `${id} ${copy.cause.kind}`), message };
      }),
    );
  },
};
