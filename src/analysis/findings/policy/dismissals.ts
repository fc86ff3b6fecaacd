// The ways to be rid of a finding without mending it.
import { isRecord, valueAt } from '../../../base/collections';
import { applyEdits } from '../../../base/text';
import { DOCUMENT } from '../../../formats/document-reader';
import { JsonPlaces, parseJson } from '../../../formats/json';
import type { FixKind } from '../../../model/finding';
import { textOf } from '../../edits/file-changes';
import { setKey } from '../../edits/json-edits';
import { type Fix, fix, type Graded } from '../finding';
import { assistantsOf, type Run } from '../gather';
import { isPersonal } from '../personal-files';
import { type Baseline, BASELINE_FILE, entryFor, writeBaseline } from './baseline';
import { CONFIGURATION_FILE } from './configuration';
import { invalidConfiguration } from './invalid-configuration';
import { type HiddenComments, silencingEdit } from './silencing';

export const DISMISSALS = [
  {
    id: 'silence-here',
    safe: false,
    summary: 'Adds a comment that Claude does not get.',
  },
  {
    id: 'add-to-baseline',
    safe: false,
    summary: 'Where a file has no place for such a comment, adds the finding to the baseline.',
  },
  { id: 'turn-off', safe: false, summary: `Turns the code off in ${CONFIGURATION_FILE}.` },
] as const satisfies readonly FixKind[];

const [SILENCE_HERE, ADD_TO_BASELINE, TURN_OFF] = DISMISSALS;

export const canBeAccepted = ({ code, isSecret }: Graded): boolean => !isSecret && code !== invalidConfiguration.code;

/** The baseline is shared, so it names no personal file. */
export async function belongsInBaseline({ inventory }: Run, baseline: Baseline, finding: Graded): Promise<boolean> {
  const { launch } = inventory;
  const isBelow = launch.disk.paths.contains(baseline.folder, finding.path);
  return canBeAccepted(finding) && isBelow && !(await isPersonal(launch, finding.path));
}

/** Claude gets all of a note, of a subagent's index and of a skill's body. Codex gets all of any file. JSON has no comments. */
async function hiddenCommentsIn(run: Run, path: string): Promise<HiddenComments | undefined> {
  const { disk } = run.inventory.launch;
  const { paths } = disk;
  const { realPath } = await disk.locate(path);
  const isForOthers = assistantsOf(run).some((id) => id !== 'claude') && /^AGENTS\./.test(paths.name(realPath));
  if (paths.extension(realPath) !== '.md' || isForOthers) return undefined;
  if (run.inventory.instructions.some(({ source }) => paths.same(source.path, path))) return 'everywhere';
  return /\/\.claude\/(skills|commands|agents)\//.test(paths.withSlashes(path)) ? 'front-matter' : undefined;
}

async function silenceHere(run: Run, finding: Graded): Promise<Fix[]> {
  const { path, code } = finding;
  const hidden = await hiddenCommentsIn(run, path);
  const document = hidden && (await run.inventory.launch.disk.read(path, DOCUMENT)).value;
  const edit = hidden && document?.encoding === 'utf-8' && (await silencingEdit(document, finding, hidden));
  return document && edit ? fix(SILENCE_HERE.id, `Silence ${code} here`, path, document.source, [edit]) : [];
}

async function addToBaseline(run: Run, baseline: Baseline, finding: Graded & { fingerprint: string }): Promise<Fix[]> {
  if (baseline.problems.length || !(await belongsInBaseline(run, baseline, finding))) return [];
  const entry = entryFor(run.inventory.launch.disk.paths, baseline, finding);
  const changes = [writeBaseline(baseline, [...baseline.entries, entry])];
  return [{ id: ADD_TO_BASELINE.id, title: `Silence ${finding.code} here, in ${BASELINE_FILE}`, changes }];
}

function withCodeOff(source: string, code: string): string {
  const grades = valueAt(parseJson(source), 'findings');
  if (!isRecord(grades) || !Object.keys(grades).length) return setKey(source, 'findings', { [code]: 'off' });
  const { span } = new JsonPlaces(source).of(['findings']);
  return applyEdits(source, [{ ...span, text: setKey(source.slice(span.start, span.end), code, 'off') }]);
}

async function turnOff({ inventory, configuration: { path } }: Run, { code }: Graded): Promise<Fix[]> {
  const before = await textOf(inventory.launch.disk, path);
  if (before !== undefined && !isRecord(parseJson(before))) return [];
  const changes = [{ path, before, after: withCodeOff(before ?? '', code) }];
  return [{ id: TURN_OFF.id, title: `Turn ${code} off for this project`, changes }];
}

export async function dismissalsOf(
  run: Run,
  baseline: Baseline,
  finding: Graded & { fingerprint: string },
): Promise<Fix[]> {
  if (finding.code === invalidConfiguration.code) return [];
  const comments = await silenceHere(run, finding);
  const forThisOne = comments.length ? comments : await addToBaseline(run, baseline, finding);
  return [...forThisOne, ...(await turnOff(run, finding))];
}
