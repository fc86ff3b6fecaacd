import { uniqueBy } from '../../../base/collections';
import { type Entry, type Place, receivedIn } from '../../../model/stack';
import { GROUP_TITLES } from '../../../model/stack-words';
import type { StackParams } from '../../../service/stack';
import type { WhyAnswer } from '../../../service/why';
import { assertTrusted } from '../changes/changes';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { type Choice, pick } from './prompts';
import { fileFor, subjectOf, type Target, titleFor } from './targets';
import { command as visit } from './visit';

/** A line to open, or the id of a fix. */
type FollowUp = { readonly place: Place | undefined } | { readonly fix: string };

const choicesOf = (group: string, entries: readonly Entry[]): Choice<string>[] =>
  entries.map((entry) => ({
    value: entry.path,
    group,
    icon: iconOf(entry).icon,
    label: entry.name,
    description: plain(entry.why.sentence),
  }));

async function instructionChoices({ server }: Services, params: StackParams): Promise<Choice<string>[]> {
  const stack = await server.ask('stack/get', params);
  const { entries: all } = await server.ask('instructions/list', params);
  const inStack = new Set([...receivedIn(stack), ...stack.undetermined].map(({ path }) => path));
  const choices = [
    ...choicesOf(GROUP_TITLES.notLoaded, stack.notLoaded),
    ...choicesOf(GROUP_TITLES.undetermined, stack.undetermined),
    ...choicesOf(
      'Other folders',
      all.filter(({ path }) => !inStack.has(path)),
    ),
    ...choicesOf('Loaded', receivedIn(stack)),
  ];
  return uniqueBy(choices, ({ value }) => value);
}

function followUpsOf({ why, verdict, nearest, fixes }: WhyAnswer): Choice<FollowUp>[] {
  const icon = verdict === 'loads' ? 'check' : 'circle-slash';
  const places: Choice<FollowUp>[] = [
    { icon, label: why.short, detail: plain(why.sentence), value: { place: why.place } },
  ];
  if (nearest) {
    const { pattern, sentence, place } = nearest;
    places.push({ icon: 'target', label: `nearest: ${pattern}`, detail: plain(sentence), value: { place } });
  }
  const group = 'Make it load';
  return [...places, ...fixes.map(({ id, title }) => ({ group, icon: 'lightbulb', label: title, value: { fix: id } }))];
}

export async function command(services: Services, target: Target): Promise<void> {
  const { server, session, changes } = services;
  const stackParams = session.stackParams(fileFor(session, target));
  const title = titleFor("Why Doesn't This Load?", stackParams.file);
  const instruction =
    subjectOf(target)?.path ?? (await pick(title, instructionChoices(services, stackParams), 'Choose an instruction'));
  const params = { ...stackParams, instruction };
  const answer = await server.ask('why/explain', params);
  const followUp = await pick(answer.headline, followUpsOf(answer), 'Open the line that decides, or choose a fix');
  if ('place' in followUp) return visit(services, followUp.place ?? {});
  assertTrusted();
  await server.refresh();
  await changes.apply(await server.ask('why/fix', { ...params, fix: followUp.fix }));
}
