import type { Definition } from '../../../../assistants/claude-code/listings/definition';
import { shortNameOf } from '../../../../assistants/claude-code/listings/plugins/ignored-overrides';
import { ownDescriptionOf } from '../../../../assistants/claude-code/listings/skill-line';
import { skillsAtLaunch } from '../../../../assistants/claude-code/listings/skills-at-launch';
import { groupBy } from '../../../../base/collections';
import type { ClaudeCheck } from '../check';
import { atKey, isEditable } from '../skills/definitions';

/** Two skills may share a name such as `review` by chance. */
const isCopyOf = (a: Definition, b: Definition): boolean =>
  ownDescriptionOf(a) === ownDescriptionOf(b) || (a.document.text !== '' && a.document.text === b.document.text);

export const skillListedTwice: ClaudeCheck = {
  code: 'skill-listed-twice',
  grade: 'information',
  summary: 'A skill is listed twice: by a plugin, and as a copy.',
  help: 'Both lines cost tokens in every conversation, and Claude may use the outdated copy. Remove the copy, or switch off the plugin.',
  fixes: [],
  async find({ launch }) {
    const listed = (await skillsAtLaunch(launch)).lines.map(({ definition }) => definition);
    const ofPlugins = groupBy(
      listed.filter(({ plugin }) => plugin),
      shortNameOf,
    );
    return listed.filter(isEditable).flatMap((copy) => {
      const original = ofPlugins.get(copy.name)?.find((it) => isCopyOf(it, copy));
      if (!original?.plugin || copy.isBuiltIn || (copy.scope === 'project' && original.scope !== 'project')) return [];
      const { id } = original.plugin;
      const message = `Claude is told of this twice: ${id} lists it too, as ${original.name}. Remove this copy, or switch off the plugin.`;
      return { ...atKey(copy, 'description'), about: '', message, decision: { key: id } };
    });
  },
};
