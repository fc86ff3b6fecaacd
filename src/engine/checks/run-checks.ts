import { groupBy, uniqueBy } from '../model/collections';
import { LIMITS } from '../model/limits';
import type { Pacer } from '../model/pacer';
import { byCodeUnit } from '../model/text';
import type { Inventory } from '../project/inventory';
import type { Project } from '../project/scan';
import { agentsMdDisplaced } from './agents-md-displaced';
import { autoMemory } from './auto-memory';
import { fileNeverLoads } from './file-never-loads';
import { fileTooLong } from './file-too-long';
import { type Check, type Finding, firstLine } from './finding';
import { loadGrades } from './grades';
import { hiddenCharacters } from './hidden-characters';
import { importEscapesScope } from './import-escapes-scope';
import { importNotLoaded } from './import-not-loaded';
import { launchOverBudget } from './launch-over-budget';
import { negationHasNoEffect } from './negation-has-no-effect';
import { patternMatchesNoFile } from './pattern-matches-no-file';
import { patternNeverMatches } from './pattern-never-matches';
import { patternWiderThanWritten } from './pattern-wider-than-written';
import { privateContent } from './private-content';
import { ruleAlwaysLoads } from './rule-always-loads';
import { settingIgnored } from './setting-ignored';

/** A file past one of our limits must not pass for a clean one. */
const undetermined: Check = ({ instructions, search }) => [
  ...instructions.filter(({ cause, document }) => cause?.kind === 'undetermined' || document?.markdownUndetermined).map(({ source }) => source.path),
  ...(search && !search.project.complete ? [search.project.root] : []),
].map((path) => ({ ...firstLine(path), code: 'undetermined', severity: 'information', message: 'What Claude Code does with this could not be determined: it is past a limit of Memory Stack.' }));

const CHECKS: readonly Check[] = [
  ruleAlwaysLoads, patternNeverMatches, patternMatchesNoFile, patternWiderThanWritten, negationHasNoEffect, importNotLoaded, importEscapesScope,
  agentsMdDisplaced, fileNeverLoads, settingIgnored, fileTooLong, hiddenCharacters, privateContent, autoMemory, undetermined,
];

export interface CheckOptions {
  /** Without it, the checks that need the project's files are left out. */
  readonly project?: Project;
  readonly maxLaunchTokens?: number;
}

export async function runChecks(inventory: Inventory, pacer: Pacer, { project, maxLaunchTokens }: CheckOptions = {}): Promise<Finding[]> {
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
  const distinct = uniqueBy([...problems, ...graded], ({ path, start, message }) => `${path} ${start.line} ${start.column} ${message}`);
  return [...groupBy(distinct, ({ path, code }) => `${path} ${code}`).values()]
    .flatMap((group) => group.slice(0, LIMITS.findingsPerCode))
    .sort((a, b) => byCodeUnit(a.path, b.path) || a.start.line - b.start.line || a.start.column - b.start.column);
}
