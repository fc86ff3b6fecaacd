import { runChecks } from '../../analysis/findings/run-checks';
import { takeInventory } from '../../assistants/claude-code/inventory';
import { count, printable } from '../../base/display';
import { Pacer } from '../../base/pacer';
import type { Paths } from '../../base/paths';
import type { Finding } from '../../model/finding';
import { instructionFoldersOf, scanProject } from '../../workspace/scan';
import { asJson, type Command, start, UsageError } from './command';
import { toSarif } from './sarif';

const fails = ({ severity }: Finding): boolean => severity === 'error' || severity === 'warning';

function toText(findings: readonly Finding[], paths: Paths, launchFolder: string): string {
  const here = paths.resolve('.');
  const shown = (path: string): string =>
    paths.contains(here, path) || (paths.contains(launchFolder, here) && paths.contains(launchFolder, path))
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

export const command: Command = {
  options: ['cwd', 'json', 'sarif', 'max-launch-tokens'],
  operands: 0,
  async run(options) {
    const budget = options['max-launch-tokens'];
    if (options.json && options.sarif) throw new UsageError('Choose one of --json and --sarif.');
    if (budget !== undefined && !/^\d+$/.test(budget))
      throw new UsageError('--max-launch-tokens takes a whole number.');
    const { launch } = await start(options);
    const { paths } = launch.disk;
    const pacer = new Pacer();
    const project = await scanProject(launch, pacer);
    const inventory = await takeInventory(launch, instructionFoldersOf(project), pacer);
    const findings = await runChecks(inventory, pacer, {
      project,
      maxLaunchTokens: budget === undefined ? undefined : Number(budget),
    });
    const plain = findings.map(({ code, severity, path, start: { line, column }, message }) => ({
      code,
      severity,
      path,
      line: line + 1,
      column: column + 1,
      message,
    }));
    const output = options.sarif
      ? asJson(toSarif(findings, paths, launch.git?.checkout ?? launch.folder))
      : options.json
        ? asJson({ findings: plain })
        : toText(findings, paths, launch.folder);
    return { output, failed: findings.some(fails) };
  },
};
