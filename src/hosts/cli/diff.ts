import { type Change, diffLaunches, type RevisionDiff } from '../../analysis/revision-diff';
import { claudeCode } from '../../assistants/claude-code/assistant';
import type { Wording } from '../../assistants/claude-code/wording';
import { Engine } from '../../assistants/engine';
import { count, figure, printable, tokens } from '../../base/display';
import { Pacer } from '../../base/pacer';
import { revisionFileSystem } from '../../workspace/git/revision';
import { blockingFileSystem } from '../../workspace/node/file-system';
import { asJson, type Command, start, UsageError } from './command';

const VERBS = { gained: '+ gains', lost: '- loses', edited: '~ edited' } as const;

const signed = (value: number): string => `${value < 0 ? '-' : '+'}${figure(Math.abs(value))}`;

function toText({ launch, folders, complete }: RevisionDiff, wording: Wording): string {
  const line = ({ change, path, tokens: difference }: Change, suffix = ''): string =>
    `  ${VERBS[change]} ${wording.path(path)} (${signed(difference)} tokens${suffix})`;
  return [
    `At launch: ${tokens(launch.tokensBefore)} before, ${tokens(launch.tokensAfter)} now (${signed(launch.tokensAfter - launch.tokensBefore)})`,
    ...launch.changes.map((change) => line(change)),
    ...folders.flatMap(({ folder, changes }) => [
      '',
      `Reading a file in ${folder}`,
      ...changes.map((change) => line(change, `, for ${count(change.files, 'file')}`)),
    ]),
    ...(folders.length ? [] : ['', 'No folder gains or loses an instruction.']),
    ...(complete ? [] : ['', 'Some of this could not be determined: a file is past a limit of Memory Stack.']),
  ]
    .map(printable)
    .join('\n');
}

export const command: Command = {
  options: ['cwd', 'json'],
  operands: 1,
  async run(options, revision) {
    if (!revision) throw new UsageError('Name a git revision, such as main or HEAD~1.');
    const { launch, wording } = await start(options);
    const past = new Engine(await revisionFileSystem(launch, revision, blockingFileSystem()), launch.environment);
    const diff = await diffLaunches(claudeCode, await past.launch(claudeCode, launch.folder), launch, new Pacer());
    return { output: options.json ? asJson(diff) : toText(diff, wording) };
  },
};
