import { storeHolding } from '../../assistants/claude-code/memory/store';
import type { Span } from '../../base/text';
import type { MemoryDocument } from '../../formats/memory-document';
import type { Unseen } from '../../model/language';
import { cutText } from '../../model/stack-words';
import { type Context, fileIn, type FileParams } from '../context';
import { instructionIn, type OpenInstruction, rangeIn } from '../language/open-instruction';
import { claudeAt } from './launch';

type Reading = Pick<OpenInstruction, 'document' | 'cut'>;

async function readingOf(context: Context, params: FileParams): Promise<Reading | undefined> {
  const launch = await claudeAt(context, params);
  const path = fileIn(launch, params.file);
  const store = await storeHolding(launch, path);
  return store && launch.disk.paths.same(store.indexPath, path) ? store.index : instructionIn(context, params);
}

const commentsOf = ({ removed, source }: MemoryDocument): Span[] =>
  removed.map(({ start, end }) => ({ start, end: start + source.slice(start, end).trimEnd().length }));

/** Comment blocks, and all below a cut. */
export async function unseen(context: Context, params: FileParams): Promise<Unseen> {
  const { document, cut } = (await readingOf(context, params)) ?? {};
  if (!document) return { ranges: [] };
  const comments = commentsOf(document).filter(({ end }) => !cut || end <= cut.offset);
  const ranges = comments.map((span) => rangeIn(document, span));
  if (!cut) return { ranges };
  const lost = rangeIn(document, { start: cut.offset, end: document.source.length });
  return { ranges: [...ranges, lost], cut: { position: lost.start, text: cutText(cut) } };
}
