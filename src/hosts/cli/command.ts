import { claudeCode } from '../../assistants/claude-code/assistant';
import type { parseArgs } from 'node:util';
import type { ClaudeLaunch } from '../../assistants/claude-code/launch';
import { Wording } from '../../assistants/claude-code/wording';
import { Engine } from '../../assistants/engine';
import { realEnvironment } from '../../workspace/node/environment';
import { blockingFileSystem } from '../../workspace/node/file-system';

export const OPTIONS = {
  cwd: { type: 'string' },
  'add-dir': { type: 'string', multiple: true },
  agent: { type: 'string' },
  compacted: { type: 'boolean' },
  json: { type: 'boolean' },
  text: { type: 'boolean' },
  sarif: { type: 'boolean' },
  'max-launch-tokens': { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export type Options = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>['values'];

export interface Outcome {
  readonly output: string;
  readonly failed?: boolean;
}

export interface Command {
  readonly options: readonly (keyof Options)[];
  readonly operands: number;
  run(options: Options, operand: string | undefined): Promise<Outcome>;
}

export class UsageError extends Error {}

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);

export async function start(options: Options): Promise<{ engine: Engine; launch: ClaudeLaunch; wording: Wording }> {
  const engine = new Engine(blockingFileSystem(), realEnvironment());
  const { disk } = engine;
  const folder = disk.paths.resolve(options.cwd ?? '.');
  disk.allowHostOf(folder);
  if ((await disk.locate(folder)).kind !== 'folder') throw new UsageError(`${folder} is not a folder.`);
  const launch = await engine.launch(claudeCode, folder, options['add-dir']);
  return { engine, launch, wording: new Wording(launch) };
}
