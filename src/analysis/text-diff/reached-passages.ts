// The passages that an assistant gets of one file, each with its line in that file.
import { parseComments, parsePassages, type Passage } from '../../formats/passages';
import type { Disk } from '../../workspace/disk';
import { maskText } from '../masking';
import { type ReachedFile, readSource } from './reached-files';

export interface ReachedPassage extends Pick<Passage, 'text' | 'headings' | 'line'> {
  readonly path: string;
  readonly identity: string;
  readonly file: ReachedFile;
}

const trimmedLines = (text: string): string[] => text.split('\n').map((line) => line.trim());

/** For each line of `sent`, its line in `source`, from 1. What is sent may lack front matter, comments and an end. */
function traceLines(sent: string, source: string): number[] {
  const sourceLines = trimmedLines(source);
  const known = new Set(sourceLines);
  let next = 0;
  return trimmedLines(sent).map((line) => {
    const found = line && known.has(line) ? sourceLines.indexOf(line, next) : -1;
    if (found < 0) return next + 1;
    next = found + 1;
    return next;
  });
}

/** Undefined if the file is past our limits. */
export async function readPassages(
  disk: Disk,
  identity: string,
  file: ReachedFile,
): Promise<ReachedPassage[] | undefined> {
  const { path } = file;
  // The line break keeps a `---` at the top from being taken for front matter.
  const sent = `\n${file.text}`;
  // Masked here already, since a key of several lines cannot be told once it is cut into passages.
  const masked = await maskText(disk, { text: sent, path: disk.paths.isAbsolute(path) ? path : undefined });
  const passages = parsePassages(masked);
  if (!passages) return undefined;
  // A comment that is still here reaches the assistant, as with Codex or in a skill.
  const comments = parseComments(masked, passages);
  const lines = traceLines(sent, (await readSource(disk, path)) ?? file.text);
  return [...passages, ...comments]
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text))
    .map(({ text, headings, line }) => ({ text, headings, line: lines[line - 1] ?? 1, path, identity, file }));
}
