import { count, figure, printable, tokens } from '../../base/display';
import type { Change, RevisionDiff } from '../../service/diff';
import { asJson, type Command, UsageError } from './command';

const OPTIONS = { json: { type: 'boolean' } } as const;

const VERBS = { gained: '+ gains', lost: '- loses', edited: '~ edited' } as const;

const signed = (value: number): string => `${value < 0 ? '-' : '+'}${figure(Math.abs(value))}`;

function toText({ launch, folders, complete }: RevisionDiff, shown: (path: string) => string | undefined): string {
  const line = ({ change, path, tokens: difference }: Change, suffix = ''): string =>
    `  ${VERBS[change]} ${shown(path)} (${signed(difference)} tokens${suffix})`;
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

export const command: Command<typeof OPTIONS> = {
  usage: ['diff <revision> [--json]', 'Which folders gain or lose which instructions since a git revision.'],
  options: OPTIONS,
  mostOperands: 1,
  async run({ service, at, options, operands: [revision] }) {
    if (!revision) throw new UsageError('Name a git revision, such as main or HEAD~1.');
    const diff = await service.ask('diff/since', { ...at, revision });
    if (options.json) return { output: asJson(diff) };
    const paths = [
      ...new Set([diff.launch, ...diff.folders].flatMap(({ changes }) => changes.map(({ path }) => path))),
    ];
    const shown = await service.ask('project/shownPaths', { ...at, paths });
    return { output: toText(diff, (path) => shown[paths.indexOf(path)]) };
  },
};
