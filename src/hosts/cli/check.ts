import { count, printable } from '../../base/display';
import { Refusal } from '../../base/refusal';
import { isAtLeast, SEVERITIES, type Severity } from '../../model/finding';
import type { Plan } from '../../model/plan';
import type { CheckScope, FixVerdict, Report } from '../../service/check';
import type { Asker } from '../../service/service';
import { applyOnDisk } from '../files';
import { APPLY_OPTIONS, APPLY_USAGE } from './apply';
import { shownPath, toGithub, toJson, toText, verdictText } from './check-output';
import { asJson, ASSISTANT_IDS, type Command, oneOf, type Options, UsageError } from './command';
import { withProgress } from './progress';
import { toSarif } from './sarif';

const OPTIONS = {
  format: { type: 'string' },
  json: { type: 'boolean' },
  sarif: { type: 'boolean' },
  quiet: { type: 'boolean' },
  hints: { type: 'boolean' },
  'fail-on': { type: 'string' },
  fix: { type: 'boolean' },
  apply: { type: 'string' },
  ...APPLY_OPTIONS,
  'write-baseline': { type: 'boolean' },
  since: { type: 'string' },
  personal: { type: 'boolean' },
  assistant: { type: 'string' },
  'max-launch-tokens': { type: 'string' },
} as const;

type CheckOptions = Options<typeof OPTIONS>;

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

type Format = (typeof FORMATS)[number];

function formatOf({ format, json, sarif }: CheckOptions): Format {
  const [chosen = 'text', ...others] = new Set([format, json && 'json', sarif && 'sarif'].flatMap((it) => it || []));
  if (others.length) throw new UsageError('Choose one of --json, --sarif and --format.');
  return oneOf('format', FORMATS, chosen);
}

function scopeOf(options: CheckOptions): Omit<CheckScope, 'launchFolder'> {
  const { since, personal, assistant, 'max-launch-tokens': budget } = options;
  if (budget !== undefined && !/^\d+$/.test(budget)) throw new UsageError('--max-launch-tokens takes a whole number.');
  if (since === '') throw new UsageError('--since takes a revision.');
  if (since && options['write-baseline']) throw new UsageError('Choose one of --since and --write-baseline.');
  return { since, personal, assistant, maxLaunchTokens: budget === undefined ? undefined : Number(budget) };
}

function lowestShown({ quiet, hints }: CheckOptions, format: Format): Severity {
  if (quiet) return 'warning';
  return hints || format === 'json' || format === 'sarif' ? 'hint' : 'information';
}

type Say = (line: string) => void;

const pathsOf = (plan: Plan | undefined): string[] => plan?.changes.map(({ path }) => path) ?? [];

/** A fix that cannot be written is one that is not made, and does not stop the others. */
async function applyFix(verdict: FixVerdict): Promise<FixVerdict> {
  try {
    await applyOnDisk(verdict.plan?.changes ?? []);
    return verdict;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { finding: verdict.finding, whyNot: error.message };
  }
}

/** A fix changes the text that the file's next fix is made from, so they go in rounds. Gives the findings that are left. */
async function applySafeFixes(
  service: Asker,
  scope: CheckScope,
  say: Say,
  tried: readonly string[] = [],
): Promise<Report> {
  const round = await withProgress('Looking for fixes…', () => service.ask('check/safeFixes', { ...scope, tried }));
  for (const verdict of round.refused) say(verdictText(verdict, scope.launchFolder));
  let left = round.groups.flat().length;
  for (const group of round.groups) {
    const judge = (): Promise<FixVerdict[]> => service.ask('check/judgeFixes', { ...scope, group });
    const paths: string[] = [];
    for (const verdict of await withProgress(`Trying fixes, ${left} to go…`, judge)) {
      paths.push(...pathsOf(verdict.plan));
      say(verdictText(await applyFix(verdict), scope.launchFolder));
    }
    await service.ask('check/written', { paths });
    left -= group.length;
  }
  return round.report ?? applySafeFixes(service, scope, say, round.tried);
}

async function writeBaseline(service: Asker, scope: CheckScope, say: Say): Promise<void> {
  const { plan, stored, secrets } = await service.ask('check/baseline', scope);
  await applyOnDisk(plan.changes);
  const paths = pathsOf(plan);
  await service.ask('check/written', { paths });
  say(`Stored ${count(stored, 'finding')} in ${shownPath(paths.join(), scope.launchFolder)}.`);
  if (secrets) say(`Left out ${count(secrets, 'secret')}: remove a real one, and silence a false one in place.`);
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    'check [file]... [--fix] [--write-baseline | --since REVISION] [--fail-on GRADE] [--format FORMAT]',
    "Finds the repository's instructions that silently do not work. Exits 1 on a warning or an error.",
    '--fix                  Applies the safe fixes first',
    '--apply CODE[:FIX]     Only applies a fix, safe or not, to the findings of that code',
    ...APPLY_USAGE,
    '--write-baseline       Accepts the findings of today, so that later runs report only new ones',
    '--since REVISION       Only what has come since the merge base with that revision',
    '--fail-on GRADE        error, warning (default), information, hint or never',
    '--format FORMAT        text (default), json, sarif or github; also --json and --sarif',
    '--quiet | --hints      Only warnings and errors, or hints too',
    '--personal             Your own files and settings count too',
    `--assistant NAME       ${ASSISTANT_IDS} (default: as in .memory-stack.json, else the first)`,
    '--max-launch-tokens N  An error if more loads at launch',
  ],
  options: OPTIONS,
  mostOperands: Infinity,
  async run({ service, at, options, operands }) {
    const format = formatOf(options);
    const failOn = oneOf('fail-on', [...SEVERITIES, 'never' as const], options['fail-on'] ?? 'warning');
    const scope = { ...at, ...scopeOf(options), files: operands };
    if (options.apply !== undefined) {
      if (options.fix || options['write-baseline'] || format !== 'text')
        throw new UsageError('--apply goes without --fix, --write-baseline and --format.');
      return (await import('./check-apply')).applyChosenFix(service, scope, options.apply, options);
    }
    if (options['dry-run'] || options.yes) throw new UsageError('--dry-run and --yes go with --apply.');
    // What was written is said at once, so that a later failure cannot hide it.
    const stream = format === 'text' ? process.stdout : process.stderr;
    const say: Say = (line) => void stream.write(`${printable(line)}\n`);
    const afterFixes = options.fix ? await applySafeFixes(service, scope, say) : undefined;
    if (options['write-baseline']) await writeBaseline(service, scope, say);

    const report = afterFixes && !options['write-baseline'] ? afterFixes : await service.ask('check/report', scope);
    const fails = (severity: Severity): boolean => failOn !== 'never' && isAtLeast(severity, failOn);
    const lowest = lowestShown(options, format);
    const shown = report.findings.filter(({ severity }) => fails(severity) || isAtLeast(severity, lowest));
    const outputs: Record<Format, () => string | Promise<string>> = {
      text: () => (options.quiet && !shown.length ? '' : toText(report, shown)),
      json: () => asJson(toJson(shown)),
      sarif: async () => asJson(toSarif(shown, await service.ask('check/kinds', {}))),
      github: () => toGithub(report, shown),
    };
    return { output: (await outputs[format]()) || undefined, failed: shown.some(({ severity }) => fails(severity)) };
  },
};
