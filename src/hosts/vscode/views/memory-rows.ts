import { count, figure } from '../../../base/display';
import type { Memories, MemorySummary } from '../../../model/memories';
import type { At } from '../../../service/context';
import type { AssistantMemories } from '../../../service/memories';
import { openAt } from '../opening';
import { memoryFileUri } from '../read-only-documents';
import type { Services } from '../services';
import type { Session } from '../session';
import { plain } from './entry-rows';
import { fitted } from './fit';
import { PAGE_SIZE, rangeRows } from './paged-rows';
import type { Row } from './row-tree';

function stateRow(session: Session, { isOn, why }: Memories): Row {
  const { place } = why;
  return {
    key: 'state',
    label: isOn ? 'On' : 'Off',
    description: place ? 'by a setting' : 'by default',
    tooltip: plain(why.sentence),
    icon: isOn ? 'pass' : 'circle-slash',
    command: place && openAt(session.uriOf(place.path), place.line),
  };
}

function summaryRow(at: At, { path, name, bytes, budget, cut, why, loads }: MemorySummary): Row {
  const size = `${figure(bytes)} of ${figure(budget)} bytes`;
  const state = cut ? `cut: ${count(cut.lines, 'line')} lost` : size;
  return {
    ...fitted('Summary', loads ? state : why.short),
    tooltip: [name, size, plain(why.sentence)].join('\n'),
    icon: 'sparkle',
    tone: cut && 'warning',
    command: openAt(memoryFileUri({ ...at, path }), cut && why.place?.line),
  };
}

function fileRows(at: At, { files, filesRemark }: Memories): Row[] {
  const pageAt = (offset: number): Row[] =>
    files.slice(offset, offset + PAGE_SIZE).map(({ path, name }) => ({
      key: path,
      ...fitted(name, ''),
      tooltip: `${name}\n${filesRemark}`,
      icon: 'note',
      command: openAt(memoryFileUri({ ...at, path })),
    }));
  return [...pageAt(0), ...rangeRows(PAGE_SIZE, files.length, (offset) => Promise.resolve(pageAt(offset)))];
}

function assistantRow(session: Session, at: At, memories: AssistantMemories): Row {
  const { assistantName, isOn, why, shownFolder, summary } = memories;
  return {
    ...fitted(assistantName, why.short),
    tooltip: `${plain(why.sentence)}\n${shownFolder}`,
    icon: 'library',
    children: [
      stateRow(session, memories),
      ...(summary ? [summaryRow(at, summary)] : []),
      ...(isOn && !summary ? [{ label: 'No summary yet', icon: 'blank' }] : []),
      ...fileRows(at, memories),
    ],
  };
}

/** One for each assistant in use whose memories a person only looks at. */
export async function memoryRows({ server, session }: Services, at: At): Promise<Row[]> {
  const all = await server.ask('memories/list', at);
  return all.map((memories) => assistantRow(session, { ...at, assistant: memories.assistant }, memories));
}
