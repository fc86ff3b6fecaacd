// The commands and paths that a text bans outright.
import { findSnippets } from '../../../formats/code-snippets';
import type { Passage } from '../../../formats/passages';
import { readShell } from '../../../formats/shell';
import { isProgram } from './commands';
import { anyWord, insists } from './orders';

export interface Ban {
  readonly passage: Passage;
  /** `command`: with any arguments. `bare-command`: only as it is written. `touch`: any change, and new files too. */
  readonly kind: 'command' | 'bare-command' | 'read' | 'edit' | 'touch';
  readonly target: string;
}

/** The whole sentence, but for a reason or an alternative: "Never run `x` on main" bans less than `x`. */
const BAN =
  /(?:^|[.!] )[^\w`]*(?:never|do not|don['’]t) (run|use|read|edit|modify|touch) `([^`]+)`(?:[.!]?$|[.!;] | [-–—] |, use )/i;
const CONDITION = anyWord(
  'unless|without|except|exceptions?|if|when|while|until|only|before|after|during|here|there|ask|approval|' +
    'permission|confirm\\w*|directly|manually|alone|bare|instead of|locally|production|ci',
);
/** Under any other heading, such as "Releasing", a ban may hold for that task alone. */
const GENERAL_TITLE = anyWord("commands?|conventions?|guidelines?|git|general|tooling|don['’]ts?|package manage\\w+");
/** A deny rule can stop the tool that writes such a file, too. */
const WRITTEN_BY_A_TOOL = /generat|lock|built|build|dist\b|sync/i;
const PLAIN_PATH = /^[\w.][\w./-]*$/;
const PLAIN_COMMAND = /^[\w./:=@ -]+$/;

function holdsEverywhere(passage: Passage, passages: readonly Passage[]): boolean {
  const neighbours = passages.filter(({ headings }) => headings === passage.headings);
  const next = neighbours[neighbours.indexOf(passage) + 1];
  const introductions = neighbours.filter(({ start, text }) => start < passage.start && /:\W*$/.test(text));
  const context = [passage, ...introductions].map(({ text }) => text.replace(/`[^`]*`/g, ''));
  const titles = passage.headings.slice(passage.headings.length > 1 ? 1 : 0);
  const isUnderFileTitle = passage.headings === passages[0]?.headings;
  return (
    ![...context, ...titles].some((text) => CONDITION.test(text)) &&
    introductions.every(({ text }) => !/^\W*(?:in|on|for|to|with|under|inside)\b/i.test(text)) &&
    !/^\W*(?:except|unless|but)/i.test(next?.text ?? '') &&
    (isUnderFileTitle || titles.every((title) => insists(title) || GENERAL_TITLE.test(title)))
  );
}

async function commandBan(verb: string, target: string): Promise<Ban['kind'] | undefined> {
  const [command] = (PLAIN_COMMAND.test(target) && (await readShell(target))) || [];
  const words = command?.words.map(({ value }) => value) ?? [];
  const [program = '', subcommand = ''] = words;
  // "Never use `any`" is about code, and "never run `dev`" about a script.
  if (!isProgram(program) && !(/^[a-z]+$/.test(program) && /^[a-z-]+$/.test(subcommand) && verb === 'run'))
    return undefined;
  // "Never run `pytest`" can mean the whole suite, and leave one test allowed.
  return verb === 'use' || words.at(-1)?.startsWith('-') ? 'command' : 'bare-command';
}

function pathBan(verb: string, target: string, { text }: Passage): Ban['kind'] | undefined {
  if (!PLAIN_PATH.test(target) || target.includes('..') || WRITTEN_BY_A_TOOL.test(text)) return undefined;
  return verb === 'read' || verb === 'touch' ? verb : 'edit';
}

/** `source` is the text of the file that `passages` are all of. */
export async function findBans(source: string, passages: readonly Passage[]): Promise<Ban[]> {
  const bans: Ban[] = [];
  for (const passage of passages.filter(({ kind }) => kind === 'item' || kind === 'paragraph')) {
    const [, written, target] = BAN.exec(passage.text.replaceAll('**', '')) ?? [];
    if (!written || !target || !holdsEverywhere(passage, passages)) continue;
    const verb = written.toLowerCase();
    const kind = verb === 'run' || verb === 'use' ? await commandBan(verb, target) : pathBan(verb, target, passage);
    if (!kind) continue;
    // A second use in the file may be an exception.
    const lines = findSnippets(source).flatMap(({ text }) => text.split('\n'));
    const uses = lines.filter((line) => ` ${line.trim()} `.includes(` ${target} `));
    if (uses.length === 1) bans.push({ passage, kind, target });
  }
  return bans;
}
