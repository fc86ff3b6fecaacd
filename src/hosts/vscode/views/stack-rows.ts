// The rows of a stack's entries.
import { capitalized, tokens } from '../../../base/display';
import type { Branch } from '../../../model/import-tree';
import type { Hook, Listed, Loaded, Skipped } from '../../../model/stack';
import { kindNoun, SCOPES } from '../../../model/stack-words';
import type { StackAnswer } from '../../../service/stack';
import type { Session } from '../session';
import { iconOf, plain, tagsOf, visit } from './entry-rows';
import { briefTokens, fitted, wrapped } from './fit';
import type { Row } from './row-tree';

const SHOW_CONTEXT = { title: 'Show', command: 'memoryStack.showContext' };

const DEPTH_OF_REMEDIES = 2;

function tooltipOf(stack: StackAnswer, entry: Loaded | Skipped, ...remarks: string[]): string {
  const size = entry.tokens === undefined ? '' : `, ${tokens(entry.tokens)}`;
  const unsaved = entry.unsaved ? [`Unsaved: ${stack.assistantName} sees this once you save.`] : [];
  const heading = `${stack.shownPaths[entry.path] ?? entry.path} (${SCOPES[entry.scope]}${size})`;
  return [heading, capitalized(plain(entry.why.sentence)), ...remarks, ...unsaved].join('\n');
}

function entryRow(entry: Loaded | Skipped, figures = ''): Row {
  const { path, name, why, unsaved } = entry;
  return {
    key: `${path} ${name}`,
    ...fitted(name, unsaved ? '● unsaved' : why.short, figures),
    ...iconOf(entry),
    command: why.place && visit(why.place),
    tags: tagsOf(entry),
    subject: { path },
  };
}

export function loadedRow(stack: StackAnswer, { entry, imports }: Branch): Row {
  const row = entryRow(entry, briefTokens(entry.tokens));
  return {
    ...row,
    tooltip: tooltipOf(stack, entry),
    tone: entry.cut && 'warning',
    command: row.command ?? SHOW_CONTEXT,
    children: imports.map((branch) => loadedRow(stack, branch)),
    expanded: true,
  };
}

export function listedRow(stack: StackAnswer, entry: Listed): Row {
  const { name, bodyTokens, cut } = entry;
  const body = bodyTokens ? [`Using this ${kindNoun(entry.kind)} adds ${tokens(bodyTokens)}.`] : [];
  const reason = entry.when === 'read' || cut ? entry.why.short : '';
  const whenUsed = bodyTokens && !reason ? `, body ${briefTokens(bodyTokens)}` : '';
  return {
    ...entryRow(entry),
    ...fitted(name, reason, briefTokens(entry.tokens) + whenUsed),
    tooltip: tooltipOf(stack, entry, ...body),
    tone: cut && 'warning',
  };
}

export const skippedRow = (stack: StackAnswer, entry: Skipped): Row => ({
  ...entryRow(entry),
  tooltip: tooltipOf(stack, entry),
  tags: [...tagsOf(entry), 'notLoaded'],
});

/** What a fix's title ends with in brackets is its catch. A row would cut it off, so it gets rows of its own. */
function caveatRows(title: string): Row[] {
  const caveat = /\(([^()]+)\)$/.exec(title)?.[1];
  if (!caveat) return [];
  const lines = wrapped(caveat, DEPTH_OF_REMEDIES);
  return lines.map((label, index) => ({ label, tooltip: title, icon: index ? 'blank' : 'info' }));
}

/** The fixes for an entry, to stand below its row. */
export async function remedyRows(session: Session, { path, finding }: Skipped): Promise<Row[]> {
  if (!finding) return [];
  const params = { ...session.stackParams(undefined), path, code: finding };
  return (await session.server.ask('remedies/list', params)).flatMap(({ id, title }) => {
    const command = { title, command: 'memoryStack.applyRemedy', arguments: [{ ...params, id }] };
    return [{ key: id, label: title, tooltip: title, icon: 'lightbulb', command }, ...caveatRows(title)];
  });
}

export const hookRow = ({ event, origin, place }: Hook): Row => ({
  ...fitted(event, origin),
  tooltip: `${event} hook, ${origin}\nIt is never run here. What Really Loaded shows what it added.`,
  icon: 'plug',
  command: visit(place),
});
