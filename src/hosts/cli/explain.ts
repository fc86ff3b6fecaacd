import { claudeCode } from '../../assistants/claude-code/assistant';
import type { Wording } from '../../assistants/claude-code/wording';
import { printable, tokens } from '../../base/display';
import { type Branch, importTree } from '../../model/import-tree';
import { arrivingAt, type Loaded, type Skipped, type Stack, type Viewpoint } from '../../model/stack';
import { GROUP_TITLES, SCOPES, totals, viewpointName } from '../../model/stack-words';
import { asJson, type Command, start, UsageError } from './command';

function toJson(stack: Stack, wording: Wording, withText: boolean): object {
  const skipped = (entry: Skipped): object => ({
    path: entry.path,
    scope: entry.scope,
    code: entry.why.code,
    cause: entry.why.sentence,
  });
  return {
    launchFolder: stack.launchFolder,
    file: stack.file ?? null,
    fileIsOutside: stack.fileIsOutside,
    autoMemoryDir: stack.autoMemoryDir ?? null,
    loaded: stack.loaded.map((entry) => ({
      path: entry.path,
      when: entry.when,
      scope: entry.scope,
      reason: entry.why.sentence,
      estimatedTokens: entry.tokens,
      importedBy: entry.importedBy,
      text: withText ? entry.text : undefined,
    })),
    notLoaded: stack.notLoaded.map(skipped),
    undetermined: stack.undetermined.map(skipped),
  };
}

function toText(stack: Stack, wording: Wording, withText: boolean): string {
  const linesOf = (branches: readonly Branch[], indent: string): string[] =>
    branches.flatMap(({ entry, imports }) => [
      printable(
        `${indent}${wording.path(entry.path)}  (${SCOPES[entry.scope]}, ${tokens(entry.tokens)})  ${entry.why.sentence}`,
      ),
      ...(withText ? [entry.text.replace(/^/gm, '    │ ')] : []),
      ...linesOf(imports, `${indent}  `),
    ]);
  const loadedGroup = (when: Loaded['when']): string[] => [
    '',
    `${GROUP_TITLES[when]}: ${totals(arrivingAt(stack.loaded, when))}`,
    ...linesOf(importTree(arrivingAt(stack.loaded, when)), '  '),
  ];
  const skippedGroup = (group: 'notLoaded' | 'undetermined'): string[] =>
    stack[group].length
      ? [
          '',
          `${GROUP_TITLES[group]}:`,
          ...stack[group].map((entry) => printable(`  ${wording.path(entry.path)}  ${entry.why.sentence}`)),
        ]
      : [];
  return [
    printable(`Launch folder: ${wording.absolute(stack.launchFolder)}`),
    ...(stack.file
      ? [printable(`File: ${wording.path(stack.file)}${stack.fileIsOutside ? ' (outside the launch folder)' : ''}`)]
      : []),
    ...(stack.viewpoint.kind === 'main' ? [] : [printable(`As seen by: ${viewpointName(stack.viewpoint)}`)]),
    ...loadedGroup('launch'),
    ...(stack.file ? loadedGroup('read') : []),
    ...skippedGroup('undetermined'),
    ...skippedGroup('notLoaded'),
  ].join('\n');
}

export const command: Command = {
  options: ['cwd', 'add-dir', 'agent', 'compacted', 'json', 'text'],
  operands: 1,
  async run(options, operand) {
    if (options.agent && options.compacted) throw new UsageError('Choose one of --agent and --compacted.');
    const { engine, launch, wording } = await start(options);
    const file = operand && engine.disk.paths.resolve(launch.folder, operand);
    if (file && (await engine.disk.locate(file)).kind === 'folder')
      throw new UsageError(`${file} is a folder. Name a file, or launch there with --cwd.`);
    const viewpoint: Viewpoint = options.agent
      ? { kind: 'agent', name: options.agent }
      : { kind: options.compacted ? 'compacted' : 'main' };
    const stack = await claudeCode.stack(launch, { file, viewpoint });
    return {
      output: options.json ? asJson(toJson(stack, wording, !!options.text)) : toText(stack, wording, !!options.text),
    };
  },
};
