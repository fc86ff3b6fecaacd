import { groupBy, sum } from '../../base/collections';
import { age, count, printable, printableLines, tokens } from '../../base/display';
import type { SentText } from '../../model/conversation';
import { progressText, type ReadingProgress, type Usage, usePhrase } from '../../model/conversation-use';
import { hookSentence, listingName, missesByRule, missSentence } from '../../model/conversation-words';
import type { ConversationEntry } from '../../service/claude-code/conversations';
import { asJson, type Command, type Invocation } from './command';

const OPTIONS = { json: { type: 'boolean' }, text: { type: 'boolean' } } as const;

const CONVERSATIONS_A_STEP = 50;

/** By id. Empty without `--text`. */
type Texts = ReadonlyMap<string, string>;

async function textsOf({ service, at, options }: Invocation<typeof OPTIONS>, entry: ConversationEntry): Promise<Texts> {
  const texts = new Map<string, string>();
  for (const { id } of options.text ? [...entry.listings, ...entry.injections] : []) {
    texts.set(id, await service.ask('conversations/text', { ...at, conversation: entry.id, part: id }));
  }
  return texts;
}

function toJson(conversation: ConversationEntry, texts: Texts): object {
  const { id, version, loads, listings, injections, notesRead, missed, hookProblems, problem } = conversation;
  const sent = (it: SentText): object => ({ estimatedTokens: it.tokens, text: texts.get(it.id) });
  return {
    id,
    version: version ?? null,
    loaded: loads.map(({ path, when }) => ({ path, when })),
    listed: listings.map((it) => ({ kind: it.kind, names: it.names, ...sent(it) })),
    injected: injections.map((it) => ({ event: it.event, ...sent(it) })),
    notesRead: notesRead.map(({ path }) => ({ path })),
    missed: missed.map(({ path, file, cause }) => ({ path, file, cause })),
    hookProblems,
    problem,
  };
}

const row = (kind: string, ...parts: string[]): string =>
  printable(`  ${[kind.padEnd(6), ...parts].join('  ')}`).trimEnd();

function sentRows(kind: string, name: string, sent: readonly SentText[], texts: Texts): string[] {
  const times = sent.length > 1 ? ` in ${count(sent.length, 'text')}` : '';
  const quoted = sent
    .flatMap(({ id }) => texts.get(id) ?? [])
    .map((text) => printableLines(text).replace(/^/gm, '    | '));
  return [
    row(kind, name, tokens(sum(sent, (it) => it.tokens)) + times),
    ...(quoted.length ? [quoted.join('\n\n')] : []),
  ];
}

function toText(conversation: ConversationEntry, texts: Texts): string {
  const { id, modified, version, remarks, observations, listings, injections, notesRead, missed, hookProblems } =
    conversation;
  const byEvent = [...groupBy(injections, ({ event }) => event)];
  return [
    printable(`${id}  ${age(modified)}, Claude Code ${version ?? 'of unknown version'}`),
    ...remarks.map((remark) => `  ${remark}`),
    ...missesByRule(missed).map(({ cause, shownPath, files }) => row('missed', missSentence(cause, shownPath, files))),
    ...hookProblems.map((it) => row('hook', hookSentence(it))),
    ...observations.map(({ when, shownPath, remark }) => row(when, shownPath, remark)),
    ...listings.flatMap((listing) => sentRows('listed', listingName(listing), [listing], texts)),
    ...byEvent.flatMap(([event, sent]) => sentRows('hook', event, sent, texts)),
    ...notesRead.map(({ shownPath }) => row('note', shownPath)),
  ].join('\n');
}

function usageText({ conversations, uses }: Usage): string {
  const rows = uses.filter(({ possible }) => possible).map((use) => row(use.kind.padEnd(12), use.name, usePhrase(use)));
  return [`Use in ${count(conversations, 'conversation')} of the repository`, ...rows].join('\n');
}

/** On a terminal only. Without `progress`, it clears the line. */
function showProgress(verb?: string, progress?: ReadingProgress): void {
  const { stderr } = process;
  if (!stderr.isTTY) return;
  stderr.cursorTo(0);
  stderr.clearLine(0);
  if (progress) stderr.write(`${verb} ${progressText(progress)}…`);
}

async function countUse({ service, at }: Invocation<typeof OPTIONS>): Promise<Usage> {
  let read: ReadingProgress;
  do {
    read = await service.ask('conversations/readAhead', at);
    showProgress('Counted', read);
  } while (read.done < read.total);
  return service.ask('conversations/usage', at);
}

/** A few at a time, so that only their output is held. */
async function describeAll<Output>(
  invocation: Invocation<typeof OPTIONS>,
  describe: (entry: ConversationEntry, texts: Texts) => Output,
): Promise<Output[]> {
  const { service, at, options } = invocation;
  const ids = await service.ask('conversations/ids', at);
  const outputs: Output[] = [];
  for (let done = 0; done < ids.length; done += CONVERSATIONS_A_STEP) {
    showProgress('Listed', { done, total: ids.length });
    const only = ids.slice(done, done + CONVERSATIONS_A_STEP);
    const { conversations } = await service.ask('conversations/list', { ...at, only, compare: !options.json });
    for (const entry of conversations) outputs.push(describe(entry, await textsOf(invocation, entry)));
  }
  return outputs;
}

async function report(invocation: Invocation<typeof OPTIONS>): Promise<string> {
  const usage = await countUse(invocation);
  if (invocation.options.json) {
    const uses = usage.uses.map(({ path, kind, conversations }) => ({ path, kind, conversations }));
    return asJson({ conversations: await describeAll(invocation, toJson), usage: uses });
  }
  const texts = await describeAll(invocation, toText);
  const none = printable(`No conversation was started in ${invocation.at.launchFolder}.`);
  return [...(texts.length ? texts : [none]), ...(usage.conversations ? [usageText(usage)] : [])].join('\n\n');
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    'observed [--json] [--text]',
    "What the project's conversations really loaded and missed, what hooks added, and how often each file was used.",
    '--text adds the private text of hooks and listings.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run(invocation) {
    return { output: await report(invocation).finally(showProgress) };
  },
};
