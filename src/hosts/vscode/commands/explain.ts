// Which Rules Load Here? and Why Doesn't This Load?
import { uniqueBy } from '../../../base/collections';
import { tokens } from '../../../base/display';
import { arrivingAt, type Entry, type Loaded, type Place, receivedIn } from '../../../model/stack';
import { GROUP_TITLES, SCOPES, totals, viewerName } from '../../../model/stack-words';
import { arrivalTitle } from '../../../model/words';
import type { StackParams } from '../../../service/stack';
import type { WhyAnswer } from '../../../service/why';
import { assertTrusted } from '../changes/changes';
import { inform } from '../messages';
import { run } from '../opening';
import type { Services } from '../services';
import { iconOf, plain } from '../views/entry-rows';
import { type Choice, pick } from './prompts';
import { visit } from './show';
import { fileFor, subjectOf, type Target, titleFor } from './targets';

/** A line to open, or the id of a fix. */
type FollowUp = { readonly place: Place | undefined } | { readonly fix: string };

function entryChoice(group: string, entry: Entry, ...facts: string[]): Choice<Entry> {
  const description = [plain(entry.why.sentence), ...facts].join(' · ');
  return { value: entry, group, icon: iconOf(entry).icon, label: entry.name, description };
}

const choicesOf = (group: string, entries: readonly Entry[]): Choice<Entry>[] =>
  entries.map((entry) => entryChoice(group, entry));

const withCosts = (group: string, entries: readonly Loaded[]): Choice<Entry>[] =>
  entries.map((entry) => entryChoice(group, entry, SCOPES[entry.scope], tokens(entry.tokens)));

export async function whichRules(services: Services, target: Target): Promise<void> {
  const { server, session } = services;
  const stack = await server.ask('stack/get', session.stackParams(fileFor(session, target)));
  const { file, shownPaths, loaded, listed, words } = stack;
  const choices = [
    ...withCosts(arrivalTitle('launch', words), arrivingAt(loaded, 'launch')),
    ...withCosts(arrivalTitle('read', words), arrivingAt([...loaded, ...listed], 'read')),
    ...withCosts(words.listedTitle, arrivingAt(listed, 'launch')),
    ...choicesOf(GROUP_TITLES.undetermined, stack.undetermined),
    ...choicesOf(GROUP_TITLES.notLoaded, stack.notLoaded),
  ];
  const outside = stack.fileIsOutside ? ' (outside the launch folder)' : '';
  const subject = file ? `${shownPaths[file]}${outside}` : arrivalTitle('launch', words);
  const viewer = viewerName(stack.assistantName, stack.viewpoint);
  if (!choices.length) return void inform(`${viewer} loads no memory${file ? ` for ${subject}` : ' at launch'}.`);
  const hint = `${viewer}, launched in ${shownPaths[stack.launchFolder]}`;
  const { why } = await pick(`${subject}: ${totals(loaded, listed)}`, choices, hint);
  if (why.place) await visit(services, why.place);
  else await run({ title: 'Show', command: 'memoryStack.showContext' });
}

async function instructionChoices({ server }: Services, params: StackParams): Promise<Choice<Entry>[]> {
  const stack = await server.ask('stack/get', params);
  const { entries: all } = await server.ask('instructions/list', params);
  const inStack = new Set([...receivedIn(stack), ...stack.undetermined].map(({ path }) => path));
  const elsewhere = all.filter(({ path }) => !inStack.has(path));
  const choices = [
    ...choicesOf(GROUP_TITLES.notLoaded, stack.notLoaded),
    ...choicesOf(GROUP_TITLES.undetermined, stack.undetermined),
    ...choicesOf('Other folders', elsewhere),
    ...choicesOf('Loaded', receivedIn(stack)),
  ];
  return uniqueBy(choices, ({ value }) => value.path);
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

export async function whyNot(services: Services, target: Target): Promise<void> {
  const { server, session, changes } = services;
  const stackParams = session.stackParams(fileFor(session, target));
  const title = titleFor("Why Doesn't This Load?", stackParams.file);
  const instruction =
    subjectOf(target)?.path ??
    (await pick(title, instructionChoices(services, stackParams), 'Choose an instruction')).path;
  const params = { ...stackParams, instruction };
  const answer = await server.ask('why/explain', params);
  const followUp = await pick(answer.headline, followUpsOf(answer), 'Open the line that decides, or choose a fix');
  if ('place' in followUp) return visit(services, followUp.place ?? {});
  assertTrusted();
  await server.refresh();
  await changes.apply(await server.ask('why/fix', { ...params, fix: followUp.fix }));
}
