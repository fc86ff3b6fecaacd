import { nameProblem, slugOf } from '../../../analysis/edits/names';
import { planRemember } from '../../../analysis/edits/notes';
import { loadStore, type NoteType } from '../../../assistants/claude-code/memory/store';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { ask, pick } from './prompts';

export async function command({ session, changes }: Services): Promise<void> {
  const text = await ask('Remember', 'What should Claude remember about this project?');
  const type = await pick<NoteType>('Remember: what kind of note is it?', [
    { value: 'project', icon: 'project', label: 'project', description: 'ongoing work, decisions, constraints' },
    { value: 'feedback', icon: 'comment', label: 'feedback', description: 'how you want Claude to work' },
    { value: 'user', icon: 'person', label: 'user', description: 'your role, knowledge and preferences' },
    { value: 'reference', icon: 'link-external', label: 'reference', description: 'where to find something' },
  ]);
  const name = await ask('Remember', 'A name for the note', slugOf(text, 'note'), nameProblem);
  const launch = await session.launch();
  const {
    disk,
    autoMemory: { folder, enabled, decidedBy },
  } = launch;
  const plan = await planRemember(disk, await loadStore(disk, folder), { name, type, text });
  const offRemark =
    !enabled && decidedBy
      ? [`Claude will not see it while ${wordingOf(launch).switchName(decidedBy)} keeps auto memory off.`]
      : [];
  await changes.apply({ ...plan, remarks: [...(plan.remarks ?? []), ...offRemark] });
}
