import { uniqueBy } from '../../base/collections';
import { underRealFolder } from '../../workspace/site';
import type { Inventory } from '../assistant';
import type { Instruction } from '../inventory';
import { attachedTokens } from './document';
import { type CopilotFile, isAttachable } from './files';
import type { CopilotLaunch } from './launch';
import { bareRequest } from './request';

export interface CopilotInstruction extends Instruction {
  readonly file: CopilotFile;
}

export interface CopilotInventory extends Inventory {
  readonly launch: CopilotLaunch;
  readonly instructions: readonly CopilotInstruction[];
}

function whenOf(file: CopilotFile): Instruction['when'] {
  if (isAttachable(file)) return 'launch';
  return file.cause?.kind === 'no-match' ? 'pattern' : 'never';
}

/** Files are named under the real launch folder, as the scan names them. */
export async function takeInventory(launch: CopilotLaunch): Promise<CopilotInventory> {
  const { attached, passedOver } = await bareRequest(launch);
  const folder = underRealFolder(launch, launch.workspace);
  const instructions = uniqueBy([...passedOver, ...attached], ({ path }) => path).map((file) => ({
    file,
    source: { path: underRealFolder(launch, file.path), scope: file.scope, folder },
    when: whenOf(file),
    document: file.document,
    tokens: file.document ? attachedTokens(file.document) : 0,
  }));
  return { launch, instructions };
}
