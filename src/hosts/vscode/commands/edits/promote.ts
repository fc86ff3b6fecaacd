import { patternsNamedIn } from '../../../analysis/edits/extract';
import { planPromote } from '../../../analysis/edits/promote';
import { rulesFolderOf } from '../../../analysis/edits/rules';
import { claudeFileOf, type ClaudeScope } from '../../../assistants/claude-code/main-files';
import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { wordingOf } from '../session';
import { askRule } from './ask-rule';
import { CLAUDE_FILES } from './edit-memory';
import { pickNote, type Target } from './pickers';
import { type Choice, pick } from './prompts';

export async function command(services: Services, target: Target): Promise<void> {
  const { session, changes } = services;
  const { launch, store, note } = await pickNote(services, target, 'Promote');
  const choices: Choice<ClaudeScope | 'rule'>[] = [];
  for (const scope of ['project', 'local', 'user'] as const) {
    const { label, who } = CLAUDE_FILES[scope];
    choices.push({
      value: scope,
      label,
      icon: 'book',
      description: `${wordingOf(launch).path(await claudeFileOf(launch, scope))} · ${who}`,
    });
  }
  const scope = await pick<ClaudeScope | 'rule'>(`Promote ${note.stem} to`, [
    ...choices,
    { value: 'rule', icon: 'law', label: 'A new rule…', description: CLAUDE_FILES.project.who },
  ]);
  const destination =
    scope !== 'rule'
      ? scope
      : await askRule(services, launch, {
          title: 'Promote to a Rule',
          base: launch.folder,
          rulesFolder: rulesFolderOf(launch, launch.folder),
          proposals: await patternsNamedIn(launch, launch.folder, note.source ?? ''),
          name: () => note.stem,
          allowUnscoped: true,
        });
  const plan = await planPromote(await session.launch(), store, note, destination);
  await changes.apply(plan);
  const arrival = plan.changes.find(({ path }) => path.endsWith('.md'));
  if (arrival) await run(openAt(session.uriOf(launch, arrival.path), String(arrival.before ?? '').split('\n').length));
}
