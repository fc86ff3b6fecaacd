// The code spans that are globs, such as `electron/*-handlers.ts`.
import type { Snippet } from './code-snippets';

export interface PlainGlob {
  readonly span: Snippet;
  /** What stands before the first name with a star. */
  readonly folder: string;
  /** It matches the glob below any folder. */
  readonly pattern: RegExp;
}

/** One that ends in a star only stands for its folder. */
const GLOB = /^(\.?\w[\w./-]{0,200})\/[\w.-]{0,99}(?:\*[\w./-]{0,99}){1,3}(?<![*.]|\*\/)$/;

/** They could make its pattern slow. */
const TWO_STARS_IN_A_NAME = /\*[^/*]+\*|\*\*[^/]/;

export function readGlob(snippet: Snippet): PlainGlob[] {
  const { text } = snippet;
  const folder = text.includes('*') && GLOB.exec(text)?.[1];
  if (!folder || TWO_STARS_IN_A_NAME.test(text)) return [];
  const names = text.replaceAll('.', '\\.').replace(/\*\*\/|\*/g, (stars) => (stars === '*' ? '[^/]*' : '(.*/)?'));
  return [{ span: snippet, folder, pattern: new RegExp(`(^|/)${names}${text.endsWith('/') ? '' : '$'}`) }];
}
