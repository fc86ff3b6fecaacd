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

/** Undefined for one of the runner's own commands. */
type Meaning = 'script' | 'script-or-program' | undefined;

interface Runner {
  readonly kind: ScriptFileKind;
  readonly folderOption?: RegExp;
  readonly workspaceOption?: RegExp;
  /** The options that take no value. After any other, we cannot tell which word is the script. */
  readonly switches: RegExp;
  /** For a program with commands of its own: what a name is that does not follow `run`. */
  readonly bareName?: (name: string) => Meaning;
  /** Its `run` starts binaries too. */
  readonly runsPrograms?: boolean;
  /** Options after the name are its own, not the script's. */
  readonly takesLateOptions?: boolean;
  /** Words after the name are more names, not its arguments. */
  readonly runsEachName?: boolean;
}

const PACKAGE_SWITCHES = /^(-s|--silent|-r|--recursive|--parallel|--stream|--workspaces|-ws|--bun|--workspace-root)$/;

const BUILT_IN = new Set(
  `add approve-builds audit bin bump cache ci clear-cache config constraints create create-project dedupe
  deploy diagnose dlx doctor dump-autoload env exec explain fetch global help i import info init install
  licenses link list login logout ls node npm outdated pack patch patch-commit plugin pm prune publish rebuild
  reinstall remove repl require rm root search self-update set setup show stage status store uninstall unlink
  up update upgrade validate version view whoami why workspaces x`.split(/\s+/),
);

const unlessBuiltIn = (name: string): Meaning => (BUILT_IN.has(name) ? undefined : 'script-or-program');
const testOrStart = (name: string): Meaning => (name === 'test' || name === 'start' ? 'script' : undefined);

const PACKAGE: Runner = {
  kind: 'package',
  switches: PACKAGE_SWITCHES,
  workspaceOption: /^(-F|--filter)$/,
  bareName: (name) => testOrStart(name) ?? unlessBuiltIn(name),
};

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    npm: {
      ...PACKAGE,
      folderOption: /^--prefix$/,
      workspaceOption: /^(-w|--workspace)$/,
      bareName: testOrStart,
      takesLateOptions: true,
    },
    pnpm: { ...PACKAGE, folderOption: /^(-C|--dir)$/ },
    yarn: { ...PACKAGE, folderOption: /^--cwd$/, workspaceOption: /^workspace$/, runsPrograms: true },
    bun: {
      ...PACKAGE,
      folderOption: /^--cwd$/,
      bareName: (name) => (/^(test|build)$/.test(name) ? undefined : unlessBuiltIn(name)),
      runsPrograms: true,
    },
    composer: { kind: 'composer', folderOption: /^(-d|--working-dir)$/, switches: /^-[qn]$/, bareName: unlessBuiltIn },
    make: {
      kind: 'make',
      folderOption: /^(-C|--directory)$/,
      switches: /^-([sknB]|j\d+)$/,
      takesLateOptions: true,
      runsEachName: true,
    },
    just: { kind: 'just', switches: /^(-q|--quiet|--yes)$/ },
    task: { kind: 'task', folderOption: /^(-d|--dir)$/, switches: /^(-[sfvpy]|--silent|--force)$/ },
    mise: { kind: 'mise', folderOption: /^(-C|--cd)$/, switches: /^-[qf]$/, bareName: () => undefined },
  } satisfies Record<string, Runner>),
);

const NAMES_RUNNER = new RegExp(`(?<![\\w./-])(${[...RUNNERS.keys()].join('|')}) +\\S`);

const SCRIPT_NAME = /^[a-z](?:[\w:.-]*\w)?$/i;
const PLACEHOLDER = /^(foo|bar|x|y|name|script|command|cmd|target|task|recipe)$|^(my|your|some)[-_]|xxx|[-_:]name$/i;

const RUN = /^run(-script)?$/;

/** After one of these, the script may be missing, or stand in another file. */
const UNSETTLING_OPTION = /^(--if-present|-f|--file)$/;

interface Arguments {
  readonly operands: ShellWord[];
  readonly folders: (string | undefined)[];
  workspace?: string;
}

/** The value of `--option=value`, or else the next of `rest`. Undefined if it is not plain text. */
function takeValue(option: ShellWord, rest: ShellWord[]): string | undefined {
  const holder = option.value.includes('=') ? option : rest.shift();
  return holder?.isLiteral ? holder.value.replace(/^.*=/, '') : undefined;
}

/** Undefined if an option that we do not know leaves the script in doubt. */
function readArguments(runner: Runner, { words, folders }: ShellCommand): Arguments | undefined {
  const read: Arguments = { operands: [], folders: [...folders] };
  const rest = words.slice(1);
  for (let word = rest.shift(); word && word.value !== '--'; word = rest.shift()) {
    const hasName = read.operands.some(({ value }) => !RUN.test(value));
    if (hasName && !runner.takesLateOptions) break;
    const option = word.value.replace(/=.*/s, '');
    if (runner.folderOption?.test(option)) read.folders.push(takeValue(word, rest));
    else if (runner.workspaceOption?.test(option)) read.workspace = takeValue(word, rest) ?? '*';
    else if (option.startsWith('-') && !isHarmless(runner, option, hasName)) return undefined;
    else if (!/^-|=/.test(word.value)) read.operands.push(word);
  }
  return read;
}

const isHarmless = ({ switches }: Runner, option: string, followsName: boolean): boolean =>
  followsName ? !UNSETTLING_OPTION.test(option) : switches.test(option);

const isPlainName = ({ value, start, end }: ShellWord): boolean =>
  end - start === value.length && SCRIPT_NAME.test(value) && !PLACEHOLDER.test(value);

function findName(runner: Runner, [first, second]: readonly ShellWord[]): [ShellWord | undefined, Meaning] {
  if (!runner.bareName || !first) return [first, 'script'];
  if (!RUN.test(first.value)) return [first, runner.bareName(first.value)];
  return [second, runner.runsPrograms ? 'script-or-program' : 'script'];
}

/** What follows a dash or a wider gap may be a description: `make test - runs the tests`. */
function namesInARow(operands: readonly ShellWord[]): readonly ShellWord[] {
  const isApart = (word: ShellWord, index: number): boolean => word.start > (operands[index - 1]?.end ?? Infinity) + 1;
  const end = operands.findIndex((word, index) => !isPlainName(word) || isApart(word, index));
  return end < 0 ? operands : operands.slice(0, end);
}

function callsIn(snippet: Snippet, command: ShellCommand): ScriptCall[] {
  const runner = RUNNERS.get(command.words[0]?.value ?? '');
  const read = runner && readArguments(runner, command);
  if (!runner || !read || read.folders.includes(undefined)) return [];
  const [word, meaning] = findName(runner, read.operands);
  if (!word || !meaning || !isPlainName(word)) return [];
  const mayBeProgram = meaning === 'script-or-program';
  const folders = read.folders.filter((it) => it !== undefined);
  const shared = { kind: runner.kind, snippet, mayBeProgram, folders, workspace: read.workspace };
  const names = runner.runsEachName ? namesInARow(read.operands) : [word];
  return names.map(({ value: name, start, end }) => ({ ...shared, name, span: { start, end } }));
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
