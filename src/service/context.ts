// What every question is answered with, and the steps that most of them begin with.
import type { Feature, SupportedAssistant } from '../analysis/feature';
import type { Assistant, Launch } from '../assistants/assistant';
import type { Engine } from '../assistants/engine';
import type { Roster } from '../assistants/roster';
import type { Pacer } from '../base/pacer';
import { Refusal } from '../base/refusal';
import type { Position } from '../base/text';
import { namedFile, underRealFolder } from '../workspace/site';
import type { Scans } from './scans';

/** Shows `text`, or what the work replaces it with, until the work is done. */
export type WithProgress = <Result>(
  text: string,
  work: (show: (text: string) => void) => Promise<Result>,
) => Promise<Result>;

export interface Context {
  readonly engine: Engine;
  /** The engine's, with their features. */
  readonly assistants: Roster<SupportedAssistant>;
  readonly scans: Scans;
  /** The files that an editor has open. */
  readonly openFiles: ReadonlySet<string>;
  /** Pausing on it throws once the question is cancelled. */
  readonly pacer: Pacer;
  readonly withProgress: WithProgress;
  /** Whether questions will keep coming while files change, as in an editor. */
  readonly isLive: boolean;
}

/** Who is started where. */
export interface At {
  readonly launchFolder: string;
  readonly addedFolders?: readonly string[];
  /** An id. Without it, the first of the list. */
  readonly assistant?: string;
}

export interface PathParams extends At {
  readonly path: string;
}

export interface FileParams extends At {
  readonly file: string;
}

export interface PositionParams extends FileParams {
  readonly position: Position;
}

export interface TypingParams extends PositionParams {
  /** The text of the line, up to the position. */
  readonly lineStart: string;
}

export interface Started {
  readonly assistant: Assistant;
  readonly launch: Launch;
}

export async function launchAt({ engine }: Context, at: At): Promise<Started> {
  const { disk } = engine;
  const folder = disk.paths.resolve(at.launchFolder);
  for (const path of [folder, ...(at.addedFolders ?? []).map((added) => disk.paths.resolve(folder, added))]) {
    disk.allowHostOf(path);
    if ((await disk.locate(path)).kind !== 'folder') throw new Refusal(`${path} is not a folder.`);
  }
  const assistant = await engine.assistants.load(at.assistant);
  return { assistant, launch: await engine.launch(assistant, folder, at.addedFolders) };
}

/** The same, with what only that assistant has. */
export async function featureAt(context: Context, at: At): Promise<Started & { readonly feature: Feature }> {
  return { ...(await launchAt(context, at)), feature: await context.assistants.find(at.assistant).loadFeature() };
}

export async function idsInUse({ engine }: Context, at: At): Promise<string[]> {
  return (await engine.assistants.loadInUse(await engine.site(at.launchFolder))).map(({ id }) => id);
}

/** The assistant names files under the real path of its launch folder, whatever link an editor came by. */
export const fileIn = (launch: Launch, file: string): string => underRealFolder(launch, namedFile(launch, file));
