import { printable, tokens } from '../../base/display';
import { type Branch, importTree } from '../../model/import-tree';
import { arrivingAt, type Listed, type Loaded, type Skipped, type Viewpoint, type When } from '../../model/stack';
import { GROUP_TITLES, SCOPES, totals, viewpointName } from '../../model/stack-words';
import { arrivalTitle } from '../../model/words';
import type { StackAnswer } from '../../service/stack';
import { asJson, ASSISTANT_IDS, type Command, type Options, UsageError } from './command';
import { whyAsJson, whyAsText } from './why';

const OPTIONS = {
  'add-dir': { type: 'string', multiple: true },
  assistant: { type: 'string' },
  agent: { type: 'string' },
  compacted: { type: 'boolean' },
  json: { type: 'boolean' },
  text: { type: 'boolean' },
  why: { type: 'string' },
} as const;

function toJson(stack: StackAnswer, withText: boolean): object {
  const loaded = ({ path, when, scope, why, tokens: estimatedTokens, importedBy, text }: Loaded): object => ({
    path,
    when,
    scope,
    reason: why.sentence,
    estimatedTokens,
    importedBy,
    text: withText ? text : undefined,
  });
  const listed = (entry: Listed): object => ({
    kind: entry.kind,
    name: entry.name,
    ...loaded(entry),
    estimatedBodyTokens: entry.bodyTokens,
  });
  const skipped = ({ path, scope, why }: Skipped): object => ({ path, scope, code: why.code, cause: why.sentence });
  return {
    assistant: stack.assistant,
    launchFolder: stack.launchFolder,
    file: stack.file ?? null,
    fileIsOutside: stack.fileIsOutside,
    autoMemoryDir: stack.autoMemoryDir ?? null,
    failsToStart: stack.failsToStart?.sentence,
    loaded: stack.loaded.filter(({ kind }) => kind !== 'prompt').map(loaded),
    prompt: stack.loaded.filter(({ kind }) => kind === 'prompt').map(loaded),
    listed: stack.listed.map(listed),
    hooks: stack.hooks.map(({ event, origin, place }) => ({ event, origin, path: place.path })),
    notLoaded: stack.notLoaded.map(skipped),
    undetermined: stack.undetermined.map(skipped),
  };
}

const quoted = ({ text }: Loaded): string[] => (text ? [text.replace(/^/gm, '    │ ')] : []);

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length ? ['', `${title}:`, ...lines] : [];

const factsOf = (entry: Loaded): string => `${SCOPES[entry.scope]}, ${tokens(entry.tokens)}`;

function branchLines(stack: StackAnswer, branches: readonly Branch[], indent: string): string[] {
  return branches.flatMap(({ entry, imports }) => [
    printable(`${indent}${stack.shownPaths[entry.path]}  (${factsOf(entry)})  ${entry.why.sentence}`),
    ...quoted(entry),
    ...branchLines(stack, imports, `${indent}  `),
  ]);
}

function listedLines(entry: Listed): string[] {
  const body = entry.bodyTokens ? `, ${tokens(entry.bodyTokens)} more when used` : '';
  return [
    printable(`  ${entry.kind} ${entry.name}  (${factsOf(entry)}${body})  ${entry.why.sentence}`),
    ...quoted(entry),
  ];
}

function arrivals(stack: StackAnswer, when: When): string[] {
  const files = arrivingAt(stack.loaded, when);
  const listed = arrivingAt(stack.listed, when);
  return [
    '',
    `${arrivalTitle(when, stack.words)}: ${totals(files, listed)}`,
    ...branchLines(stack, importTree(files), '  '),
    ...listed.flatMap(listedLines),
  ];
}

function heading(stack: StackAnswer): string[] {
  const { file, shownPaths, viewpoint, failsToStart } = stack;
  const lines = [`Launch folder: ${shownPaths[stack.launchFolder]}`];
  if (file) lines.push(`File: ${shownPaths[file]}${stack.fileIsOutside ? ' (outside the launch folder)' : ''}`);
  if (viewpoint.kind !== 'main') lines.push(`As seen by: ${viewpointName(viewpoint)}`);
  if (failsToStart) lines.push(failsToStart.sentence);
  return lines.map(printable);
}

function toText(stack: StackAnswer): string {
  const hooks = stack.hooks.map(({ event, origin }) => printable(`  ${event}  ${origin}`));
  const skippedLine = ({ path, why }: Skipped): string => printable(`  ${stack.shownPaths[path]}  ${why.sentence}`);
  return [
    ...heading(stack),
    ...arrivals(stack, 'launch'),
    ...(stack.file ? arrivals(stack, 'read') : []),
    ...section(GROUP_TITLES.hooks, hooks),
    ...section(GROUP_TITLES.undetermined, stack.undetermined.map(skippedLine)),
    ...section(GROUP_TITLES.notLoaded, stack.notLoaded.map(skippedLine)),
  ].join('\n');
}

function viewpointOf({ agent, compacted }: Options<typeof OPTIONS>): Viewpoint {
  if (agent && compacted) throw new UsageError('Choose one of --agent and --compacted.');
  if (agent) return { kind: 'agent', name: agent };
  return { kind: compacted ? 'compacted' : 'main' };
}

export const command: Command<typeof OPTIONS> = {
  usage: [
    `explain [file] [--assistant ${ASSISTANT_IDS}] [--add-dir DIR]... [--agent NAME | --compacted] [--json] [--text]`,
    'What loads at launch and when the file is read, and why the rest does not.',
    '--text adds the text that the assistant gets.',
    '--why INSTRUCTION answers for that one file: its nearest pattern, where it stops matching, and a fix.',
  ],
  options: OPTIONS,
  mostOperands: 1,
  async run({ service, at, options, operands: [file] }) {
    const { assistant, 'add-dir': addedFolders } = options;
    const question = { ...at, file, assistant, addedFolders, viewpoint: viewpointOf(options) };
    if (options.why !== undefined) {
      const answer = await service.ask('why/explain', { ...question, instruction: options.why });
      return { output: options.json ? asJson(whyAsJson(answer)) : whyAsText(answer) };
    }
    const stack = await service.ask('stack/get', { ...question, withText: options.text });
    return { output: options.json ? asJson(toJson(stack, !!options.text)) : toText(stack) };
  },
};
