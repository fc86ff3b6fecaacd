import { figure } from '../../base/display';
import { button, type Child, element } from './dom';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => Child;
  readonly key: (row: Row) => number | string;
}

export interface TableState {
  /** The title of a column. Without one, the rows stay as they are given. */
  readonly sortedBy?: string;
  readonly descending?: boolean;
  readonly showsAll?: boolean;
}

interface Table<Row> {
  readonly caption: string;
  /** The first names the row. */
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly state: TableState;
  readonly onChange: (state: TableState) => void;
}

const FIRST_ROWS = 100;

const compare = (a: number | string, b: number | string): number =>
  typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b), 'en', { numeric: true });

function sorted<Row>({ columns, rows, state }: Table<Row>): readonly Row[] {
  const key = columns.find(({ title }) => title === state.sortedBy)?.key;
  const direction = state.descending ? -1 : 1;
  return key ? rows.toSorted((a, b) => direction * compare(key(a), key(b))) : rows;
}

/** Figures sort with the largest first, names from A. A second click turns it round. */
function heading<Row>({ caption, state, onChange }: Table<Row>, title: string, isName: boolean): HTMLElement {
  const isSorted = title === state.sortedBy;
  const sort = (): void => onChange({ ...state, sortedBy: title, descending: isSorted ? !state.descending : !isName });
  const order = state.descending ? 'descending' : 'ascending';
  const sorter = button(`sort-${caption}-${title}`, title, sort);
  return element('th', { scope: 'col', ariaSort: isSorted ? order : null }, sorter);
}

export function drawTable<Row>(table: Table<Row>): HTMLElement {
  const { caption, columns, rows, state, onChange } = table;
  const shown = sorted(table).slice(0, state.showsAll ? Infinity : FIRST_ROWS);
  const cellOf = (content: Child, index: number): HTMLElement =>
    index ? element('td', {}, content) : element('th', { scope: 'row' }, content);
  const body = element('tbody');
  for (const row of shown) body.append(element('tr', {}, ...columns.map(({ cell }) => cell(row)).map(cellOf)));
  const headings = columns.map(({ title }, index) => heading(table, title, index === 0));
  const showAll = (): void => onChange({ ...state, showsAll: true });
  const rest = element('p', {}, button(`all-${caption}`, `Show all ${figure(rows.length)}`, showAll));
  return element(
    'div',
    { id: `table-${caption}` },
    element('table', {}, element('caption', {}, caption), element('thead', {}, element('tr', {}, ...headings)), body),
    ...(shown.length < rows.length ? [rest] : []),
  );
}
