import { importTarget, isImportable } from '../../assistants/claude-code/import-target';
import type { ClaudeInstruction, ClaudeInventory } from '../../assistants/claude-code/inventory';
import { Wording } from '../../assistants/claude-code/wording';
import { tokens } from '../../base/display';
import type { Mention } from '../../formats/memory-document';
import { pathSpan, writeImport } from '../../formats/mentions';
import { type Completion, holds, type Hover, type Link } from '../../model/language';
import type { Context, FileParams, PositionParams, TypingParams } from '../context';
import { instructionIn, type OpenInstruction, rangeBefore, rangeIn } from '../language/open-instruction';

type ClaudeFile = ClaudeInstruction & Pick<OpenInstruction, 'document'> & { readonly inventory: ClaudeInventory };

const claudeFileIn = (context: Context, params: FileParams): Promise<ClaudeFile | undefined> =>
  instructionIn(context, { ...params, assistant: 'claude' }) as Promise<ClaudeFile | undefined>;

const WHEN = {
  launch: 'at every launch',
  folder: 'when Claude reads a file in this folder',
  pattern: 'when Claude reads a file that its own paths match',
} as const;

const TYPED_IMPORT = /(?:^|\s)@((?:[^\s\\]|\\ )*)$/;
const CANNOT_BE_WRITTEN = /[#\\\p{Cc}]/u;

/** An index of notes imports nothing. */
const mentionsOf = ({ source, document }: ClaudeFile): readonly Mention[] =>
  source.kind === 'index' ? [] : document.mentions;

async function targetOf({ inventory: { launch }, source }: ClaudeFile, path: string): Promise<string> {
  const { realPath } = await launch.disk.locate(source.path);
  return importTarget(launch, launch.disk.paths.parent(realPath), path);
}

async function describe(file: ClaudeFile, mention: Mention): Promise<string | undefined> {
  const { deadImports, instructions } = file.inventory;
  const wording = new Wording(file.inventory.launch);
  const dead = deadImports.find(
    ({ source }) =>
      source.import?.document === file.document && source.import.mention.span.start === mention.span.start,
  );
  if (dead) {
    const cause = wording.cause({ ...dead, source: { ...dead.source, import: undefined } });
    return `${wording.path(dead.source.path)} does not load: ${cause}.`;
  }
  const target = mention.flaw ? undefined : await targetOf(file, mention.path);
  const loaded = instructions.find(({ source }) => source.path === target);
  if (!loaded || loaded.when === 'never') return undefined;
  return `${wording.path(loaded.source.path)} loads ${WHEN[loaded.when]} (${tokens(loaded.tokens)}).`;
}

export async function importHover(context: Context, params: PositionParams): Promise<Hover | undefined> {
  const file = await claudeFileIn(context, params);
  if (!file) return undefined;
  for (const mention of mentionsOf(file)) {
    const range = rangeIn(file.document, mention.span);
    const text = holds(range, params.position) && (await describe(file, mention));
    if (text) return { range, text };
  }
  return undefined;
}

export async function importLinks(context: Context, params: FileParams): Promise<Link[]> {
  const file = await claudeFileIn(context, params);
  if (!file) return [];
  const links = new Map<number, Link>();
  for (const mention of mentionsOf(file).filter(({ flaw }) => !flaw)) {
    const target = await targetOf(file, mention.path);
    if ((await file.inventory.launch.disk.locate(target)).kind !== 'file') continue;
    links.set(mention.span.start, { range: rangeIn(file.document, pathSpan(mention)), target });
  }
  return [...links.values()];
}

export async function importCompletions(context: Context, params: TypingParams): Promise<Completion[]> {
  const typed = TYPED_IMPORT.exec(params.lineStart)?.[1];
  const file = typed === undefined ? undefined : await claudeFileIn(context, params);
  if (typed === undefined || !file || file.source.kind === 'index') return [];
  const { disk } = file.inventory.launch;
  const typedFolder = typed.slice(0, typed.lastIndexOf('/') + 1);
  const folder = await targetOf(file, typedFolder.replaceAll('\\ ', ' ') || '.');
  const range = rangeBefore(params.position, typed.length - typedFolder.length);
  const completions: Completion[] = [];
  for (const { name, kind } of (await disk.list(folder)) ?? []) {
    const targetKind = kind === 'link' ? (await disk.locate(disk.paths.child(folder, name))).kind : kind;
    if (name === '.git' || CANNOT_BE_WRITTEN.test(name)) continue;
    const text = typedFolder ? name.replaceAll(' ', '\\ ') : writeImport(name).slice(1);
    if (targetKind === 'folder') completions.push({ range, kind: 'folder', label: name, text: `${text}/` });
    else if (isImportable(disk.paths, name)) completions.push({ range, kind: 'file', label: name, text });
  }
  return completions;
}
