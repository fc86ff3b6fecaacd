// The commands in a piece of shell, read by a real parser and never run.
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
  /** Where each earlier `cd` went that is still in force, in order. Undefined for one that does not say. */
  readonly folders: readonly (string | undefined)[];
}

/** More `cd`s than this leave the folder unknown. */
const MAX_FOLDERS = 20;

const wordOf = ({ value, text, pos, end }: Word): ShellWord => ({
  value,
  start: pos,
  end,
  isLiteral: !/[$`*?{]/.test(text.replace(/'[^']*'/g, '')),
});

function commandOf({ name, args, redirects }: Command, folders: ShellCommand['folders']): ShellCommand {
  const words = [...(name ? [name] : []), ...args.filter((it) => it.type === 'Word')];
  const outputs = redirects.flatMap((it) => (it.type === 'Redirect' && it.operator.includes('>') && it.target) || []);
  return { words: words.map(wordOf), outputs: outputs.map(wordOf), folders };
}

function foldersAfter({ words: [program, target], folders }: ShellCommand): ShellCommand['folders'] {
  if (!program || !['cd', 'pushd', 'popd'].includes(program.value)) return folders;
  if (folders.length === MAX_FOLDERS) return [undefined];
  return [...folders, target?.isLiteral && !target.value.startsWith('-') ? target.value : undefined];
}

/** Undefined past our limits. */
async function walkScript<T>(text: string, walk: (script: ParsedScript) => T): Promise<T | undefined> {
  if (text.length > LIMITS.shellCharacters) return undefined;
  const { parse } = await import('unbash');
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
  const commands = await walkScript(text, (script) => leadingCommands(script.commands[0]?.command));
  return (commands ?? []).map((command) => (command ? commandOf(command, []).words.map(({ value }) => value) : []));
}

/** In source order. What does not parse is passed over. Undefined past our limits. */
export async function readShell(text: string): Promise<ShellCommand[] | undefined> {
  const { forEachChild } = await import('unbash');
  const commands: ShellCommand[] = [];
  const nesting = new Allowance(LIMITS.nesting);
  let folders: ShellCommand['folders'] = [];

  function visit(node: SyntaxNode): void {
    // The positions in escaped backticks are not those of `text`.
    if (node.type === 'Script' && node.source !== undefined) return;
    const outside = folders;
    const command = node.type === 'Command' ? commandOf(node, folders) : undefined;
    if (command) commands.push(command);
    nesting.descend(() => forEachChild(node, visit));
    if (command) folders = foldersAfter(command);
    else if (node.type === 'Subshell' || node.type === 'Script') folders = outside;
  }

  return walkScript(text, (script) => {
    visit(script);
    return commands;
  });
}
