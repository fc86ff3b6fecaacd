import { count, printable } from '../../base/display';
import { Paths } from '../../base/paths';
import { platformOf } from '../../base/platform';
import type { Finding } from '../../model/finding';
import type { Report } from '../../service/findings';
import { asJson, type Command, UsageError } from './command';
import { toSarif } from './sarif';

const OPTIONS = {
  json: { type: 'boolean' },
  sarif: { type: 'boolean' },
  'max-launch-tokens': { type: 'string' },
} as const;

const paths = new Paths(platformOf(process.platform));

const fails = ({ severity }: Finding): boolean => severity === 'error' || severity === 'warning';

function toText({ findings, folder }: Report): string {
  const here = paths.resolve('.');
  const shown = (path: string): string =>
    paths.contains(here, path) || (paths.contains(folder, here) && paths.contains(folder, path))
      ? paths.relative(here, path)
      : path;
  const lines = findings.map(({ path, start: { line, column }, severity, message, code }) =>
    printable(`${shown(path)}:${line + 1}:${column + 1}: ${severity}: ${message} [${code}]`),
  );
  return [
    ...lines,
    findings.length
      ? `${count(findings.length, 'finding')}, ${findings.filter(fails).length} at warning or above.`
      : 'No findings.',
  ].join('\n');
}

const toJson = ({ findings }: Report): object => ({
  findings: findings.map(({ code, severity, path, start: { line, column }, message }) => ({
    code,
    severity,
    path,
    line: line + 1,
    column: column + 1,
    message,
  })),
});

export const command: Command<typeof OPTIONS> = {
  usage: [
    'check [--json | --sarif] [--max-launch-tokens N]',
    'Finds instructions that silently do not work. Exits 1 on a warning or an error.',
  ],
  options: OPTIONS,
  mostOperands: 0,
  async run({ service, at, options }) {
    const budget = options['max-launch-tokens'];
    if (options.json && options.sarif) throw new UsageError('Choose one of --json and --sarif.');
    if (budget !== undefined && !/^\d+$/.test(budget))
      throw new UsageError('--max-launch-tokens takes a whole number.');
    const report = await service.ask('findings/check', {
      ...at,
      maxLaunchTokens: budget === undefined ? undefined : Number(budget),
    });
    const failed = report.findings.some(fails);
    if (options.sarif) return { output: asJson(toSarif(report.findings, paths, report.root)), failed };
    return { output: options.json ? asJson(toJson(report)) : toText(report), failed };
  },
};
