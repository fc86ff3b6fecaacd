import { folderSpokenFor } from '../assistants/claude-code/folder-files';
import { type Instruction, takeInventory } from '../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../assistants/claude-code/launch';
import { digestOf, type Load } from '../assistants/claude-code/transcripts/digest';
import { Pacer } from '../base/pacer';

export interface Conversation {
  readonly id: string;
  readonly version?: string;
  readonly modified: number;
  readonly loads: readonly Load[];
  readonly problem?: string;
}

/**
 * `changed`, `gone` and `added`: the disk has moved on since the conversation.
 * `unexpected` and `absent`: nothing that we can see has changed, and the transcript disagrees with our prediction.
 */
export type Standing = 'current' | 'changed' | 'gone' | 'added' | 'unexpected' | 'absent';

export interface Observation {
  readonly path: string;
  readonly when: 'launch' | 'read';
  readonly time?: number;
  readonly standing: Standing;
}

async function standingOf(launch: ClaudeLaunch, load: Load, predicted: Instruction | undefined): Promise<Standing> {
  const atLaunch = launch.loaded.find(({ source }) => source === predicted?.source);
  if (!atLaunch && !(await launch.disk.exists(launch.disk.paths.resolve(launch.folder, load.path)))) return 'gone';
  if (!predicted || predicted.when === 'never') return 'unexpected';
  const whole = predicted.document?.text ?? '';
  const texts = [atLaunch?.text ?? whole, whole.slice(0, whole.length - (predicted.cut?.characters ?? 0))];
  if (!texts.some((text) => digestOf(text) === load.digest)) return 'changed';
  const globs = predicted.document?.patterns.flatMap(({ lines }) => lines) ?? [];
  if (load.globs && predicted.when === 'pattern' && load.globs.join() !== globs.join()) return 'changed';
  return (predicted.when === 'launch') === (load.when === 'launch') ? 'current' : 'unexpected';
}

/** Sets what a conversation loaded against what would load now. */
export async function compareWithPrediction(
  launch: ClaudeLaunch,
  { loads, modified, problem }: Conversation,
): Promise<Observation[]> {
  const { disk } = launch;
  const { paths } = disk;
  const folders = loads
    .filter(({ when }) => when === 'read')
    .map(({ path }) => folderSpokenFor(paths, paths.resolve(launch.folder, path)));
  const { instructions } = await takeInventory(launch, folders, new Pacer());
  const editedSince = async (path: string, time: number): Promise<boolean> =>
    (await disk.locate(paths.resolve(launch.folder, path))).modified > time;
  const started = loads[0]?.time ?? modified;
  const observations: Observation[] = [];
  for (const load of loads) {
    const standing = await standingOf(
      launch,
      load,
      instructions.find(({ source }) => paths.same(source.path, load.path)),
    );
    const edited = standing === 'unexpected' && (await editedSince(load.path, load.time ?? modified));
    observations.push({ ...load, standing: edited ? 'changed' : standing });
  }
  for (const { source, reason } of problem ? [] : launch.loaded) {
    if (loads.some(({ path }) => paths.same(path, source.path))) continue;
    const file =
      reason.kind === 'made-up-index' ? source.folder : reason.kind === 'setting' ? reason.place.path : source.path;
    const added =
      (await editedSince(file, started)) || (!!source.import && (await editedSince(source.import.by.path, started)));
    observations.push({ path: source.path, when: 'launch', standing: added ? 'added' : 'absent' });
  }
  return observations;
}
