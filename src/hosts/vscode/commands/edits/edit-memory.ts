import { SCOPES } from '../../../../model/stack-words';
import type { MemoryFiles, OtherFileChoice, StoreChoice } from '../../../../service/claude-code/edits';
import { openAt, openAtLineEnd, run } from '../../opening';
import type { Services } from '../../services';
import { KIND_ICONS } from '../../views/entry-rows';
import { type Choice, pick } from '../prompts';
import { mainFileChoice } from './pickers';

const otherChoice = ({ path, name, scope, kind }: OtherFileChoice): Choice<string> => ({
  value: path,
  group: 'Rules and other instructions',
  icon: KIND_ICONS[kind],
  label: name,
  description: SCOPES[scope],
});

function storeChoices({ agent, indexPath, hasIndex, notes }: StoreChoice): Choice<string>[] {
  const group = agent ? `Memory of ${agent}` : 'Auto memory';
  const ofIndex = `the index${hasIndex ? '' : ' (new)'}`;
  return [
    { value: indexPath, group, icon: 'sparkle', label: 'MEMORY.md', description: ofIndex },
    ...notes.map((it) => ({ value: it.path, group, icon: 'note', label: it.relative, description: it.description })),
  ];
}

const choicesOf = ({ main, others, stores }: MemoryFiles): Choice<string>[] => [
  ...main.map((file) => mainFileChoice(file, file.path)),
  ...others.map(otherChoice),
  ...stores.flatMap(storeChoices),
];

/** It writes only where a file is missing, so it runs in Restricted Mode too. */
export async function editMemory({ server, session, changes }: Services): Promise<void> {
  const at = session.viewedAt();
  const choices = server.ask('edits/memoryFiles', at).then(choicesOf);
  const path = await pick('Edit Memory', choices, 'Open a memory file, or create it');
  await server.refresh();
  const { plan, place } = await server.ask('edits/prepare', { ...at, path });
  // Creating the one file that was picked needs no report.
  if (plan && !(await changes.apply(plan, { quiet: plan.changes.length === 1 }))) return;
  if (place) await openAtLineEnd(session.uriOf(path), place.line);
  else if (!plan?.reveal) await run(openAt(session.uriOf(path)));
}
