import { offsetsOf, withoutBom } from './text';

export interface PhraseMatch {
  /** From 1. */
  readonly line: number;
  /** The line on which the match starts. */
  readonly text: string;
  /** Where in `text`. */
  readonly column: number;
}

const escaped = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Words to find in that order, whatever their case, also where they run on over the next line. */
export class Phrase {
  readonly words: readonly string[];
  private readonly pattern: RegExp;

  constructor(written: string) {
    this.words = written.normalize('NFC').split(/\s+/).filter(Boolean);
    this.pattern = new RegExp(this.words.map(escaped).join('\\s+') || '\\S', 'giu');
  }

  isIn(text: string): boolean {
    return text.normalize('NFC').search(this.pattern) >= 0;
  }

  /** At most one match a line. An empty phrase matches every line that is not blank. */
  *matchesIn(source: string): Generator<PhraseMatch> {
    const text = withoutBom(source).normalize('NFC').replace(/\r\n?/g, '\n');
    const pattern = new RegExp(this.pattern);
    let line = 1;
    let lineStart = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const breaks = offsetsOf(text.slice(lineStart, match.index), '\n');
      line += breaks.length;
      lineStart += (breaks.at(-1) ?? -1) + 1;
      const lineEnd = text.indexOf('\n', match.index);
      pattern.lastIndex = lineEnd < 0 ? text.length : lineEnd;
      yield { line, text: text.slice(lineStart, pattern.lastIndex), column: match.index - lineStart };
    }
  }
}
