import type { Params } from '../../../../service/service';
import type { ApplyOptions } from '../../changes/changes';
import { confirm } from '../../messages';
import type { Services } from '../../services';
import { type Choice, pick } from '../prompts';
import { subjectOf, type Target } from '../targets';
import { askRule } from './ask-rule';
import { Form } from './form';
import { mainFileChoice, pickNote } from './pickers';

type MainScope = Extract<Params<'edits/promote'>['target'], string>;

const copiesChoice = (projects: readonly string[]): Choice<'copies'> => ({
  value: 'copies',
  icon: 'combine',
  label: `Once for ${projects.length} projects`,
  description: 'to user memory, and forget each copy',
  detail: projects.join(', '),
});

export async function promoteNote(
  services: Services,
  { path: note, stem }: { readonly path: string; readonly stem: string },
  options?: ApplyOptions,
): Promise<void> {
  const at = services.session.at();
  const files = await services.server.ask('edits/mainFiles', at);
  const projects = await services.server.ask('edits/projectsWithNote', { ...at, note });
  const choices: Choice<MainScope | 'copies' | undefined>[] = [
    ...(projects.length > 1 ? [copiesChoice(projects)] : []),
    ...files.map((file) => mainFileChoice(file, file.scope as MainScope)),
    { value: undefined, icon: 'law', label: 'A new rule…', description: 'shared with the team' },
  ];
  const scope = await pick(`Promote ${stem} to`, choices);
  const form = new Form(services, scope ? 'Promote' : 'Promote to a Rule', note);
  if (scope === 'copies') return form.submit('edits/promoteCopies', { ...at, note }, options);
  const destination = scope ?? (await askRule(form, at, { origin: { note }, named: stem, allowUnscoped: true }));
  await form.submit('edits/promote', { ...at, note, target: destination }, options);
}

/** Another project's note has only one place to go. */
async function promoteCopies(services: Services, note: string): Promise<void> {
  const params = { ...services.session.at(), note };
  const projects = await services.server.ask('edits/projectsWithNote', params);
  const paragraphs = ['Every project then gets it. The note is forgotten in:', ...projects];
  if (await confirm('Promote this note to your user memory?', paragraphs, 'Promote'))
    await new Form(services, 'Promote').submit('edits/promoteCopies', params);
}

export async function promote(services: Services, target: Target): Promise<void> {
  const given = subjectOf(target)?.note;
  if (given && target && 'tags' in target && target.tags?.includes('repeatedNote'))
    return promoteCopies(services, given);
  await promoteNote(services, await pickNote(services, target, 'Promote'));
}
