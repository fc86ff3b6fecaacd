// The words of a text that have a dot or a slash in them, with or without any mark of a path.
import type { Reference } from './references';

/** It is found from its last dot or slash, which is far quicker than from its start. */
const WORD = /[./][\w-]{1,99}\/?(?![\w/-]|\.\w)(?<=(?<![\w./-])((?:[\w./-]{0,200}\/)?([\w.-]{1,99})\/?))/g;

/** Those whose last name `counts`. */
export function findPlainPaths(source: string, counts: (name: string) => boolean): Reference[] {
  const found: Reference[] = [];
  for (const { 0: ending, 1: path = '', 2: name = '', index } of source.matchAll(WORD)) {
    const end = index + ending.length;
    if (counts(name)) found.push({ kind: 'prose', path, span: { start: end - path.length, end } });
  }
  return found;
}
