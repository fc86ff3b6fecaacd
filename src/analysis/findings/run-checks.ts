import type { Inventory } from '../../assistants/claude-code/inventory';
import { groupBy, uniqueBy } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import type { Pacer } from '../../base/pacer';
import { byCodeUnit } from '../../base/text';
import type { Project } from '../../workspace/scan';
import { fileTooLong } from './content/file-too-long';
import { hiddenCharacters } from './content/hidden-characters';
import { launchOverBudget } from './content/launch-over-budget';
import { type Check, type Finding, firstLine } from './finding';
import { loadGrades } from './grades';
import { agentsMdDisplaced } from './loading/agents-md-displaced';
import { fileNeverLoads } from './loading/file-never-loads';
import { importEscapesScope } from './loading/import-escapes-scope';
import { importNotLoaded } from './loading/import-not-loaded';
import { settingIgnored } from './loading/setting-ignored';
import { autoMemory } from './notes/auto-memory';
import { privateContent } from './repository/private-content';
import { negationHasNoEffect } from './rules/negation-has-no-effect';
import { patternMatchesNoFile } from './rules/pattern-matches-no-file';
import { patternNeverMatches } from './rules/pattern-never-matches';
import { patternWiderThanWritten } from './rules/pattern-wider-than-written';
import { ruleAlwaysLoads } from './rules/rule-always-loads';

/** A file past one of our limits must not pass for a clean one. */
const undetermined: Check = ({ instructions, search }) =>
  [
    ...instructions
      .filter(({ cause, document }) => cause?.kind === 'undetermined' || document?.markdownUndetermined)
      .map(({ source }) => source.path),
    ...(search && !search.project.complete ? [search.project.root] : []),
  ].map((path) => ({
    ...firstLine(path),
    code: 'undetermined',
    severity: 'information',
    message: 'What Claude Code does with this could not be determined: it is past a limit of Memory Stack.',
  }));

const CHECKS: readonly Check[] = [
  ruleAlwaysLoads,
  patternNeverMatches,
  patternMatchesNoFile,
  patternWiderThanWritten,
  negationHasNoEffect,
  importNotLoaded,
  importEscapesScope,
  agentsMdDisplaced,
  fileNeverLoads,
  settingIgnored,
  fileTooLong,
  hiddenCharacters,
  privateContent,
  autoMemory,
  undetermined,
];

export interface CheckOptions {
  /** Without it, the checks that need the project's files are left out. */
  readonly project?: Project;
  readonly maxLaunchTokens?: number;
}

export async function runChecks(
  inventory: Inventory,
  pacer: Pacer,
  { project, maxLaunchTokens }: CheckOptions = {},
): Promise<Finding[]> {
  const { launch } = inventory;
  const subject = { ...inventory, pacer, search: project && { paths: launch.disk.paths, project, pacer } };
  let found = launchOverBudget(launch, maxLaunchTokens);
  for (const check of CHECKS) {
    await pacer.pause();
    found = found.concat(await check(subject));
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
