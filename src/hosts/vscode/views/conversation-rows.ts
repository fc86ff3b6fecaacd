import { groupBy, sum } from '../../../base/collections';
import { age, count, tokens } from '../../../base/display';
import type { HookProblem, SentListing, SentText } from '../../../model/conversation';
import { HOOK_WORDS, hookSentence, listingName, MISS_WORDS, missesByRule } from '../../../model/conversation-words';
import type {
  ConversationEntry,
  InjectionEntry,
  NoteReadEntry,
  ObservationEntry,
} from '../../../service/claude-code/conversations';
import { paths } from '../../paths';
import { openAt } from '../opening';
import { openSentText } from '../read-only-documents';
import type { Session } from '../session';
import { KIND_ICONS } from './entry-rows';
import { briefTokens, fitted } from './fit';
import type { Row } from './row-tree';

const STANDINGS: Readonly<Record<ObservationEntry['standing'], { readonly icon: string; readonly brief?: string }>> = {
  current: { icon: 'check' },
  changed: { icon: 'history', brief: 'changed since' },
  gone: { icon: 'trash', brief: 'removed since' },
  stopped: { icon: 'diff-removed', brief: 'stopped since' },
  added: { icon: 'diff-added', brief: 'added since' },
  unexpected: { icon: 'warning', brief: 'not predicted' },
  absent: { icon: 'warning', brief: 'did not load' },
};
const MOST_TEXTS_AN_EVENT = 100;

const disagrees = ({ standing }: ObservationEntry): boolean => standing === 'unexpected' || standing === 'absent';
const clockTime = (time?: number): string => (time ? new Date(time).toLocaleTimeString() : '');
const lines = (...parts: string[]): string => parts.filter(Boolean).join('\n');

function fileRow(session: Session, { path, shownPath, when, time, standing, remark }: ObservationEntry): Row {
  const { icon, brief } = STANDINGS[standing];
  const moment = when === 'launch' ? 'at launch' : 'on read';
  return {
    key: path,
    ...fitted(shownPath, brief ?? moment),
    tooltip: lines(shownPath, time ? `Loaded ${moment}, ${clockTime(time)}` : '', remark),
    icon,
    tone: brief ? 'warning' : undefined,
    command: standing === 'gone' || !paths.isAbsolute(path) ? undefined : openAt(session.uriOf(path)),
  };
}

const noteRow = (session: Session, { path, shownPath, time }: NoteReadEntry): Row => ({
  key: `note ${path}`,
  ...fitted(shownPath, 'note read'),
  tooltip: lines(shownPath, 'Claude opened this note.', clockTime(time)),
  icon: 'note',
  command: openAt(session.uriOf(path)),
});

const missRows = (session: Session, { missed }: ConversationEntry): Row[] =>
  missesByRule(missed).map(({ key, path, shownPath, cause, subagent, sentence }) => ({
    key,
    // The cause is the news, so it stays whole and the folders give way.
    ...fitted(shownPath, '', MISS_WORDS[cause].brief),
    tooltip: sentence,
    icon: subagent ? KIND_ICONS.agent : 'warning',
    tone: 'warning',
    command: openAt(session.uriOf(path)),
  }));

const hookProblemRow = (hook: HookProblem): Row => ({
  key: `${hook.problem} ${hook.event}`,
  ...fitted(hook.event, HOOK_WORDS[hook.problem].brief),
  tooltip: hookSentence(hook),
  icon: 'warning',
  tone: 'warning',
});

/** What opens a text of one conversation. */
type Opener = (sent: SentText, title: string) => Row['command'];

function listingRow(open: Opener, listing: SentListing): Row {
  const name = listingName(listing);
  return {
    key: listing.id,
    ...fitted(name, 'listed', briefTokens(listing.tokens)),
    tooltip: lines(`${name}, ${tokens(listing.tokens)}`, listing.names.join(', '), 'Click to read it as it was sent.'),
    icon: 'list-unordered',
    command: open(listing, name),
  };
}

const injectionRow = (open: Opener, injection: InjectionEntry): Row => ({
  key: injection.id,
  ...fitted(injection.event, 'hook', briefTokens(injection.tokens)),
  tooltip: lines(
    `A ${injection.event} hook added ${tokens(injection.tokens)}.`,
    clockTime(injection.time),
    'Click to read the text.',
  ),
  icon: 'zap',
  command: open(injection, `${injection.event} hook`),
});

/** A hook may add text at every prompt, so several texts of one event fold into one row. */
function eventRow(open: Opener, event: string, injections: readonly InjectionEntry[]): Row {
  const [first, second] = injections;
  if (first && !second) return injectionRow(open, first);
  const total = sum(injections, (it) => it.tokens);
  const newest = injections.slice(-MOST_TEXTS_AN_EVENT);
  const cut = newest.length < injections.length ? `The newest ${newest.length} are shown.` : '';
  return {
    key: event,
    ...fitted(event, count(injections.length, 'text'), briefTokens(total)),
    tooltip: lines(`${event} hooks added ${tokens(total)} in ${count(injections.length, 'text')}.`, cut),
    icon: 'zap',
    children: newest.map((it) => ({
      ...injectionRow(open, it),
      ...fitted(clockTime(it.time) || event, '', briefTokens(it.tokens)),
    })),
  };
}

function verdictOf({ loads, problem, observations, missed, hookProblems }: ConversationEntry): string {
  if (problem) return loads.length ? 'incomplete' : 'undetermined';
  if (missed.length) return `${count(new Set(missed.map(({ path }) => path)).size, 'rule')} missed`;
  if (hookProblems.length) return count(hookProblems.length, 'hook problem');
  if (observations.some(disagrees)) return 'not as predicted';
  return observations.some(({ standing }) => standing !== 'current') ? 'has old text' : count(loads.length, 'file');
}

/** A sentence does not fit a row, so the row has its start. */
const remarkRow = (remark: string): Row => ({ label: remark, tooltip: remark, icon: 'info' });

export function conversationRow(session: Session, conversation: ConversationEntry, isNewest: boolean): Row {
  const { id, version, modified, loads, problem, observations, remarks, listings, injections, notesRead } =
    conversation;
  const open: Opener = (sent, title) => openSentText(session.at(), id, sent.id, title);
  const disagreement = observations.some(disagrees) ? 'It disagrees with the prediction.' : '';
  const troubles = [...missRows(session, conversation), ...conversation.hookProblems.map(hookProblemRow)];
  return {
    key: id,
    label: age(modified),
    description: verdictOf(conversation),
    tooltip: lines(id, version ? `Claude Code ${version}` : '', count(loads.length, 'file'), disagreement, ...remarks),
    icon: 'comment-discussion',
    tone: problem || disagreement || troubles.length ? 'warning' : undefined,
    tags: ['conversation'],
    subject: { conversation: id },
    children: [
      ...remarks.map(remarkRow),
      ...troubles,
      ...observations.map((it) => fileRow(session, it)),
      ...listings.map((it) => listingRow(open, it)),
      ...[...groupBy(injections, ({ event }) => event)].map(([event, sent]) => eventRow(open, event, sent)),
      ...notesRead.map((it) => noteRow(session, it)),
    ],
    expanded: isNewest,
  };
}
