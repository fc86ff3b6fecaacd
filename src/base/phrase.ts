import { escapeRegExp, offsetsOf, type Span, withoutBom } from './text';

export interface PhraseMatch {
  /** From 1. */
  readonly line: number;
  /** The line on which the match starts. */
  readonly text: string;
  /** Where in `text`. */
  readonly column: number;
}

/** Where letters or digits meet other signs. */
const WORD_EDGE = /(?<=[\p{L}\p{N}])(?![\p{L}\p{N}])|(?<![\p{L}\p{N}])(?=[\p{L}\p{N}])/u;

/** Of code spans, emphasis and quotations. */
const MARKS = ['`', '*', '_', '~', '>'];

/**
 * Words to find in that order, whatever their case, also where they run on over the next line.
 * Markdown's marks may stand between them: `port 8443` is found in `**port** 8443`.
 */
export class Phrase {
  /** Each stands in a matching text as it is, but for its case. */
  readonly words: readonly string[];
  private readonly pattern: RegExp;

  constructor(written: string) {
    const withoutCodeMarks = written.replaceAll('`', '');
    const wanted = (withoutCodeMarks.trim() ? withoutCodeMarks : written).normalize('NFC');
    // A mark that the phrase itself has, as in `*.ts`, is meant.
    const marks = MARKS.filter((mark) => !wanted.includes(mark)).join('');
    const terms = wanted.split(/\s+/).filter(Boolean);
    const patternOf = (term: string): string => term.split(WORD_EDGE).map(escapeRegExp).join(`[${marks}]*`);
    this.words = terms.flatMap((term) => term.split(WORD_EDGE));
    this.pattern = new RegExp(terms.map(patternOf).join(`[${marks}]*\\s[\\s${marks}]*`) || '\\S', 'giu');
  }

  isIn(text: string): boolean {
    return text.normalize('NFC').search(this.pattern) >= 0;
  }

  /** Every match in a text that is in NFC. */
  spansIn(text: string): Span[] {
    return Array.from(text.matchAll(this.pattern), ({ 0: match, index }) => ({
      start: index,
      end: index + match.length,
    }));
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
