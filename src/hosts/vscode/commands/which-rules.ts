import type { Loaded, Skipped } from '../../../assistants/claude-code/entries';
import { explainingPlace, GROUPS } from '../../../assistants/claude-code/wording';
import { tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import { SCOPES, totals } from '../../../model/stack-words';
import { inform } from '../messages';
import { openAt, run } from '../ranges';
import type { Services } from '../services';
import { iconOf } from '../views/source-rows';
import { fileFor, type Target } from './pickers';
import { type Choice, pick } from './prompts';

export async function command({ session }: Services, target: Target): Promise<void> {
  const answer = await session.answer(fileFor(session, target));
  if (!answer) throw new Refusal('Open a folder or a file first.');
  const { stack, launch, wording } = answer;
  const skipped = (group: 'notLoaded' | 'undetermined'): Choice<Skipped>[] =>
    stack[group].map((value) => ({
      value,
      group: GROUPS[group].title,
      icon: iconOf(value.source, value.cause).icon,
      label: wording.name(value.source),
      description: wording.cause(value),
    }));
  const choices: Choice<Loaded | Skipped>[] = [
    ...stack.loaded.map((value) => ({
      value,
      group: GROUPS[value.when].title,
      icon: iconOf(value.source).icon,
      label: wording.name(value.source),
      description: `${wording.reason(value)} · ${SCOPES[value.source.scope]} · ${tokens(value.tokens)}`,
    })),
    ...skipped('undetermined'),
    ...skipped('notLoaded'),
  ];
  const subject = stack.file
    ? `${wording.path(stack.file)}${stack.fileIsOutside ? ' (outside the launch folder)' : ''}`
    : 'At launch';
  if (!choices.length) return void inform(`${subject}: Claude Code loads no memory.`);
  const entry = await pick(
    `${subject}: ${totals(stack.loaded)}`,
    choices,
    `Launched in ${wording.absolute(stack.launchFolder)}`,
  );
  if ('reason' in entry && entry.reason.kind === 'made-up-index')
    return run({ title: 'Show', command: 'memoryStack.showContext' });
  const { path, line } = explainingPlace(entry);
  await run(openAt(session.uriOf(launch, path), line));
}
