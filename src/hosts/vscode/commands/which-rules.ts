import { tokens } from '../../../base/display';
import { arrivingAt, type Entry, type Loaded, type Skipped } from '../../../model/stack';
import { GROUP_TITLES, SCOPES, totals, viewerName } from '../../../model/stack-words';
import { arrivalTitle } from '../../../model/words';
import { inform } from '../messages';
import { run } from '../opening';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { type Choice, pick } from './prompts';
import { fileFor, type Target } from './targets';
import { command as visit } from './visit';

function choicesOf(group: string, entries: readonly (Loaded | Skipped)[]): Choice<Entry>[] {
  return entries.map((entry) => {
    const facts = 'when' in entry ? [SCOPES[entry.scope], tokens(entry.tokens)] : [];
    return {
      value: entry,
      group,
      icon: iconOf(entry).icon,
      label: entry.name,
      description: [plain(entry.why.sentence), ...facts].join(' · '),
    };
  });
}

export async function command(services: Services, target: Target): Promise<void> {
  const { server, session } = services;
  const stack = await server.ask('stack/get', session.stackParams(fileFor(session, target)));
  const { file, shownPaths, loaded, listed, words } = stack;
  const choices = [
    ...choicesOf(arrivalTitle('launch', words), arrivingAt(loaded, 'launch')),
    ...choicesOf(arrivalTitle('read', words), arrivingAt([...loaded, ...listed], 'read')),
    ...choicesOf(words.listedTitle, arrivingAt(listed, 'launch')),
    ...choicesOf(GROUP_TITLES.undetermined, stack.undetermined),
    ...choicesOf(GROUP_TITLES.notLoaded, stack.notLoaded),
  ];
  const outside = stack.fileIsOutside ? ' (outside the launch folder)' : '';
  const subject = file ? `${shownPaths[file]}${outside}` : arrivalTitle('launch', words);
  const viewer = viewerName(stack.assistantName, stack.viewpoint);
  if (!choices.length) return void inform(`${viewer} loads no memory${file ? ` for ${subject}` : ' at launch'}.`);
  const { why } = await pick(
    `${subject}: ${totals(loaded, listed)}`,
    choices,
    `${viewer}, launched in ${shownPaths[stack.launchFolder]}`,
  );
  if (why.place) await visit(services, why.place);
  else await run({ title: 'Show', command: 'memoryStack.showContext' });
}
