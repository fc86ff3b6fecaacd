// Turns a note, with all that the index and its front matter say, into a section of an instruction file.
import { requireOutline, textOf } from '../../../analysis/edits/file-changes';
import { edited } from '../../../analysis/edits/spans';
import { noteOfLink } from '../../../assistants/claude-code/memory/store';
import { isRecord, uniqueBy } from '../../../base/collections';
import { applyEdits, offsetsOf, type Span, withLineEnding, withoutBom } from '../../../base/text';
import { parseDocument } from '../../../formats/document';
import { readFields } from '../../../formats/fields';
import { findFrontMatter } from '../../../formats/front-matter';
import { pathSpan } from '../../../formats/mentions';
import { findNoteLinks, type NoteLink, withoutTarget } from '../../../formats/note-links';
import type { Disk } from '../../../workspace/disk';
import { looseName } from '../edits/names';
import { removalOfNote } from './forget';
import type { IndexEntry } from './index-entries';
import { underOneHeading } from './note-headings';
import type { StoredNote } from './notes';

export interface NoteSection {
  readonly text: string;
  /** The names in links to other notes, which are now plain words. */
  readonly unlinked: readonly string[];
  /** The paths after an `@`, which are now kept from being imports. */
  readonly unimported: readonly string[];
}

/** Fields that file a note, and say nothing to Claude. `name` and `description` get places of their own. */
const FILING = ['name', 'description', 'type', 'node_type', 'originSessionId', 'modified'];

const valueText = (value: unknown): string => {
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  if (Array.isArray(value)) return value.map(valueText).join(', ');
  return typeof value === 'string' ? value.trim() : JSON.stringify(value);
};

function otherFields(fields: Readonly<Record<string, unknown>>): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (key === 'metadata' && isRecord(value)) return otherFields(value);
    return FILING.includes(key) || value === null ? [] : [`${key}: ${valueText(value)}`];
  });
}

/** The body, and what else the front matter says. */
function partsOf(source: string): { body: string; remarks: string[] } {
  const frontMatter = findFrontMatter(source);
  const fields = readFields(source);
  // A block that gave no field may be prose between two rules, and a `---` in a value ends the block early: keep those whole.
  const isPlainBlock = frontMatter && Object.keys(fields).length && source[frontMatter.span.end - 1] === '\n';
  if (!isPlainBlock) return { body: withoutBom(source).trim(), remarks: [] };
  const yaml = source.slice(frontMatter.span.start, frontMatter.span.end);
  const comments = yaml.match(/(?<=^#+ +)\S.*/gm) ?? [];
  // YAML takes the end of `Fix issue #12 first` for a comment, and `1.10` or `01234` for other numbers.
  const altered = yaml.match(/(?<=^[ \t]*)[\w-]+: +(?:[^\s"'].* #.*|0\d+|\d+\.\d*0)$/gm) ?? [];
  const keyOf = (line: string): string => line.slice(0, line.indexOf(':'));
  const others = otherFields(fields).filter((field) => !altered.some((line) => keyOf(line) === keyOf(field)));
  const asWritten = altered.map((line) => line.replace(/^description: +/, ''));
  return { body: source.slice(frontMatter.bodyStart).trim(), remarks: [...others, ...asWritten, ...comments] };
}

/** What an entry says: its title and its hook apart if it starts with the link, else its sentence. */
function saidIn(source: string, { start, end, pointers }: IndexEntry): string[] {
  const [first] = pointers;
  const leads = first && !/\p{L}/u.test(source.slice(start, first.start));
  const from = leads ? first.end : start;
  const edits = pointers.map((it) => ({ ...it, text: it.words }));
  const text = edited(source, { start: from, end }, edits).trim();
  if (!leads) return [text.replace(/^(?:[-*+]|\d+[.)])\s+/, '')];
  return [first.words.replace(/\\(.)/g, '$1'), text.replace(/^[`*_\s]*[—–:-]?\s*/, '')];
}

/** A statement that ends in an ellipsis was cut from a longer one. */
export function says(paragraphs: readonly string[], statement: string): boolean {
  const plain = (text: string): string => text.replace(/\s+/g, ' ').toLowerCase();
  const whole = plain(paragraphs.join(' '));
  const words = plain(statement).replace(/…$/, '');
  if (statement.endsWith('…')) return whole.includes(words);
  // "Use port 8080" does not say "Use port 80".
  return offsetsOf(whole, words).some((at) => !/[\p{L}\p{N}]/u.test(whole.charAt(at + words.length)));
}

async function withoutImports(disk: Disk, folder: string, text: string): Promise<{ text: string; paths: string[] }> {
  const { mentions } = await parseDocument({ source: text });
  const { codeSpans } = requireOutline(text);
  const isInCode = (span: Span): boolean => codeSpans.some(({ start, end }) => start < span.start && span.start < end);
  const sound = mentions.filter(({ flaw }) => !flaw);
  const imports = [];
  for (const mention of uniqueBy(sound, ({ span }) => span.start)) {
    // A backslash would spoil `npm i @types/node`, so in code only the name of a file gets one.
    const likePath = isInCode(mention.span) ? /\.\w/ : /[./]/;
    const couldImport =
      likePath.test(mention.path.replace(/\.$/, '')) || (await disk.exists(disk.paths.resolve(folder, mention.path)));
    if (couldImport) imports.push(mention);
  }
  const edits = imports.map(pathSpan).map((span) => {
    const written = text.slice(span.start, span.end);
    // In a list, Claude Code finds imports in code too.
    return { ...span, text: isInCode(span) ? `\\${written}` : `\`${written}\`` };
  });
  return { text: applyEdits(text, edits), paths: imports.map(({ path }) => `@${path}`) };
}

/** Not `list[[1]]`, the shell's `[[ -f x ]]`, or a line of indented code. */
const readsAsLink = (text: string, { span, target }: NoteLink): boolean =>
  target === target.trim() &&
  !/[\w\])]$|^(?: {4}|\t)(?!\s*[-*+\d])/.test(text.slice(text.lastIndexOf('\n', span.start) + 1, span.start));

/** `folder` is where the section goes. */
export async function sectionOfNote(disk: Disk, { store, note }: StoredNote, folder: string): Promise<NoteSection> {
  const { body, remarks } = partsOf((await textOf(disk, note.path)) ?? '');
  const { heading, rest } = underOneHeading(body, note.name ?? note.stem);
  const index = store.index?.document.source ?? '';
  const entries = removalOfNote(disk, store, note, 'certain').entries.flatMap((entry) => saidIn(index, entry));

  const isWrittenOut = remarks.some((remark) => remark.startsWith(`${note.description} #`));
  const lead: string[] = [];
  for (const statement of [note.name, isWrittenOut ? undefined : note.description, ...entries, ...remarks]) {
    const isNew =
      statement && looseName(statement) !== looseName(note.stem) && !says([heading, ...lead, rest], statement);
    if (isNew) lead.push(statement);
  }
  const whole = withLineEnding(`${[heading, ...lead, rest].filter(Boolean).join('\n\n')}\n`, '\n');

  const links = findNoteLinks(whole).filter(
    (link) => noteOfLink(disk, store.notes, note.path, link) ?? (link.kind === 'name' && readsAsLink(whole, link)),
  );
  const unlinking = links.map((link) => ({ ...link.span, text: withoutTarget(whole, link) }));
  const { text, paths } = await withoutImports(disk, folder, applyEdits(whole, unlinking));
  return { text, unlinked: [...new Set(links.map(({ target }) => target))], unimported: paths };
}
