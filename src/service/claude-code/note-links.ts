import { type Note, noteOfLink, storeHolding } from '../../assistants/claude-code/memory/store';
import { linkTarget } from '../../features/claude-code/notes/notes';
import { findNoteLinks } from '../../formats/note-links';
import type { Completion, Link } from '../../model/language';
import { TEXT } from '../../workspace/text-reader';
import { type Context, fileIn, type FileParams, type TypingParams } from '../context';
import { rangeBefore, rangeIn } from '../language/open-instruction';
import { claudeAt } from './launch';

const TYPED_LINK = /(\[\[|\]\()([^[\]()]{0,200})$/;

const wikiName = ({ name, stem }: Note): string => (name && !/[\s[\]|#]/.test(name) ? name : stem);

export async function noteLinks(context: Context, params: FileParams): Promise<Link[]> {
  const launch = await claudeAt(context, params);
  const path = fileIn(launch, params.file);
  const store = await storeHolding(launch, path);
  const file = store && (await launch.disk.read(path, TEXT)).value;
  if (!file) return [];
  return findNoteLinks(file.source).flatMap((link) => {
    const note = noteOfLink(launch.disk, store.notes, path, link);
    return note ? [{ range: rangeIn(file, link.targetSpan), target: note.path }] : [];
  });
}

export async function noteCompletions(context: Context, params: TypingParams): Promise<Completion[]> {
  const [, opening, typed = ''] = TYPED_LINK.exec(params.lineStart) ?? [];
  if (!opening) return [];
  const launch = await claudeAt(context, params);
  const { paths } = launch.disk;
  const path = fileIn(launch, params.file);
  const notes = (await storeHolding(launch, path))?.notes ?? [];
  const range = rangeBefore(params.position, typed.length);
  return notes
    .filter((note) => note.path !== path)
    .map((note) => {
      const text = opening === '[[' ? wikiName(note) : linkTarget(paths.relative(paths.parent(path), note.path));
      return { range, kind: 'note', label: text, text, detail: note.description };
    });
}
