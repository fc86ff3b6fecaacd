import { count, printable } from '../../base/display';
import { isAtLeast, SEVERITIES, type Severity } from '../../model/finding';
import type { FileChange } from '../../model/plan';
import type { CheckScope } from '../../service/check';
import type { Asker } from '../../service/service';
import { assertWritable, replaceOnDisk } from '../files';
import { placeText, shownPath, toGithub, toJson, toText } from './check-output';
import { asJson, type Command, type Options, UsageError } from './command';
import { toSarif } from './sarif';

const OPTIONS = {
  format: { type: 'string' },
  json: { type: 'boolean' },
  sarif: { type: 'boolean' },
  quiet: { type: 'boolean' },
  hints: { type: 'boolean' },
  'fail-on': { type: 'string' },
  fix: { type: 'boolean' },
  'write-baseline': { type: 'boolean' },
  since: { type: 'string' },
  personal: { type: 'boolean' },
  assistant: { type: 'string' },
  'max-launch-tokens': { type: 'string' },
} as const;

type CheckOptions = Options<typeof OPTIONS>;

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

type Format = (typeof FORMATS)[number];

function oneOf<Choice extends string>(option: string, choices: readonly Choice[], given: string): Choice {
  const choice = choices.find((it) => it === given);
  if (!choice) throw new UsageError(`--${option} takes one of ${choices.join(', ')}.`);
  return choice;
}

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

async function write(service: Asker, changes: readonly FileChange[]): Promise<void> {
  for (const { path } of changes) await assertWritable(path);
  for (const { path, before, after, mode } of changes) await replaceOnDisk(path, before, after, mode);
  await service.ask('check/written', { paths: changes.map(({ path }) => path) });
}

/** A fix changes what the next one has to be made from, so they go in rounds. */
async function applySafeFixes(service: Asker, scope: CheckScope, say: Say): Promise<void> {
  const tried: string[] = [];
  for (let hasWritten = true; hasWritten;) {
    const attempts = await service.ask('check/safeFixes', { ...scope, tried });
    for (const { key, finding, plan, whyNot } of attempts) {
      tried.push(key);
      if (plan) await write(service, plan.changes);
      const place = placeText(finding, scope.launchFolder);
      say(
        plan ? `${place}: fixed: ${plan.title}. [${finding.code}]` : `${place}: not fixed: ${whyNot} [${finding.code}]`,
      );
    }
    hasWritten = attempts.some(({ plan }) => plan);
  }
}

async function writeBaseline(service: Asker, scope: CheckScope, say: Say): Promise<void> {
  const { change, stored, secrets } = await service.ask('check/baseline', scope);
  await write(service, [change]);
  say(`Stored ${count(stored, 'finding')} in ${shownPath(change.path, scope.launchFolder)}.`);
  if (secrets) say(`Left out ${count(secrets, 'secret')}: remove a real one, and silence a false one in place.`);
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    'check [file]... [--fix] [--write-baseline | --since REVISION] [--fail-on GRADE] [--format FORMAT]',
    "Finds the repository's instructions that silently do not work. Exits 1 on a warning or an error.",
    '--fix                  Applies the safe fixes first',
    '--write-baseline       Accepts the findings of today, so that later runs report only new ones',
    '--since REVISION       Only what has come since the merge base with that revision',
    '--fail-on GRADE        error, warning (default), information, hint or never',
    '--format FORMAT        text (default), json, sarif or github; also --json and --sarif',
    '--quiet | --hints      Only warnings and errors, or hints too',
    '--personal             Your own files and settings count too',
    '--assistant NAME       claude or codex (default: as in .memory-stack.json, else claude)',
    '--max-launch-tokens N  An error if more loads at launch',
  ],
  options: OPTIONS,
  mostOperands: Infinity,
  async run({ service, at, options, operands }) {
    const format = formatOf(options);
    const failOn = oneOf('fail-on', [...SEVERITIES, 'never' as const], options['fail-on'] ?? 'warning');
    const scope = { ...at, ...scopeOf(options), files: operands };
    // What was written is said at once, so that a later failure cannot hide it.
    const stream = format === 'text' ? process.stdout : process.stderr;
    const say: Say = (line) => void stream.write(`${printable(line)}\n`);
    if (options.fix) await applySafeFixes(service, scope, say);
    if (options['write-baseline']) await writeBaseline(service, scope, say);

    const report = await service.ask('check/report', scope);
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
