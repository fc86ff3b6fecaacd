import { count, figure } from '../../base/display';
import type { Hit, SearchResult } from '../../model/search';
import { asJson, asLines, type Command, UsageError } from './command';

const OPTIONS = { json: { type: 'boolean' }, 'all-projects': { type: 'boolean' } } as const;
const MOST_HITS = 10_000;

function toJson({ source, path, line, text, seen, item }: Hit): object {
  return { source, path, line, text, seen, item: item && { collection: item.collection, id: item.id } };
}

const linesOf = ({ name, line, text, seen, item }: Hit): string[] => [
  `${item ? name : `${name}:${line}`}  (${seen})`,
  `  ${text}`,
];

function toText({ hits, hasMore, problems }: SearchResult, phrase: string): string {
  const total = hasMore ? `These are the first ${figure(hits.length)} hits.` : `${count(hits.length, 'hit')}.`;
  const none = problems.length ? `No hit for "${phrase}" in what could be searched.` : `No memory holds "${phrase}".`;
  const gaps = problems.map((problem) => `Not searched: ${problem}`);
  return asLines([...hits.flatMap(linesOf), hits.length ? total : none, ...gaps]);
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    'search PHRASE [--all-projects] [--json]',
    'Where a phrase stands in instructions, notes, skills and add-ons, and when it is seen.',
  ],
  options: OPTIONS,
  mostOperands: Infinity,
  async run({ service, at, options, operands }) {
    const phrase = operands.join(' ').trim();
    if (!phrase) throw new UsageError('Name a phrase to search for.');
    const allProjects = options['all-projects'];
    const result = await service.ask('search/find', { ...at, within: 'all', allProjects, phrase, most: MOST_HITS });
    return { output: options.json ? asJson({ ...result, hits: result.hits.map(toJson) }) : toText(result, phrase) };
  },
};
