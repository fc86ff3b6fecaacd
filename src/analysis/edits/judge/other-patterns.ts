// What a change of patterns does to the other assistants that read the same rule.
import type { Assistant } from '../../../assistants/assistant';
import { memoize } from '../../../base/cache';
import { getOrMake } from '../../../base/collections';
import { Pacer } from '../../../base/pacer';
import type { FileChange, Intent } from '../../../model/plan';
import { isInstructionOf } from '../../../workspace/assistant-files';
import { KnownMatches } from '../../../workspace/patterns/line-classes';
import type { Project } from '../../../workspace/scan';
import type { Site } from '../../../workspace/site';
import { withoutMemoryFiles } from '../../covered-files';
import { identityOf, measureReach, type Reach, type Shift, shiftsBetween } from './reach';
import type { Trial } from './trial';
import { shiftText } from './words';

export interface OtherPatternEffects {
  /** Where the other assistant follows the one that the change is for. */
  readonly remarks: string[];
  readonly sideEffects: string[];
}

/** By assistant. Drafts that are judged in one trial share its planned engine. */
const shiftsIn = memoize<Trial['planned'], Map<string, Promise<Shift[]>>>(() => new Map());

async function measureShifts(other: Assistant, { own }: Trial, project: Project): Promise<Shift[]> {
  const [pacer, matches] = [new Pacer(), new KnownMatches()];
  async function measure(site: Site): Promise<Reach> {
    const launch = await other.launch(site, []);
    const folders = launch.patterns ? withoutMemoryFiles(site, project.folders) : [];
    return measureReach(other, launch, folders, pacer, matches);
  }
  return shiftsBetween(await measure(own.before.launch), await measure(own.after.launch));
}

function agreesWith(own: Reach, other: Shift): boolean {
  const { identity, after, gainedBy, lostBy } = other;
  const gets = (file: string): boolean => !!own.onRead.get(file)?.has(identity);
  if (after.atLaunch !== own.atLaunch.has(identity)) return false;
  const isEveryFileNew = other.before.atLaunch && !after.atLaunch;
  if (isEveryFileNew) return after.files === [...own.onRead.keys()].filter(gets).length;
  return gainedBy.every(gets) && !lostBy.some(gets);
}

export async function findOtherPatternEffects(
  trial: Trial,
  changes: readonly FileChange[],
  intent: Intent,
): Promise<OtherPatternEffects> {
  const { assistant, roster, own, project, planned } = trial;
  const { disk } = own.after.launch;
  const effects: OtherPatternEffects = { remarks: [], sideEffects: [] };
  // A rename is judged for each assistant in turn.
  if (!project || intent.follows) return effects;
  const written = await Promise.all(changes.map(({ path }) => identityOf(disk, path)));
  for (const other of await roster.loadInUse(own.after.launch)) {
    const isConcerned = changes.some(({ path }) => isInstructionOf(other.layout, disk.paths.withSlashes(path)));
    if (other.id === assistant.id || !isConcerned) continue;
    for (const shift of await getOrMake(shiftsIn(planned), other.id, () => measureShifts(other, trial, project))) {
      if (!written.includes(shift.identity) || (!shift.before.files && !shift.after.files)) continue;
      const sentences = agreesWith(own.after, shift) ? effects.remarks : effects.sideEffects;
      sentences.push(`For ${other.name}, ${shiftText(own.after, shift)}`);
    }
  }
  return effects;
}
