// A collection that is one table of a SQLite database.
import type { Phrase } from '../../base/phrase';
import { UnreadableStore } from '../../base/unreadable-store';
import type { Item } from '../../model/add-on';
import type { Disk } from '../../workspace/disk';
import type { Database, Row } from '../../workspace/node/sqlite';
import type { Collection } from './add-on';

export interface Condition {
  readonly sql: string;
  readonly parameters: readonly string[];
}

export interface Table extends Pick<Collection, 'title' | 'seen'> {
  readonly name: string;
  /** Those that make up an item's text, in order. */
  readonly textColumns: readonly string[];
  /** The others that it has to have. */
  readonly otherColumns: readonly string[];
  readonly timeColumn: string;
  /** Which rows count, given the columns that this version of the table has. */
  counts(columns: ReadonlySet<string>): Condition;
  itemOf(row: Row): Pick<Item, 'title' | 'detail' | 'text'>;
}

const longest = (texts: readonly string[]): string => texts.reduce((a, b) => (b.length > a.length ? b : a), '');

function inEitherCase(character: string): string {
  const forms = [...new Set([character.toLowerCase(), character.toUpperCase()])];
  if (forms.length === 1) return character;
  return forms.every((form) => form.length === character.length) ? `[${forms.join('')}]` : '?';
}

/**
 * Narrows the rows to those with a part of the phrase, which is then looked for in full. The part has no character
 * that JSON or a pattern would escape. LIKE is the faster, and ignores the case of ASCII letters only.
 */
function mayHold({ textColumns }: Table, { words }: Phrase): Condition {
  const plain = longest(words.flatMap((word) => word.split(/[^a-z\d.:/-]/i)));
  const anyScript = longest(words.flatMap((word) => word.split(/["\\*?[\]]/)));
  const useLike = plain.length >= Math.min(3, anyScript.length);
  const pattern = useLike ? `%${plain}%` : `*${Array.from(anyScript, inEitherCase).join('')}*`;
  const tests = textColumns.map((column) => `"${column}" ${useLike ? 'LIKE' : 'GLOB'} ?`);
  return { sql: tests.join(' OR '), parameters: textColumns.map(() => pattern) };
}

/** A view of the same name could run without end. */
function columnsOf(database: Database, { name, textColumns, otherColumns, timeColumn }: Table): Set<string> {
  const sql = `SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name = ?`;
  const columns = new Set(Array.from(database.rows(sql, name), (row) => String(row.name)));
  const missing = ['id', timeColumn, ...textColumns, ...otherColumns].find((column) => !columns.has(column));
  if (!missing) return columns;
  throw new UnreadableStore(
    'Unknown schema',
    `Its database has an unknown schema: there is no ${columns.size ? `${name}.${missing}` : name}.`,
  );
}

export function tableCollection(disk: Disk, path: string, table: Table): Collection {
  const { name, title, seen, timeColumn } = table;
  const itemOf = (row: Row): Item => ({ id: String(row.id), path, ...table.itemOf(row) });

  async function read<Result>(query: (database: Database, counted: Condition) => Result): Promise<Result> {
    const { readDatabase } = await import('../../workspace/node/sqlite');
    const { realPath } = await disk.locate(path);
    // So that the disk notices new rows.
    await disk.locate(`${realPath}-wal`);
    return readDatabase(realPath, (database) => query(database, table.counts(columnsOf(database, table))));
  }

  return {
    id: name,
    title,
    seen,

    page: (offset, limit) =>
      read((database, { sql, parameters }) => {
        const order = `ORDER BY ${timeColumn} DESC, rowid DESC`;
        const onPage = `SELECT rowid FROM ${name} WHERE ${sql} ${order} LIMIT ? OFFSET ?`;
        const rows = database.rows(
          `SELECT * FROM ${name} WHERE rowid IN (${onPage}) ${order}`,
          ...parameters,
          limit,
          offset,
        );
        const items = Array.from(rows, itemOf);
        const [counted] = database.rows(`SELECT count(*) AS total FROM ${name} WHERE ${sql}`, ...parameters);
        return { items, total: Number(counted?.total) };
      }),

    item: (id) =>
      read((database, { sql, parameters }) => {
        const [row] = database.rows(`SELECT * FROM ${name} WHERE id = ? AND (${sql})`, id, ...parameters);
        return row && itemOf(row);
      }),

    holding: (phrase, most) =>
      read((database, counted) => {
        const narrowed = mayHold(table, phrase);
        // One pass from the newest row back needs no sorting, and can stop early.
        const sql = `SELECT * FROM ${name} NOT INDEXED WHERE (${counted.sql}) AND (${narrowed.sql}) ORDER BY rowid DESC`;
        const items: Item[] = [];
        for (const row of database.rows(sql, ...counted.parameters, ...narrowed.parameters)) {
          const item = itemOf(row);
          if (phrase.isIn(item.text) && items.push(item) >= most) break;
        }
        return items;
      }),
  };
}
