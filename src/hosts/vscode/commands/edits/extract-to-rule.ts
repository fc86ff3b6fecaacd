import * as vscode from 'vscode';
import {
  patternsNamedIn,
  planExtract,
  rulesFolderFor,
  type Section,
  sectionsOf,
} from '../../../analysis/edits/extract';
import { slugOf } from '../../../analysis/edits/names';
import type { Instruction } from '../../../assistants/claude-code/inventory';
import { tokens } from '../../../base/display';
import { Refusal } from '../../../base/refusal';
import type { Span } from '../../../base/text';
import type { MemoryDocument } from '../../../formats/memory-document';
import { estimateTokens } from '../../../formats/tokens';
import { offsetIn } from '../ranges';
import type { Services } from '../services';
import { askRule } from './ask-rule';
import { pickInstruction, subjectOf, type Target } from './pickers';
import { pick } from './prompts';

const canExtractFrom = ({ source: { kind, scope }, document }: Instruction): boolean =>
  !!document && scope !== 'managed' && (kind === 'claude-md' || kind === 'agents-md');

const sizeOf = ({ source }: MemoryDocument, { start, end }: Span): string =>
  tokens(estimateTokens(source.slice(start, end)));

/** The selection, or a section that the user picks, the one at the cursor first. */
async function partOf(document: MemoryDocument, selection: vscode.Selection | undefined): Promise<Section> {
  const span = selection && { start: offsetIn(document, selection.start), end: offsetIn(document, selection.end) };
  if (span && !selection.isEmpty)
    return { ...span, title: document.source.slice(span.start, span.end).trim().split('\n')[0] ?? '' };
  const sections = sectionsOf(document);
  if (!sections.length) throw new Refusal('This file has no headings. Select the text to extract.');
  const atCursor = span && sections.findLast(({ start }) => start <= span.start);
  return pick(
    'Extract to Rule: which section?',
    [...new Set([atCursor ?? [], sections].flat())].map((value) => ({
      value,
      label: value.title,
      description: sizeOf(document, value),
    })),
  );
}

export async function command(services: Services, target: Target): Promise<void> {
  const { session, projects, changes } = services;
  const editor = subjectOf(target) ? undefined : vscode.window.activeTextEditor;
  const open = editor && (await projects.instructionIn(editor.document));
  const isOpen = open && canExtractFrom(open);
  const { source, document, when } = isOpen
    ? open
    : await pickInstruction(services, target, 'Extract to Rule', canExtractFrom);
  if (!document) return;
  const launch = await session.launch();
  const part = await partOf(document, isOpen ? editor.selection : undefined);
  const rule = await askRule(services, launch, {
    title: 'Extract to Rule',
    base: source.folder,
    rulesFolder: rulesFolderFor(launch, source),
    proposals: await patternsNamedIn(launch, source.folder, document.source.slice(part.start, part.end)),
    name: () => slugOf(part.title, 'rule'),
    hint: when === 'launch' ? `Saves up to ${sizeOf(document, part)} at every launch` : undefined,
  });
  await changes.apply(await planExtract(launch, source, document, part, rule));
}
