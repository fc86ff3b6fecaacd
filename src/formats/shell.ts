// The commands in a piece of shell, read by a real parser and never run.
import type * as Unbash from 'unbash';
import type { Command, ParsedScript, SyntaxNode, Word } from 'unbash';
import { Allowance, withinLimits } from '../base/allowance';
import { LIMITS } from '../base/limits';
import type { Span } from '../base/text';

export interface ShellWord extends Span {
  /** Without its quotes. */
  readonly value: string;
  /** False if it has a variable, a wildcard or a substitution. */
  readonly isLiteral: boolean;
}

export interface ShellCommand {
  /** The program, then its arguments. */
  readonly words: readonly ShellWord[];
  /** The files that it redirects to. */
  readonly outputs: readonly ShellWord[];
  /** The files that it takes its input from, by `<`. */
  readonly inputs: readonly ShellWord[];
  /** Whether it has run if the whole text succeeded. False in a branch, a loop or a function. */
  readonly isCertain: boolean;
  /** Where each earlier `cd` went that is still in force, in order. Undefined for one that does not say. */
  readonly folders: readonly (string | undefined)[];
}

/** More `cd`s than this leave the folder unknown. */
const MAX_FOLDERS = 20;

const BRANCHING = new Set(['If', 'For', 'ArithmeticFor', 'While', 'Case', 'Select', 'Function']);

const wordOf = ({ value, text, pos, end }: Word): ShellWord => ({
  value,
  start: pos,
  end,
  isLiteral: !/[$`*?{]/.test(text.replace(/'[^']*'/g, '')),
});

function commandOf(
  { name, args, redirects }: Command,
  folders: ShellCommand['folders'],
  isCertain: boolean,
): ShellCommand {
  const words = [...(name ? [name] : []), ...args.filter((it) => it.type === 'Word')];
  const outputs = redirects.flatMap((it) => (it.type === 'Redirect' && it.operator.includes('>') && it.target) || []);
  const inputs = redirects.flatMap((it) => (it.type === 'Redirect' && it.operator === '<' && it.target) || []);
  return { words: words.map(wordOf), inputs: inputs.map(wordOf), outputs: outputs.map(wordOf), folders, isCertain };
}

function foldersAfter({ words: [program, target], folders }: ShellCommand): ShellCommand['folders'] {
  if (!program || !['cd', 'pushd', 'popd'].includes(program.value)) return folders;
  if (folders.length === MAX_FOLDERS) return [undefined];
  return [...folders, target?.isLiteral && !target.value.startsWith('-') ? target.value : undefined];
}

/** Undefined past our limits. */
function walkScript<T>(parse: typeof Unbash.parse, text: string, walk: (script: ParsedScript) => T): T | undefined {
  if (text.length > LIMITS.shellCharacters) return undefined;
  // A CR becomes a space, so that no offset moves.
  const withLf = text.replace(/(\\?)\r\n/g, ' $1\n');
  return withinLimits(() => walk(parse(withLf)));
}

/** The commands that `node` starts with, joined by `&&` at most. Undefined for one that is more than a list of words. */
function leadingCommands(node: SyntaxNode | undefined): (Command | undefined)[] {
  if (node?.type === 'Pipeline') return leadingCommands(node.commands[0]);
  if (node?.type !== 'AndOr') return [node?.type === 'Command' ? node : undefined];
  const [first, second] = node.commands;
  return [...leadingCommands(first), ...(node.operators[0] === '&&' ? leadingCommands(second) : [])];
}

/** The words of the first command, and of the one after its `&&`. None past our limits. */
export async function readLeadingWords(text: string): Promise<string[][]> {
  const { parse } = await import('unbash');
  const commands = walkScript(parse, text, (script) => leadingCommands(script.commands[0]?.command));
  return (commands ?? []).map((command) =>
    command ? commandOf(command, [], true).words.map(({ value }) => value) : [],
  );
}

/** In source order. What does not parse is passed over. Undefined past our limits. */
export type ShellReader = (text: string) => ShellCommand[] | undefined;

export async function loadShellReader(): Promise<ShellReader> {
  const parser = await import('unbash');
  return (text) => readWith(parser, text);
}

export const readShell = async (text: string): Promise<ShellCommand[] | undefined> => (await loadShellReader())(text);

function readWith({ forEachChild, parse }: typeof Unbash, text: string): ShellCommand[] | undefined {
  const commands: ShellCommand[] = [];
  const nesting = new Allowance(LIMITS.nesting);
  let folders: ShellCommand['folders'] = [];
  let last: SyntaxNode | undefined;

  /** Success proves that all of `a && b` ran only if nothing comes after it. */
  function runsWith(node: SyntaxNode, child: SyntaxNode): boolean {
    if (node.type !== 'AndOr') return !BRANCHING.has(node.type);
    return child === node.commands[0] || (node === last && !node.operators.includes('||'));
  }

  function visit(node: SyntaxNode, isCertain: boolean): void {
    // The positions in escaped backticks are not those of `text`.
    if (node.type === 'Script' && node.source !== undefined) return;
    const outside = folders;
    const command = node.type === 'Command' ? commandOf(node, folders, isCertain) : undefined;
    if (command) commands.push(command);
    nesting.descend(() => forEachChild(node, (child) => visit(child, isCertain && runsWith(node, child))));
    if (command) folders = foldersAfter(command);
    else if (node.type === 'Subshell' || node.type === 'Script') folders = outside;
  }

  return walkScript(parse, text, (script) => {
    last = script.commands.at(-1)?.command;
    visit(script, true);
    return commands;
  });
}
