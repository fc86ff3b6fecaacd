import type { Loaded, Skipped, Stack } from '../../assistants/claude-code/entries';
import { GROUPS, loadedAt, SCOPES, totals, viewpointName, type Wording } from '../../assistants/claude-code/wording';
import { printable, tokens } from '../../base/display';
import { type Branch, importTree } from '../../model/import-tree';
import type { Viewpoint } from '../../model/stack';
import { asJson, type Command, start, UsageError } from './command';

function toJson(stack: Stack, wording: Wording, withText: boolean): object {
  const skipped = (entry: Skipped): object => ({
    path: entry.source.path,
    scope: entry.source.scope,
    code: entry.cause.kind,
    cause: wording.cause(entry),
  });
  return {
    launchFolder: stack.launchFolder,
    file: stack.file ?? null,
    fileIsOutside: stack.fileIsOutside,
    autoMemoryDir: stack.autoMemoryDir ?? null,
    loaded: stack.loaded.map((entry) => ({
      path: entry.source.path,
      when: entry.when,
      scope: entry.source.scope,
      reason: wording.reason(entry),
      estimatedTokens: entry.tokens,
      importedBy: entry.source.import?.by.path,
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
        `${indent}${wording.path(entry.source.path)}  (${SCOPES[entry.source.scope]}, ${tokens(entry.tokens)})  ${wording.reason(entry)}`,
      ),
      ...(withText ? [entry.text.replace(/^/gm, '    │ ')] : []),
      ...linesOf(imports, `${indent}  `),
    ]);
  const loadedGroup = (when: Loaded['when']): string[] => [
    '',
    `${GROUPS[when].title}: ${totals(loadedAt(stack, when))}`,
    ...linesOf(importTree(loadedAt(stack, when)), '  '),
  ];
  const skippedGroup = (group: 'notLoaded' | 'undetermined'): string[] =>
    stack[group].length
      ? [
          '',
          `${GROUPS[group].title}:`,
          ...stack[group].map((entry) => printable(`  ${wording.path(entry.source.path)}  ${wording.cause(entry)}`)),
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
    const stack = await engine.stack({
      launchFolder: launch.givenFolder,
      addedFolders: options['add-dir'],
      file,
      viewpoint,
    });
    return {
      output: options.json ? asJson(toJson(stack, wording, !!options.text)) : toText(stack, wording, !!options.text),
    };
  },
};
