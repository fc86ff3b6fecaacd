import { tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Loaded } from '../../../model/stack';
import type { AssistantName, Difference } from '../../../service/stack';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { showComparison } from './compare';
import { type Choice, pick } from './prompts';
import { fileFor, type Target, titleFor } from './targets';
import { command as visit } from './visit';

type Pair = readonly [AssistantName, AssistantName];

const choiceOf = (difference: Difference, isOfTwo: boolean): Choice<Loaded> => {
  const { assistantName, otherName, entry, extent, otherCause } = difference;
  return {
    value: entry,
    group: isOfTwo ? `Only ${assistantName}` : `${assistantName}, but not ${otherName}`,
    icon: iconOf(entry).icon,
    label: entry.name,
    description: extent === 'whole' ? tokens(entry.tokens) : 'in part',
    detail: otherCause && plain(otherCause),
  };
};

const listOf = (assistants: readonly AssistantName[]): string =>
  new Intl.ListFormat('en').format(assistants.map(({ name }) => name));

const sideBySideChoices = (assistants: readonly AssistantName[]): Choice<Pair>[] =>
  assistants.flatMap((first, index) =>
    assistants.slice(index + 1).map((second) => ({
      value: [first, second],
      icon: 'diff',
      label: assistants.length === 2 ? 'Show both texts side by side' : `Show ${listOf([first, second])} side by side`,
    })),
  );

export async function command(services: Services, target: Target): Promise<void> {
  const { server, session } = services;
  const here = { ...session.stackParams(fileFor(session, target)), viewpoint: undefined };
  const assistants = await server.ask('stack/assistants', here);
  if (assistants.length < 2) throw new Refusal('Only one assistant is in use here.');
  const isOfTwo = assistants.length === 2;
  const differences = await server.ask('stack/differences', { ...here, between: assistants.map(({ id }) => id) });
  const hint = isOfTwo ? 'What only one of them gets' : 'What not all of them get';
  const chosen = await pick<Loaded | Pair>(
    titleFor(listOf(assistants), here.file),
    [...sideBySideChoices(assistants), ...differences.map((it) => choiceOf(it, isOfTwo))],
    differences.length ? hint : `${isOfTwo ? 'Both' : 'All'} get the same instructions`,
  );
  if ('path' in chosen) return visit(services, chosen.isFile ? { path: chosen.path } : (chosen.why.place ?? {}));
  const [first, second] = chosen;
  await showComparison(
    services,
    { ...here, assistant: first.id, title: first.name },
    { ...here, assistant: second.id, title: second.name },
  );
}
