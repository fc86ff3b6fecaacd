import type { Inventory } from '../../assistants/claude-code/inventory';
import { groupBy, uniqueBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { Pacer } from '../../base/pacer';
import { byCodeUnit } from '../../base/text';
import type { Project } from '../../workspace/scan';
import { CHECKS } from './catalog';
import type { FixableFinding } from './finding';
import { loadGrades } from './grades';

export interface CheckOptions {
  /** Without it, the checks that need the project's files are left out. */
  readonly project?: Project;
  readonly maxLaunchTokens?: number;
}

export async function runChecks(
  inventory: Inventory,
  pacer: Pacer,
  { project, maxLaunchTokens }: CheckOptions = {},
): Promise<FixableFinding[]> {
  const { launch } = inventory;
  const subject = {
    ...inventory,
    pacer,
    maxLaunchTokens,
    search: project && { paths: launch.disk.paths, project, pacer },
  };
  const found: FixableFinding[] = [];
  for (const check of CHECKS) {
    await pacer.pause();
    for (const it of await check.find(subject))
      found.push({ ...it, code: check.code, severity: it.severity ?? check.grade });
  }
  const { byCode, problems } = await loadGrades(launch);
  const graded = found.flatMap((finding) => {
    const severity = byCode.get(finding.code) ?? finding.severity;
    return severity === 'off' ? [] : [{ ...finding, severity }];
  });
  const distinct = uniqueBy(
    [...problems, ...graded],
    ({ path, start, message }) => `${path} ${start.line} ${start.column} ${message}`,
  );
  return [...groupBy(distinct, ({ path, code }) => `${path} ${code}`).values()]
    .flatMap((group) => group.slice(0, LIMITS.findingsPerCode))
    .sort((a, b) => byCodeUnit(a.path, b.path) || a.start.line - b.start.line || a.start.column - b.start.column);
}
