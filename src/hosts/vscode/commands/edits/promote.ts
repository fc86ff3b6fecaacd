import type { Params } from '../../../../service/service';
import type { Services } from '../../services';
import { type Choice, pick } from '../prompts';
import type { Target } from '../targets';
import { askRule } from './ask-rule';
import { Form } from './form';
import { mainFileChoice, pickNote } from './pickers';

type MainScope = Extract<Params<'edits/promote'>['target'], string>;

export async function command(services: Services, target: Target): Promise<void> {
  const at = services.session.at();
  const { path: note, stem } = await pickNote(services, target, 'Promote');
  const files = await services.server.ask('edits/mainFiles', at);
  const choices: Choice<MainScope | undefined>[] = [
    ...files.map((file) => mainFileChoice(file, file.scope as MainScope)),
    { value: undefined, icon: 'law', label: 'A new rule…', description: 'shared with the team' },
  ];
  const scope = await pick(`Promote ${stem} to`, choices);
  const form = new Form(services, scope ? 'Promote' : 'Promote to a Rule', note);
  const destination = scope ?? (await askRule(form, at, { origin: { note }, named: stem, allowUnscoped: true }));
  await form.submit('edits/promote', { ...at, note, target: destination });
}
