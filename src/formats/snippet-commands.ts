import { memoize } from '../base/cache';
import type { Snippet } from './code-snippets';
import { readShell, type ShellCommand, type ShellWord } from './shell';

const PROMPT = /^([ \t]*)[$%❯](?= )/gm;

/** To a shell, `<name>` is two redirections. It is made a variable of the same length. */
const PLACEHOLDER = /<[^\s<>][^<>\n]{0,60}>/g;

/** The commands of a code span or block as people write them down, with spans in the whole text. */
export const readCommands = memoize(async ({ text, start }: Snippet): Promise<ShellCommand[]> => {
  const plain = text.replace(PROMPT, '$1 ').replace(PLACEHOLDER, ({ length }) => '$'.padEnd(length, '_'));
  const placed = (word: ShellWord): ShellWord => ({ ...word, start: start + word.start, end: start + word.end });
  const commands = (await readShell(plain)) ?? [];
  return commands.map((it) => ({ ...it, words: it.words.map(placed), outputs: it.outputs.map(placed) }));
});
