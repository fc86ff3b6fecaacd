import { groupBy, sum } from '../../base/collections';
import { age, count, figure, printable, printableLines, tokens } from '../../base/display';
import type { SentText } from '../../model/conversation';
import { type Usage, usePhrase } from '../../model/conversation-use';
import { hookSentence, listingName, missesByRule } from '../../model/conversation-words';
import type { ConversationEntry } from '../../service/claude-code/conversations';
import { asJson, type Command, type Invocation } from './command';
import { withProgress } from './progress';

const OPTIONS = { json: { type: 'boolean' }, text: { type: 'boolean' } } as const;

type Observing = Invocation<typeof OPTIONS>;

/** By id. Empty without `--text`. */
type Texts = ReadonlyMap<string, string>;

async function textsOf({ service, at, options }: Observing, entry: ConversationEntry): Promise<Texts> {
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
    missed: missed.map(({ path, file, cause, subagent }) => ({ path, file, cause, subagent })),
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
    ...missesByRule(missed).map(({ sentence }) => row('missed', sentence)),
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

/** One at a time. Even fifty at once would outlast quick garbage collections, and pile up. */
async function* describeEach<Output>(
  invocation: Observing,
  ids: readonly string[],
  describe: (entry: ConversationEntry, texts: Texts) => Output,
): AsyncGenerator<Output> {
  const { service, at, options } = invocation;
  for (const [done, only] of ids.entries()) {
    const params = { ...at, only, compare: !options.json };
    const progress = `Listing ${figure(done + 1)} of ${count(ids.length, 'conversation')}…`;
    const { conversations } = await withProgress(progress, () => service.ask('conversations/list', params));
    for (const entry of conversations) yield describe(entry, await textsOf(invocation, entry));
  }
}

const indented = (value: unknown, indent: string): string => asJson(value).replaceAll('\n', `\n${indent}`);

async function* jsonReport(invocation: Observing, ids: readonly string[]): AsyncGenerator<string> {
  yield '{\n  "conversations": [';
  // Only the next one tells whether it needs a comma.
  let waiting: string | undefined;
  for await (const conversation of describeEach(invocation, ids, toJson)) {
    if (waiting) yield `${waiting},`;
    waiting = `    ${indented(conversation, '    ')}`;
  }
  if (waiting) yield waiting;
  const { uses } = await invocation.service.ask('conversations/usage', invocation.at);
  const usage = uses.map(({ path, kind, conversations }) => ({ path, kind, conversations }));
  yield `  ],\n  "usage": ${indented(usage, '  ')}\n}`;
}

async function* textReport(invocation: Observing, ids: readonly string[]): AsyncGenerator<string> {
  const { service, at } = invocation;
  if (!ids.length) yield printable(`No conversation was started in ${at.launchFolder}.`);
  let gap = '';
  for await (const text of describeEach(invocation, ids, toText)) {
    yield gap + text;
    gap = '\n';
  }
  const usage = await service.ask('conversations/usage', at);
  if (usage.conversations) yield `\n${usageText(usage)}`;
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
    const ids = await invocation.service.ask('conversations/ids', invocation.at);
    return { output: (invocation.options.json ? jsonReport : textReport)(invocation, ids) };
  },
};
