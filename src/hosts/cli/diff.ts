import { printable, tokens } from '../../base/display';
import { cutAtLineBreak } from '../../base/text';
import type { DiffAnswer } from '../../model/diff';
import { indented, PLAIN, Review, type Section, type Style } from '../../model/diff-words';
import { asJson, ASSISTANT_IDS, type Command, UsageError } from './command';

const OPTIONS = { assistant: { type: 'string' }, json: { type: 'boolean' }, markdown: { type: 'boolean' } } as const;

/** GitHub takes a comment of up to 65,536 characters. */
const COMMENT_LENGTH = 60_000;

/** Only in a code span is a name sure to be no link, mention, emoji or HTML. */
function codeSpan(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const marks = '`'.repeat(longestRun + 1);
  const padding = longestRun ? ' ' : '';
  return `${marks}${padding}${printable(text)}${padding}${marks}`;
}

const MARKDOWN: Style = {
  verbs: { gained: '**Gains**', lost: '**Loses**', edited: '**Edited**' },
  name: codeSpan,
  quote: codeSpan,
  // Two tildes in a line would strike out what lies between them.
  tokens: (value) => `\\${tokens(value)}`,
};

const sectionsOf = (review: Review): Section[] => [...review.losses(), ...review.changes()];

const paragraphs = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join('\n\n');

function toText(diff: DiffAnswer): string {
  const review = new Review(diff, PLAIN);
  const sections = sectionsOf(review).map(({ title, lines }) => [title, ...lines.map(indented)].join('\n'));
  return paragraphs(...sections, review.gap());
}

function markdownSection({ title, lines }: Section): string {
  const items = lines.map(({ text, isDetail }) => `${isDetail ? '  ' : ''}- ${text}`);
  return paragraphs(`#### ${title}`, items.join('\n'));
}

function toMarkdown(diff: DiffAnswer): string {
  const review = new Review(diff, MARKDOWN);
  const whole = paragraphs(...sectionsOf(review).map(markdownSection));
  const kept = cutAtLineBreak(whole, COMMENT_LENGTH);
  const rest = kept === whole ? undefined : 'The rest does not fit in a comment. Run `memory-stack diff` to see it.';
  return paragraphs(kept, rest, review.gap());
}

function toJson({ launch, folders, instructions, text, otherAssistants, complete, unfetched }: DiffAnswer): string {
  const ifAny = unfetched.length ? { unfetched } : {};
  return asJson({ launch, folders, instructions, text, otherAssistants, complete, ...ifAny });
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    `diff <revision> [--assistant ${ASSISTANT_IDS}] [--json | --markdown]`,
    'What text was lost, moved, edited or added since a git revision, and what loads now.',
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
