// What the author of a mention that imports nothing may have meant, judged by the text alone.
import type { Span } from '../../../base/text';
import type { Mention } from '../../../formats/memory-document';
import { pathSpan } from '../../../formats/mentions';
import type { ImportMistake } from '../entries';

export interface Guess {
  readonly mistake: ImportMistake;
  /** As it would stand after the `@`. */
  readonly path: string;
  /** What a repair replaces, and the space that it needs on either side. */
  readonly span: Span;
  readonly before?: string;
  readonly after?: string;
}

export const DOCUMENT_NAME = /\.(md|mdx|mdc|markdown|txt|rst|adoc)$/i;

const LONGEST_PATH = 300;
const CLOSING_QUOTES: Readonly<Record<string, string>> = { '"': '"', "'": "'", '“': '”', '‘': '’', '<': '>' };
const PATH_WITHOUT_PUNCTUATION = /^(?:\S*?\.[A-Za-z\d]+|[\w./-]*\w)(?=[^\w\s./-]|\.(?!\w)|\s|$)/;
const KEYWORD_AND_PATH = /^(?:import|include):?[ \t]+["'`]?([^\s"'`@]*[^\s"'`@.,;:)])["'`]?;?/i;
const LEADING_VARIABLE = /^(?:\$\{?(\w+)\}?|%(\w+)%)[\\/]/;
const KEEPS_FROM_IMPORTING = ['`', '\\'];
const HOME_VARIABLES = ['HOME', 'USERPROFILE'];

/** The rest of the line after an `@`. */
class Tail {
  readonly text: string;
  /** Its first word, without the punctuation after it. */
  readonly word: string;

  constructor(
    source: string,
    readonly signAt: number,
  ) {
    this.text = /^.*/.exec(source.slice(signAt + 1, signAt + LONGEST_PATH))?.[0] ?? '';
    this.word = PATH_WITHOUT_PUNCTUATION.exec(this.text)?.[0] ?? '';
  }

  /** That the `@` and the next `length` characters stand for `path`. */
  guess(mistake: ImportMistake, path: string, length = this.word.length): Guess {
    const after = /^\S/.test(this.text.slice(length)) ? ' ' : '';
    return { mistake, path, span: { start: this.signAt, end: this.signAt + 1 + length }, after };
  }
}

function gluedGuess(tail: Tail, characterBefore: string): Guess {
  const { text, word } = tail;
  const quote = CLOSING_QUOTES[characterBefore];
  if (!quote || text[word.length] !== quote) return { ...tail.guess('punctuation', word), before: ' ' };
  const guess = tail.guess('quotes', word, word.length + 1);
  return { ...guess, span: { start: guess.span.start - 1, end: guess.span.end } };
}

function quotedGuess(tail: Tail): Guess | undefined {
  const quote = CLOSING_QUOTES[tail.text.charAt(0)];
  const closing = quote ? tail.text.indexOf(quote, 1) : -1;
  return closing > 0 ? tail.guess('quotes', tail.text.slice(1, closing), closing + 1) : undefined;
}

function keywordGuess(tail: Tail): Guess | undefined {
  const [written, path] = KEYWORD_AND_PATH.exec(tail.text) ?? [];
  return written && path && DOCUMENT_NAME.test(path) ? tail.guess('keyword', path, written.length) : undefined;
}

function variableGuess(tail: Tail, projectFolder: string): Guess | undefined {
  const variable = LEADING_VARIABLE.exec(tail.word);
  if (!variable) return undefined;
  const folder = HOME_VARIABLES.includes(variable[1] ?? variable[2] ?? '') ? '~' : projectFolder;
  const rest = tail.word.slice(variable[0].length).replaceAll('\\', '/');
  return tail.guess('variable', folder ? `${folder}/${rest}` : rest);
}

function spaceGuesses(tail: Tail): Guess[] {
  return [...tail.text.matchAll(/\.[A-Za-z\d]+\b/g)]
    .map((extension) => tail.text.slice(0, extension.index + extension[0].length))
    .filter((path) => /^[^@\\]* [^@\\]*$/.test(path))
    .slice(0, 2)
    .map((path) => tail.guess('space', path, path.length));
}

function wordGuess(tail: Tail, mention: Mention): Guess | undefined {
  const { word } = tail;
  if (word.includes('*')) return tail.guess('wildcard', word);
  if (word.includes('\\')) return tail.guess('backslash', word.replaceAll('\\', '/'));
  if (mention.flaw) return tail.guess('first-character', word);
  return word === mention.path ? undefined : tail.guess('punctuation', word);
}

/** The likeliest first. `projectFolder` is the way from the importing file to the folder that it speaks for. */
export function guessesFor(source: string, mention: Mention, projectFolder: string): Guess[] {
  const { start } = mention.span;
  if (KEEPS_FROM_IMPORTING.includes(source[start - 1] ?? ' ')) return [];
  const tail = new Tail(source, start);
  if (mention.flaw === 'glued-before') return [gluedGuess(tail, source.charAt(start - 1))];
  const plain = quotedGuess(tail) ?? keywordGuess(tail) ?? variableGuess(tail, projectFolder);
  if (plain) return [plain];
  const encoded: Guess[] = mention.path.includes('%20')
    ? [{ mistake: 'space', path: mention.path.replaceAll('%20', ' '), span: pathSpan(mention) }]
    : [];
  return [...spaceGuesses(tail), wordGuess(tail, mention) ?? [], ...encoded].flat();
}
