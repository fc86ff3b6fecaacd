// What a command or a piece of code does with a path that it names.
import { lineAround } from '../../base/text';
import { mayBeShell } from '../../formats/code-snippets';
import { NEEDS_NEXT_WORD, type Reference } from '../../formats/references';
import type { ShellWord } from '../../formats/shell';
import { readCommands } from '../../formats/snippet-commands';
import { FILE_IN_FOLDER } from './dead-reference';
import type { ReferringFile } from './referring-files';

const COMMENT = /^\s*(\/\/|\/?\*|#|--|<!--)/;
const MAKES_OR_REMOVES = /^(mkdir|touch|tee|rm|rmdir|mv|git|cp|test|\[)$/;

/** Any other file after `git add` is nearly always an example. */
const DATA_FILE = /\.(jsonl?|ya?ml|toml|lock)$/;

const isGitAdd = ([program, verb]: readonly ShellWord[]): boolean => program?.value === 'git' && verb?.value === 'add';

/** As in `ls a.md 2>/dev/null`, which allows for its not being there. */
const onlyLooks = ([program]: readonly ShellWord[], outputs: readonly ShellWord[]): boolean =>
  /^(ls|cat|stat)$/.test(program?.value ?? '') && outputs.some(({ value }) => value === '/dev/null');

/** Whether a command needs the path to be there. Other code has paths of its own, so only its comments count. */
export async function isUsedByCode(file: ReferringFile, { span, path }: Reference): Promise<boolean> {
  const snippet = file.references.snippetAround(span);
  if (!snippet || !mayBeShell(snippet)) {
    const { source } = file.text;
    return FILE_IN_FOLDER.test(path) && COMMENT.test(source.slice(lineAround(source, span.start).start, span.start));
  }
  for (const { words, outputs } of await readCommands(snippet)) {
    const index = [...words, ...outputs].findIndex(({ start, end }) => start <= span.start && span.end <= end);
    if (index < 0) continue;
    const isOutput = index >= words.length || /^(-o|--out\S*)$/.test(words[index - 1]?.value ?? '');
    if (isGitAdd(words)) return DATA_FILE.test(path);
    return !isOutput && !onlyLooks(words, outputs) && !MAKES_OR_REMOVES.test(words[0]?.value ?? '');
  }
  return true;
}

/** Whether one of the commands that name the path makes it, or allows for its not being there. */
export async function isMadeByCode(file: ReferringFile, references: readonly Reference[]): Promise<boolean> {
  for (const reference of references) {
    const snippet = reference.kind === 'word' && file.references.snippetAround(reference.span);
    if (snippet && mayBeShell(snippet) && !(await isUsedByCode(file, reference))) return true;
  }
  return false;
}

const ENDS_IN_NEED = new RegExp(`${NEEDS_NEXT_WORD}$`);

/** As in `./start.sh`. */
const STARTS_COMMAND = /(^|\n|&& )$/;

const WORKS_ELSEWHERE = /\b(cd ["~/$<.]|(ssh|clone|exec|mkdir)\b)/;

/** Whether the commands before it have left the project, or made a folder of their own. */
export function worksElsewhere({ references }: ReferringFile, { span }: Reference): boolean {
  const snippet = references.snippetAround(span);
  return !!snippet && WORKS_ELSEWHERE.test(snippet.text.slice(0, span.start - snippet.start));
}

/** As in `python scripts/seed.py`, which fails without the file. */
export function isNeededByCommand(file: ReferringFile, reference: Reference): boolean {
  const { kind, path, span } = reference;
  const snippet = kind === 'word' && file.references.snippetAround(span);
  if (!snippet || !mayBeShell(snippet)) return false;
  const before = snippet.text.slice(0, span.start - snippet.start);
  const lead = before.slice(-40);
  // As in `node scripts/seed`, a program may add the extension.
  if (!/\.\w+$/.test(path) && !lead.endsWith('cd ')) return false;
  const isRun = path.endsWith('.sh') && STARTS_COMMAND.test(lead);
  // After a `cd`, a bare name may be in any folder.
  if (!/[^.]\//.test(path) && /\bcd \S/.test(before)) return false;
  return (isRun || ENDS_IN_NEED.test(lead)) && !worksElsewhere(file, reference);
}

/** A command needs it, and nothing before it in the text changes the folder. A namesake elsewhere is then no help. */
export const isRunInPlace = (file: ReferringFile, references: readonly Reference[]): boolean =>
  references.some((it) => isNeededByCommand(file, it) && file.text.source.lastIndexOf('cd ', it.span.start) < 0);
