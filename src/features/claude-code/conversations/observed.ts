import { folderSpokenFor } from '../../../assistants/claude-code/folder-files';
import { type ClaudeInstruction, takeInventory } from '../../../assistants/claude-code/inventory';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { digestOf } from '../../../assistants/claude-code/transcripts/digest';
import { mapAsync } from '../../../base/collections';
import type { Pacer } from '../../../base/pacer';
import type { Conversation, Load } from '../../../model/conversation';

/**
 * `changed`, `gone`, `stopped` and `added`: the disk has moved on since the conversation.
 * `unexpected` and `absent`: nothing that we can see has changed, and the transcript disagrees with our prediction.
 */
export type Standing = 'current' | 'changed' | 'gone' | 'stopped' | 'added' | 'unexpected' | 'absent';

export interface Observation extends Pick<Load, 'path' | 'when' | 'time'> {
  readonly standing: Standing;
}

function isSameAsLoaded(load: Load, predicted: ClaudeInstruction, textAtLaunch: string | undefined): boolean {
  const whole = predicted.document?.text ?? '';
  const texts = [textAtLaunch ?? whole, whole.slice(0, whole.length - (predicted.cut?.characters ?? 0))];
  if (!texts.some((text) => digestOf(text) === load.digest)) return false;
  const globs = predicted.document?.patterns.flatMap(({ lines }) => lines) ?? [];
  return !load.globs || predicted.when !== 'pattern' || load.globs.join() === globs.join();
}

/** Sets one conversation against the files as they are saved now. */
class Comparison {
  private readonly started: number;

  constructor(
    private readonly launch: ClaudeLaunch,
    private readonly conversation: Conversation,
    private readonly instructions: readonly ClaudeInstruction[],
  ) {
    this.started = conversation.loads[0]?.time ?? conversation.modified;
  }

  async observations(): Promise<Observation[]> {
    const ofLoads = await mapAsync(this.conversation.loads, async (load) => {
      const { path, when, time } = load;
      return { path, when, time, standing: await this.standingOf(load) };
    });
    const observations = [...ofLoads, ...(await this.notLoaded())];
    if (!observations.some(disagrees) || !(await this.haveCausesChanged(observations))) return observations;
    return observations.map((it) => ({ ...it, standing: EXPLAINED[it.standing] ?? it.standing }));
  }

  private async isAnyEdited(paths: readonly string[]): Promise<boolean> {
    const { disk, folder } = this.launch;
    const places = await Promise.all(paths.map((path) => disk.locate(disk.paths.resolve(folder, path))));
    return places.some(({ modified }) => modified > this.started);
  }

  private async standingOf(load: Load): Promise<Standing> {
    const { disk, folder, loaded, statePath } = this.launch;
    const predicted = this.instructions.find(({ source }) => disk.paths.same(source.path, load.path));
    const atLaunch = loaded.find(({ source }) => source === predicted?.source);
    if (!atLaunch && !(await disk.exists(disk.paths.resolve(folder, load.path)))) return 'gone';
    if (!predicted || predicted.when === 'never') {
      const decidedIn = predicted?.cause?.kind === 'needs-approval' ? statePath : load.path;
      return (await this.isAnyEdited([decidedIn])) ? 'stopped' : 'unexpected';
    }
    if (!isSameAsLoaded(load, predicted, atLaunch?.text)) return 'changed';
    return (predicted.when === 'launch') === (load.when === 'launch') ? 'current' : 'unexpected';
  }

  /** What a launch would load now, and the conversation does not have. */
  private async notLoaded(): Promise<Observation[]> {
    const { disk, loaded, folder, statePath } = this.launch;
    const { loads, problem } = this.conversation;
    const observations: Observation[] = [];
    for (const { source, reason } of problem ? [] : loaded) {
      if (loads.some(({ path }) => disk.paths.same(path, source.path))) continue;
      const wasApproved = source.import && source.scope !== 'user' && !disk.paths.contains(folder, source.path);
      const decidedIn = [reason.kind === 'made-up-index' ? source.folder : source.path];
      if (wasApproved) decidedIn.push(statePath);
      const standing = (await this.isAnyEdited(decidedIn)) ? 'added' : 'absent';
      observations.push({ path: source.path, when: 'launch', standing });
    }
    return observations;
  }

  /** Whether a setting or an instruction changed, which can change what else loads. The notes' index cannot. */
  private async haveCausesChanged(observations: readonly Observation[]): Promise<boolean> {
    const { disk, layers, autoMemory, configDir } = this.launch;
    const isInstruction = (path: string): boolean => !disk.paths.contains(autoMemory.folder, path);
    const isAltered = ({ standing }: Observation): boolean => standing === 'gone' || standing === 'changed';
    if (observations.some((it) => isAltered(it) && isInstruction(it.path))) return true;
    // Removing a settings file changes its folder's time. That says nothing for `~/.claude`, which always changes.
    const settings = layers.map(({ path, fault }) => (fault === 'missing' ? disk.paths.parent(path) : path));
    const files = this.instructions.map(({ source }) => source.path).filter(isInstruction);
    return this.isAnyEdited([...settings.filter((path) => path !== configDir), ...files]);
  }
}

/** What a disagreement turns into where an edit can account for it. */
const EXPLAINED: Partial<Record<Standing, Standing>> = { unexpected: 'stopped', absent: 'added' };

const disagrees = ({ standing }: Observation): boolean => standing in EXPLAINED;

/** `launch` has to be of the saved files: Claude Code never sees unsaved text. */
export async function compareWithPrediction(
  launch: ClaudeLaunch,
  conversation: Conversation,
  pacer: Pacer,
): Promise<Observation[]> {
  const { paths } = launch.disk;
  const folders = conversation.loads
    .filter(({ when }) => when === 'read')
    .map(({ path }) => folderSpokenFor(paths, paths.resolve(launch.folder, path)));
  const { instructions } = await takeInventory(launch, folders, pacer);
  return new Comparison(launch, conversation, instructions).observations();
}
