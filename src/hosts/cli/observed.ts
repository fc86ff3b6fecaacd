import { groupBy, sum } from '../../base/collections';
import { age, count, printable, printableLines, tokens } from '../../base/display';
import type { SentText } from '../../model/conversation';
import { listingName } from '../../model/conversation-words';
import type { ConversationEntry } from '../../service/claude-code/conversations';
import { asJson, type Command, type Invocation } from './command';

const OPTIONS = { json: { type: 'boolean' }, text: { type: 'boolean' } } as const;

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
  const { id, version, loads, listings, injections, notesRead, problem } = conversation;
  const sent = (it: SentText): object => ({ estimatedTokens: it.tokens, text: texts.get(it.id) });
  return {
    id,
    version: version ?? null,
    loaded: loads.map(({ path, when }) => ({ path, when })),
    listed: listings.map((it) => ({ kind: it.kind, names: it.names, ...sent(it) })),
    injected: injections.map((it) => ({ event: it.event, ...sent(it) })),
    notesRead: notesRead.map(({ path }) => ({ path })),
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
  const { id, modified, version, remarks, observations, listings, injections, notesRead } = conversation;
  const byEvent = [...groupBy(injections, ({ event }) => event)];
  return [
    printable(`${id}  ${age(modified)}, Claude Code ${version ?? 'of unknown version'}`),
    ...remarks.map((remark) => `  ${remark}`),
    ...observations.map(({ when, shownPath, remark }) => row(when, shownPath, remark)),
    ...listings.flatMap((listing) => sentRows('listed', listingName(listing), [listing], texts)),
    ...byEvent.flatMap(([event, sent]) => sentRows('hook', event, sent, texts)),
    ...notesRead.map(({ shownPath }) => row('note', shownPath)),
  ].join('\n');
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    'observed [--json] [--text]',
    "What the project's conversations really loaded, what hooks added and which notes were read.",
    '--text adds the private text of hooks and listings.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run(invocation) {
    const { service, at, options } = invocation;
    const { conversations } = await service.ask('conversations/list', { ...at, compare: !options.json });
    const entries = await Promise.all(conversations.map(async (it) => [it, await textsOf(invocation, it)] as const));
    if (options.json) return { output: asJson({ conversations: entries.map((entry) => toJson(...entry)) }) };
    const output = entries.map((entry) => toText(...entry)).join('\n\n');
    return { output: output || printable(`No conversation was started in ${at.launchFolder}.`) };
  },
};
