import { capitalized, count, figure, printable, tokens } from '../../base/display';
import { cutAtLineBreak } from '../../base/text';
import type { Change, DiffAnswer } from '../../service/diff';
import { asJson, ASSISTANT_IDS, type Command, UsageError } from './command';

const OPTIONS = {
  assistant: { type: 'string' },
  json: { type: 'boolean' },
  markdown: { type: 'boolean' },
} as const;

/** GitHub takes a comment of up to 65,536 characters. */
const COMMENT_LENGTH = 60_000;

interface Style {
  readonly verbs: Readonly<Record<Change['change'], string>>;
  name(text: string): string;
  tokens(value: number): string;
  heading(text: string): string[];
}

const PLAIN: Style = {
  verbs: { gained: '  + gains', lost: '  - loses', edited: '  ~ edited' },
  name: printable,
  tokens,
  heading: (text) => [text],
};

/** Only in a code span is a name sure to be no link, mention, emoji or HTML. */
function codeSpan(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const marks = '`'.repeat(longestRun + 1);
  const padding = longestRun ? ' ' : '';
  return `${marks}${padding}${printable(text)}${padding}${marks}`;
}

const MARKDOWN: Style = {
  verbs: { gained: '- **Gains**', lost: '- **Loses**', edited: '- **Edited**' },
  name: codeSpan,
  // Two tildes in a line would strike out what lies between them.
  tokens: (value) => `\\${tokens(value)}`,
  heading: (text) => [`#### ${text}`, ''],
};

const signOf = (value: number): string => (value < 0 ? '-' : '+');

const signed = (value: number): string => `${signOf(value)}${figure(Math.abs(value))}`;

function gaps({ complete, unfetched, shownPaths }: DiffAnswer, style: Style): string[] {
  if (complete) return [];
  const [example] = unfetched;
  if (!example)
    return ['', 'Some of this could not be determined: a file is unreadable or past a limit of Memory Stack.'];
  return [
    '',
    `Not counted: ${count(unfetched.length, 'unchanged file')} outside the sparse checkout, such as ` +
      `${style.name(shownPaths[example] ?? example)}, which this partial clone has not fetched.`,
  ];
}

function linesOf(diff: DiffAnswer, style: Style): string[] {
  const { launch, folders, shownPaths, words } = diff;
  const line = ({ change, path, tokens: difference }: Change, suffix = ''): string =>
    `${style.verbs[change]} ${style.name(shownPaths[path] ?? path)} (${signOf(difference)}${count(Math.abs(difference), 'token')}${suffix})`;
  const { tokensBefore: before, tokensAfter: after } = launch;
  return [
    ...style.heading(
      `At launch: ${style.tokens(before)} before, ${style.tokens(after)} now (${signed(after - before)})`,
    ),
    ...launch.changes.map((change) => line(change)),
    ...folders.flatMap(({ folder, changes }) => [
      '',
      ...style.heading(`${capitalized(words.gerund)} a file in ${style.name(folder)}`),
      ...changes.map((change) => line(change, `, for ${count(change.files, 'file')}`)),
    ]),
    ...(folders.length ? [] : ['', 'No folder gains or loses an instruction.']),
  ];
}

const toText = (diff: DiffAnswer): string => [...linesOf(diff, PLAIN), ...gaps(diff, PLAIN)].join('\n');

function toMarkdown(diff: DiffAnswer): string {
  const whole = linesOf(diff, MARKDOWN).join('\n').replaceAll('\n\n\n', '\n\n');
  const kept = cutAtLineBreak(whole, COMMENT_LENGTH);
  const rest = kept === whole ? [] : ['', 'The rest does not fit in a comment. Run `memory-stack diff` to see it.'];
  return [kept, ...rest, ...gaps(diff, MARKDOWN)].join('\n');
}

function toJson({ launch, folders, complete, unfetched }: DiffAnswer): string {
  return asJson({ launch, folders, complete, unfetched: unfetched.length ? unfetched : undefined });
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    `diff <revision> [--assistant ${ASSISTANT_IDS}] [--json | --markdown]`,
    'Which folders gain or lose which instructions since a git revision.',
    'main... compares with the merge base. --markdown is for a review comment.',
  ],
  options: OPTIONS,
  mostOperands: 1,
  async run({ service, at, options: { assistant, json, markdown }, operands: [revision] }) {
    if (!revision) throw new UsageError('Name a git revision, such as main, main... or HEAD~1.');
    if (json && markdown) throw new UsageError('Choose one of --json and --markdown.');
    const diff = await service.ask('diff/since', { ...at, assistant, revision });
    if (json) return { output: toJson(diff) };
    return { output: markdown ? toMarkdown(diff) : toText(diff) };
  },
};
