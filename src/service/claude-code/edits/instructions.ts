// Choosing an instruction file or a part of one, and excluding a file.
import { withListedBlocks } from '../../../analysis/cost/listed-blocks';
import { requireOutline } from '../../../analysis/edits/file-changes';
import { shortName } from '../../../analysis/edits/short-name';
import { describeSource } from '../../../assistants/claude-code/describe';
import type { ClaudeInstruction } from '../../../assistants/claude-code/inventory';
import { Wording } from '../../../assistants/claude-code/wording';
import { Refusal } from '../../../base/refusal';
import { lineAt, linesOf, type Span } from '../../../base/text';
import { planExclude, planInclude } from '../../../features/claude-code/edits/settings';
import { estimateTokens } from '../../../formats/tokens';
import type { Range } from '../../../model/language';
import type { EntryAction, Scope } from '../../../model/stack';
import { type At, type Context, fileIn, type PathParams } from '../../context';
import { claudeAt, claudeInventory } from '../launch';
import { type Excerpt, findInstruction } from './find';
import { planning } from './planning';

export interface InstructionChoice {
  readonly path: string;
  readonly shownPath: string;
  readonly scope: Scope;
  readonly isOpen: boolean;
}

export interface ExcerptChoice extends Excerpt {
  readonly title: string;
  /** From 1. */
  readonly line: number;
  readonly tokens: number;
}

/** The files that allow `action`, the open one first. */
export async function instructionsFor(
  context: Context,
  params: At & { readonly action: EntryAction; readonly openFile?: string },
): Promise<InstructionChoice[]> {
  const launch = await claudeAt(context, params);
  const open = params.openFile ? [fileIn(launch, params.openFile)] : [];
  const { instructions } = await claudeInventory(context, launch, await context.scans.unlessCancelled(launch), open);
  const wording = new Wording(launch);
  // An imported AGENTS.md or a rule offers no such action in the views, and can still be split while it is open.
  const isOpenText = ({ source, document }: ClaudeInstruction): boolean =>
    params.action === 'extract' && open.includes(source.path) && !!document && source.kind !== 'index';
  return instructions
    .filter((it) => isOpenText(it) || describeSource(wording, it).actions?.includes(params.action))
    .map(({ source: { path, scope } }) => ({ path, scope, shownPath: wording.path(path), isOpen: open.includes(path) }))
    .sort((a, b) => Number(b.isOpen) - Number(a.isOpen));
}

/** The text of `selection` if there is one, or else the file's sections and large listings. */
export async function parts(
  context: Context,
  params: PathParams & { readonly selection?: Range },
): Promise<ExcerptChoice[]> {
  const launch = await claudeAt(context, params);
  const { source, document } = await findInstruction(context, launch, params.path);
  if (!document || document.isWithheld || source.scope === 'managed')
    throw new Refusal(`No text can be taken out of ${shortName(launch, source.path)}.`);
  const lines = linesOf(document);
  const partOf = ({ start, end, title }: Span & { readonly title?: string }): ExcerptChoice => {
    const text = document.source.slice(start, end);
    const line = lineAt(document, start);
    const firstLine = /\S.*/.exec(text)?.[0] ?? '';
    return { path: source.path, start, text, line, title: title ?? firstLine, tokens: estimateTokens(text) };
  };
  const { selection } = params;
  if (selection) return [partOf({ start: lines.offsetAt(selection.start), end: lines.offsetAt(selection.end) })];
  return withListedBlocks(document, requireOutline(document.source).sections).map(partOf);
}

export const exclude = planning(async (launch, { path }: PathParams, context) =>
  planExclude(launch, (await findInstruction(context, launch, path)).source),
);

export const include = planning(async (launch, { path }: PathParams, context) =>
  planInclude(launch, (await findInstruction(context, launch, path)).source),
);
