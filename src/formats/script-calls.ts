// The scripts and targets that a command runs: `npm run build`, `make test`.
import type { Span } from '../base/text';
import { mayBeShell, type Snippet } from './code-snippets';
import type { ScriptFileKind } from './script-files';
import type { ShellCommand, ShellWord } from './shell';
import { readCommands } from './snippet-commands';

export interface ScriptCall {
  readonly kind: ScriptFileKind;
  readonly name: string;
  readonly span: Span;
  readonly snippet: Snippet;
  /** As in `pnpm vitest`, which runs a binary where there is no such script. */
  readonly mayBeProgram: boolean;
  /** Where `cd` and options such as `-C` lead, in order. */
  readonly folders: readonly string[];
  /** The package that `--filter` or the like picks, by name or path. */
  readonly workspace?: string;
}

interface Runner {
  readonly kind: ScriptFileKind;
  readonly folderOption?: RegExp;
  readonly workspaceOption?: RegExp;
  /** The options that take no value. After any other, we cannot tell which word is the script. */
  readonly switches: RegExp;
  /** For a program with commands of its own: what a name is that does not follow `run`. */
  readonly bareName?: (name: string) => 'script' | 'script-or-program' | undefined;
}

const PACKAGE_SWITCHES = /^(-s|--silent|-r|--recursive|--parallel|--stream|--workspaces|-ws|--bun|--workspace-root)$/;

const BUILT_IN = new Set(
  `add approve-builds audit bin cache config create dedupe deploy dlx doctor dump-autoload env exec fetch global help i
  import info init install licenses link list login logout ls outdated pack patch pm prune publish rebuild remove
  require rm root self-update set setup show store unlink up update upgrade validate version view why workspaces x`.split(
    /\s+/,
  ),
);

const unlessBuiltIn: Runner['bareName'] = (name) => (BUILT_IN.has(name) ? undefined : 'script-or-program');
const testOr =
  (other: Runner['bareName']): Runner['bareName'] =>
  (name) =>
    name === 'test' ? 'script' : other?.(name);

const forPackages = (folderOption: RegExp, workspaceOption: RegExp, bareName: Runner['bareName']): Runner => ({
  kind: 'package',
  switches: PACKAGE_SWITCHES,
  folderOption,
  workspaceOption,
  bareName,
});

const RUNNERS = new Map<string, Runner>([
  ['npm', forPackages(/^--prefix$/, /^(-w|--workspace)$/, testOr(undefined))],
  ['pnpm', forPackages(/^(-C|--dir)$/, /^(-F|--filter)$/, testOr(unlessBuiltIn))],
  ['yarn', forPackages(/^--cwd$/, /^workspace$/, testOr(unlessBuiltIn))],
  ['bun', forPackages(/^--cwd$/, /^(-F|--filter)$/, (it) => (/^(test|build)$/.test(it) ? undefined : unlessBuiltIn(it)))],
  ['composer', { kind: 'composer', folderOption: /^(-d|--working-dir)$/, switches: /^-[qn]$/, bareName: unlessBuiltIn }],
  ['make', { kind: 'make', folderOption: /^(-C|--directory)$/, switches: /^-([sknB]|j\d+)$/ }],
  ['just', { kind: 'just', switches: /^(-q|--quiet|--yes)$/ }],
  ['task', { kind: 'task', folderOption: /^(-d|--dir)$/, switches: /^(-[sfvpy]|--silent|--force)$/ }],
]);

const NAMES_RUNNER = new RegExp(`(?<![\\w./-])(${[...RUNNERS.keys()].join('|')}) +\\S`);

const SCRIPT_NAME = /^[a-z](?:[\w:.-]*\w)?$/i;
const PLACEHOLDER = /^(foo|bar|x|y|name|script|command|cmd|target|task|recipe)$|^(my|your|some)[-_]|xxx|[-_:]name$/i;

interface Arguments {
  readonly operands: ShellWord[];
  readonly folders: (string | undefined)[];
  workspace?: string;
}

/** Undefined if an option that we do not know leaves the script in doubt. */
function readArguments(runner: Runner, { words, folders }: ShellCommand): Arguments | undefined {
  const read: Arguments = { operands: [], folders: [...folders] };
  const rest = words.slice(1);
  const hasName = (): boolean => read.operands.some(({ value }) => !/^run(-script)?$/.test(value));
  // npm and make take options after the name too. The others hand them to the script.
  const takesLateOptions = /^(npm|make)$/.test(words[0]?.value ?? '');
  for (let word = rest.shift(); word && word.value !== '--'; word = rest.shift()) {
    if (hasName() && !takesLateOptions) break;
    const [option = '', attached] = word.value.split('=');
    const takeValue = (): string | undefined => {
      const holder = attached === undefined ? rest.shift() : word;
      return holder?.isLiteral ? (attached ?? holder.value) : undefined;
    };
    if (runner.folderOption?.test(option)) read.folders.push(takeValue());
    else if (runner.workspaceOption?.test(option)) read.workspace = takeValue() ?? '*';
    else if (/^(--if-present|-f|--file)$/.test(option)) return undefined;
    else if (!option.startsWith('-')) read.operands.push(...(attached === undefined ? [word] : []));
    else if (!runner.switches.test(option) && !hasName()) return undefined;
  }
  return read;
}

function callsIn(snippet: Snippet, command: ShellCommand): ScriptCall[] {
  const program = command.words[0]?.value ?? '';
  const runner = RUNNERS.get(program);
  const read = runner && readArguments(runner, command);
  if (!runner || !read?.folders.every((it) => it !== undefined)) return [];
  const { kind, bareName } = runner;
  const [first, second] = read.operands;
  const followsRun = !!bareName && /^run(-script)?$/.test(first?.value ?? '');
  const word = followsRun ? second : first;
  if (!word?.isLiteral || !SCRIPT_NAME.test(word.value) || PLACEHOLDER.test(word.value)) return [];
  const { value: name, start, end } = word;
  const meaning = followsRun || !bareName ? 'script' : bareName(name);
  const isQuoted = end - start !== name.length;
  if (!meaning || isQuoted) return [];
  const mayBeProgram = meaning === 'script-or-program' || /^(bun|yarn)$/.test(program);
  const folders = read.folders.filter((it) => it !== undefined);
  return [{ kind, name, span: { start, end }, snippet, mayBeProgram, folders, workspace: read.workspace }];
}

/** What follows a clone or a new project is about another repository. */
const LEAVES_PROJECT = /\b(git|repo) clone\b|\b(npm|pnpm|yarn|bun) (create|init)\b|\bcreate-project\b/;

export async function findScriptCalls(snippets: readonly Snippet[]): Promise<ScriptCall[]> {
  const calls: ScriptCall[] = [];
  for (const snippet of snippets) {
    if (!mayBeShell(snippet) || !NAMES_RUNNER.test(snippet.text) || LEAVES_PROJECT.test(snippet.text)) continue;
    for (const command of await readCommands(snippet)) calls.push(...callsIn(snippet, command));
  }
  return calls;
}
