import { count, figure } from '../../../base/display';
import type { CodexMemories, CodexSummary } from '../../../service/codex';
import type { At } from '../../../service/context';
import { memoryFileUri } from '../codex-memory-files';
import { openAt } from '../opening';
import type { Services } from '../services';
import type { Session } from '../session';
import { fitted } from './fit';
import { PAGE_SIZE, rangeRows } from './paged-rows';
import type { Row } from './row-tree';

const plain = (sentence: string): string => sentence.replaceAll('`', '');

function stateRow(session: Session, { isOn, why }: CodexMemories): Row {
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

function summaryRow(at: At, { path, bytes, budget, cut, why, loads }: CodexSummary): Row {
  const size = `${figure(bytes)} of ${figure(budget)} bytes`;
  const state = cut ? `cut: ${count(cut.lines, 'line')} lost` : size;
  return {
    ...fitted('Summary', loads ? state : why.short),
    tooltip: ['memory_summary.md', size, plain(why.sentence)].join('\n'),
    icon: 'sparkle',
    tone: cut && 'warning',
    command: openAt(memoryFileUri({ ...at, path }), cut && why.place?.line),
  };
}

function fileRows(at: At, files: CodexMemories['files']): Row[] {
  const pageAt = (offset: number): Row[] =>
    files.slice(offset, offset + PAGE_SIZE).map(({ path, name }) => ({
      key: path,
      ...fitted(name, ''),
      tooltip: `${name}\nIt does not load at launch. Codex opens it when it searches its memories.`,
      icon: 'note',
      command: openAt(memoryFileUri({ ...at, path })),
    }));
  return [...pageAt(0), ...rangeRows(PAGE_SIZE, files.length, (offset) => Promise.resolve(pageAt(offset)))];
}

/** None for someone who does not use Codex. */
export async function codexMemoryRows({ server, session }: Services, at: At): Promise<Row[]> {
  const memories = await server.ask('codex/memories', at);
  if (!memories) return [];
  const { isOn, why, shownFolder, summary, files } = memories;
  return [
    {
      ...fitted('Codex', why.short, '', 0),
      tooltip: `${plain(why.sentence)}\n${shownFolder}`,
      icon: 'library',
      children: [
        stateRow(session, memories),
        ...(summary ? [summaryRow(at, summary)] : []),
        ...(isOn && !summary ? [{ label: 'No summary yet', icon: 'blank' }] : []),
        ...fileRows(at, files),
      ],
    },
  ];
}
