// The code spans and fenced blocks of a Markdown text, found without the slow parser. `References.isReal` confirms one.
import type { Span } from '../base/text';

export interface Snippet extends Span {
  readonly text: string;
  /** Only of a fenced block: in lower case, and empty if it names none. */
  readonly language?: string;
}

const FENCE = /^[ \t>\uFEFF]{0,40}(?:(?:[-*+]|\d+\.) +)?(`{3,40}|~{3,40})[ \t]{0,9}([\w+-]{0,40})[^`\n]{0,400}$/gm;
const CODE_SPAN = /`([^`\n]{1,400})`/g;

function findBlocks(source: string): Snippet[] {
  const blocks: Snippet[] = [];
  let open: { marks: string; language: string; start: number } | undefined;
  for (const { 0: line, 1: marks = '', 2: language = '', index } of source.matchAll(FENCE)) {
    if (!open) open = { marks, language: language.toLowerCase(), start: index + line.length + 1 };
    else if (!language && marks.startsWith(open.marks)) {
      blocks.push({ start: open.start, end: index, text: source.slice(open.start, index), language: open.language });
      open = undefined;
    }
  }
  return blocks;
}

/**
 * The blocks marked as Markdown, as their authors mean them. To a parser, the end of a block inside one ends it too,
 * and the rest of the template is ordinary text.
 */
export function findTemplates(source: string): Span[] {
  const templates: Span[] = [];
  let [start, depth] = [0, 0];
  for (const { 2: language = '', index } of source.matchAll(FENCE)) {
    if (depth) {
      depth += language ? 1 : -1;
      if (!depth) templates.push({ start, end: index });
    } else if (/^(markdown|md)$/i.test(language)) [start, depth] = [index, 1];
  }
  return templates;
}

function findSpans(source: string, from: number, to: number): Snippet[] {
  return [...source.slice(from, to).matchAll(CODE_SPAN)].map(({ 1: text = '', index }) => {
    const start = from + index + 1;
    return { start, end: start + text.length, text };
  });
}

/** In source order. */
export function findSnippets(source: string): Snippet[] {
  const blocks = findBlocks(source);
  const spansBefore = (index: number): Snippet[] =>
    findSpans(source, blocks[index - 1]?.end ?? 0, blocks[index]?.start ?? source.length);
  return blocks.flatMap((block, index) => [...spansBefore(index), block]).concat(spansBefore(blocks.length));
}

/** Whether it is marked as commands. */
export const isShellBlock = ({ language = '' }: Snippet): boolean =>
  /^(sh|bash|zsh|fish|shell|shell-?session|console|terminal|powershell|pwsh|ps1|cmd|bat)$/.test(language);

/** Whether it may hold commands: a shell block, a code span, or a block that names no language. */
export const mayBeShell = (snippet: Snippet): boolean => !snippet.language || isShellBlock(snippet);
