import { ignoredOverrides } from '../../../../assistants/claude-code/listings/plugins/ignored-overrides';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';
import { atPlace } from './at-place';

export const skillOverrideIgnored: ClaudeCheck = {
  code: 'skill-override-ignored',
  grade: 'warning',
  summary: "An entry of `skillOverrides` names a plugin's skill, and has no effect.",
  help: "A plugin's skills are listed whatever `skillOverrides` says. Switch off the whole plugin in `enabledPlugins`, and copy the skills that you want to keep. `check` sees installed plugins only with `--personal`.",
  fixes: [],
  async find({ launch }) {
    const names = new PathNames(launch);
    return (await ignoredOverrides(launch)).flatMap((override) => {
      const { sentence, place } = explainCause(override, names);
      if (!place || override.scope === 'managed') return [];
      const message = `This has no effect: ${sentence}. Only the whole plugin can be switched off.`;
      return { ...atPlace(place, override.name), message, decision: { key: place.path } };
    });
  },
};
