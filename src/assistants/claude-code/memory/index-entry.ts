import { sum } from '../../../base/collections';
import { LIMITS } from '../../../base/limits';
import { DOCUMENT } from '../../../formats/document-reader';
import { FIELDS, findMarkdownFiles } from '../../../formats/markdown-files';
import { tokensOf } from '../../../formats/document';
import { estimateTokens } from '../../../formats/tokens';
import type { Disk } from '../../../workspace/disk';
import type { LoadedFile, Skipped, Source } from '../entries';
import { INDEX_NAME, MADE_UP_INDEX_BUDGET, MADE_UP_LINE_LENGTH, UNINDEXED_FOLDERS } from '../names';
import { asAgentIndex, firstLines, readIndex } from './index-text';

export const indexSource = ({ paths }: Disk, folder: string, scope: 'auto-memory' | 'agent-memory'): Source => ({
  path: paths.child(folder, INDEX_NAME),
  scope,
  kind: 'index',
  folder,
});

function isListed(relative: string): boolean {
  const parts = relative.split('/');
  const name = parts.pop();
  return (
    name !== INDEX_NAME && !/[[\]()]|(^|\/)\./.test(relative) && !parts.some((part) => UNINDEXED_FOLDERS.includes(part))
  );
}

/** The index that Claude Code makes up from the notes when there is no MEMORY.md. Undefined past our limit. */
async function madeUpIndex(disk: Disk, folder: string): Promise<string | undefined> {
  const notes = (await findMarkdownFiles(disk, folder)).filter(
    ({ path, isLink }) => !isLink && isListed(disk.paths.relative(folder, path)),
  );
  const listed = notes.slice(0, MADE_UP_INDEX_BUDGET.lines);
  const located = await Promise.all(listed.map(({ path }) => disk.locate(path)));
  if (sum(located, ({ size }) => size) > LIMITS.stackCharacters) return undefined;
  const lines = await Promise.all(
    listed.map(async ({ path }) => {
      const description = (await disk.read(path, FIELDS)).value?.fields.description;
      const hook = typeof description === 'string' ? description.replace(/\s+/g, ' ').trim() : '';
      const line = `- [${disk.paths.name(path).slice(0, -3)}](${disk.paths.relative(folder, path)})${hook && ` — ${hook}`}`;
      return hook && line.length > MADE_UP_LINE_LENGTH ? `${line.slice(0, MADE_UP_LINE_LENGTH - 1).trimEnd()}…` : line;
    }),
  );
  return firstLines(lines.join('\n'), MADE_UP_INDEX_BUDGET);
}

export async function indexEntry(disk: Disk, source: Source): Promise<LoadedFile | Skipped | undefined> {
  const { value, fault } = await disk.read(source.path, DOCUMENT);
  if (fault === 'missing') {
    const text = source.scope === 'auto-memory' && (await madeUpIndex(disk, source.folder));
    if (text === undefined) return { source, cause: { kind: 'undetermined', limit: 'stack-size' } };
    return text
      ? { source, when: 'launch', reason: { kind: 'made-up-index' }, text, tokens: estimateTokens(text) }
      : undefined;
  }
  if (!value) return { source, cause: { kind: fault } };
  const document = source.scope === 'agent-memory' ? asAgentIndex(value) : value;
  const { text, cut } = readIndex(document);
  if (!text) return { source, document, cause: { kind: 'blank' } };
  const tokens = document.isWithheld ? tokensOf(document) : estimateTokens(text);
  return { source, when: 'launch', reason: { kind: 'index' }, document, text, tokens, cut };
}
