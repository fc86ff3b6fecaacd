// The ways to be rid of a finding without mending it.
import { isRecord, valueAt } from '../../../base/collections';
import { applyEdits } from '../../../base/text';
import { DOCUMENT } from '../../../formats/document-reader';
import { JsonPlaces, parseJson } from '../../../formats/json';
import type { FixKind } from '../../../model/finding';
import { isInstructionOf } from '../../../workspace/assistant-files';
import { textOf } from '../../edits/file-changes';
import { setKey } from '../../edits/json-edits';
import { type Fix, fix, type Graded } from '../finding';
import { checksToRun } from '../gather';
import { isPersonal } from '../personal-files';
import type { Run } from '../run';
import { type Baseline, BASELINE_FILE, entryFor, type Ranked, writeBaseline } from './baseline';
import { invalidConfiguration } from './own-files';
import { POLICY_FILE } from './policy';
import { type HiddenComments, silencingEdit } from './silencing';

export const DISMISSALS: readonly FixKind[] = [
  { id: 'silence-here', safe: false, summary: 'Adds a comment that the assistant does not get.' },
  {
    id: 'add-to-baseline',
    safe: false,
    summary: 'Adds the finding to the baseline, if the file cannot hold such a comment.',
  },
  { id: 'turn-off', safe: false, summary: `Turns the code off in ${POLICY_FILE}.` },
];

export const canBeAccepted = ({ code, isSecret }: Graded): boolean => !isSecret && code !== invalidConfiguration.code;

/** The baseline is shared, so it names no personal file. */
export async function belongsInBaseline({ site }: Run, baseline: Baseline, finding: Graded): Promise<boolean> {
  const isBelow = site.disk.paths.contains(baseline.folder, finding.path);
  return canBeAccepted(finding) && isBelow && !(await isPersonal(site, finding.path));
}

/** A comment may stand only where no assistant that the project is checked for would get it. JSON has no comments. */
async function findHiddenComments(run: Run, path: string): Promise<HiddenComments | undefined> {
  const { paths } = run.site.disk;
  const { realPath } = await run.site.disk.locate(path);
  if (paths.extension(realPath) !== '.md') return undefined;
  const answers: (HiddenComments | undefined)[] = [];
  for (const feature of run.features.filter((it) => checksToRun(run, it).length)) {
    const { assistant, hiddenComments } = feature;
    const hidden = hiddenComments?.(await run.inventoryFor(assistant), path);
    if (hidden || isInstructionOf(assistant.layout, paths.withSlashes(realPath))) answers.push(hidden);
  }
  if (answers.includes(undefined)) return undefined;
  return answers.includes('front-matter') ? 'front-matter' : answers[0];
}

async function silenceHere(run: Run, finding: Graded, all: readonly Graded[]): Promise<Fix[]> {
  const { path, code } = finding;
  const hidden = await findHiddenComments(run, path);
  const document = hidden && (await run.site.disk.read(path, DOCUMENT)).value;
  const edit = hidden && document?.encoding === 'utf-8' && (await silencingEdit(document, finding, hidden, all));
  return document && edit ? fix('silence-here', `Silence ${code} here`, path, document.source, [edit]) : [];
}

async function addToBaseline(run: Run, baseline: Baseline, finding: Ranked, twins: readonly Ranked[]): Promise<Fix[]> {
  if (baseline.problems.length || !(await belongsInBaseline(run, baseline, finding))) return [];
  const entries = twins.map((twin) => entryFor(run.site.disk.paths, baseline, twin));
  const changes = [writeBaseline(baseline, [...baseline.entries, ...entries])];
  return [{ id: 'add-to-baseline', title: `Silence ${finding.code} here, in ${BASELINE_FILE}`, changes }];
}

function withCodeOff(source: string, code: string): string {
  const grades = valueAt(parseJson(source), 'findings');
  if (!isRecord(grades) || !Object.keys(grades).length) return setKey(source, 'findings', { [code]: 'off' });
  const { span } = new JsonPlaces(source).of(['findings']);
  return applyEdits(source, [{ ...span, text: setKey(source.slice(span.start, span.end), code, 'off') }]);
}

async function turnOff({ site, policy: { path } }: Run, { code }: Graded): Promise<Fix[]> {
  const before = await textOf(site.disk, path);
  if (before !== undefined && !isRecord(parseJson(before))) return [];
  const changes = [{ path, before, after: withCodeOff(before ?? '', code) }];
  return [{ id: 'turn-off', title: `Turn ${code} off for this project`, changes }];
}

/** `twins` are the findings that say the same for each assistant, `finding` among them. */
export async function planDismissals(
  run: Run,
  baseline: Baseline,
  finding: Ranked,
  twins: readonly Ranked[],
  all: readonly Graded[],
): Promise<Fix[]> {
  if (finding.code === invalidConfiguration.code) return [];
  const comments = await silenceHere(run, finding, all);
  const forThisOne = comments.length ? comments : await addToBaseline(run, baseline, finding, twins);
  return [...forThisOne, ...(await turnOff(run, finding))];
}
