import { Refusal } from '../../base/refusal';
import { balanceText, type Home } from '../../model/home';
import type { ExcerptChoice } from '../../service/claude-code/edits';
import { APPLY_OPTIONS, APPLY_USAGE, applyOrAsk } from './apply';
import { type Command, type Invocation, oneOf, UsageError } from './command';
import { findSection } from './headings';

const OPTIONS = {
  section: { type: 'string', multiple: true },
  to: { type: 'string' },
  paths: { type: 'string' },
  path: { type: 'string' },
  name: { type: 'string' },
  when: { type: 'string' },
  ...APPLY_OPTIONS,
} as const;

const KINDS = ['rule', 'nested', 'skill', 'docs', 'local'] as const;
const DETAILS = ['paths', 'path', 'name', 'when'] as const;

type Move = Invocation<typeof OPTIONS>;
type Kind = (typeof KINDS)[number];
type Detail = (typeof DETAILS)[number];

const DETAILS_OF: Record<Kind, readonly Detail[]> = {
  rule: ['paths', 'path', 'name'],
  nested: ['path'],
  skill: ['name', 'when'],
  docs: ['path', 'name', 'when'],
  local: [],
};

async function readPatterns({ service, at, options }: Move, part: ExcerptChoice): Promise<readonly string[]> {
  if (options.paths === undefined) return [];
  const { base } = await service.ask('edits/ruleSetting', { ...at, origin: { part } });
  const { patterns, problem } = await service.ask('edits/tryPatterns', { ...at, base, text: options.paths });
  if (problem) throw new Refusal(`--paths: ${problem}`);
  return patterns;
}

/** Several sections go to one file, which is named after the first. */
async function readHome(move: Move, kind: Kind, first: ExcerptChoice): Promise<Home> {
  const { service, options } = move;
  const { path } = options;
  const required = (detail: Detail): string => {
    const value = options[detail];
    if (!value) throw new UsageError(`--to ${kind} needs --${detail}.`);
    return value;
  };
  if (kind === 'local') return { kind };
  if (kind === 'nested') return { kind, path: required('path') };
  if (kind === 'rule' && !path && !options.name) required('paths');
  const name = options.name ?? (await service.ask('edits/suggestName', { text: first.title, fallback: kind }));
  if (kind === 'rule') return { kind, name, path, patterns: await readPatterns(move, first) };
  return kind === 'skill' ? { kind, name, when: required('when') } : { kind, name, path, when: required('when') };
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    `move FILE --section HEADING --to ${KINDS.join('|')} [--paths GLOBS] [--path FILE] [--name NAME] [--when TEXT] [--dry-run] [--yes]`,
    'Moves a section of an instruction file to a better home, and says what each assistant gains and loses.',
    '--section HEADING      Or "Parent > Heading", or :LINE. Repeat it to move several to one home',
    '--paths GLOBS          The files that a rule is for, with commas between the patterns',
    '--path FILE            The nested CLAUDE.md or its folder, the page, or the rule. One that exists is added to',
    '--name NAME            Of the rule, skill or page (default: from the heading)',
    '--when TEXT            When to use the skill or read the page, as in "you release a version"',
    ...APPLY_USAGE,
  ],
  options: OPTIONS,
  mostOperands: 1,
  async run(move) {
    const { service, at, options, operands } = move;
    const [path] = operands;
    const [firstName, ...otherNames] = options.section ?? [];
    if (!path || firstName === undefined) throw new UsageError('move needs a file and --section HEADING.');
    const kind = oneOf('to', KINDS, options.to);
    const stray = DETAILS.find((detail) => options[detail] !== undefined && !DETAILS_OF[kind].includes(detail));
    if (stray) throw new UsageError(`--to ${kind} takes no --${stray}.`);

    const sections = await service.ask('edits/parts', { ...at, path });
    const first = findSection(sections, firstName);
    const parts = new Set([first, ...otherNames.map((name) => findSection(sections, name))]);
    const home = await readHome(move, kind, first);
    const homes = [...parts].map((part) => ({ part, home }));
    const { plan, balances } = await service.ask('edits/reorganise', { ...at, path, homes });
    const forEachAssistant = balances.map((it) => `${it.assistantName}: ${balanceText(it)}.`);
    const report = [plan.outcome, ...(plan.remarks ?? []), ...forEachAssistant];
    return applyOrAsk(service, at, { changes: plan.changes, sideEffects: plan.sideEffects, report }, options);
  },
};
