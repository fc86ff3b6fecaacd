// A collection that is one table of a SQLite database.
import type { Phrase } from '../../../base/phrase';
import { UnreadableStore } from '../../../base/unreadable-store';
import type { Item } from '../../../model/add-on';
import type { Disk } from '../../../workspace/disk';
import type { Database, Row } from '../../../workspace/node/sqlite';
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

/** LIKE ignores the case of ASCII letters only, and JSON escapes a quote. */
const isPlainToLike = (character: string): boolean =>
  /[a-z]/i.test(character) || (character.toLowerCase() === character.toUpperCase() && !'"\\%_'.includes(character));

/** An SQL filter that drops the rows without the longest plain part of the phrase, so that few are left to match. */
function mayHold({ textColumns }: Table, { words }: Phrase): Condition {
  const masked = Array.from(words.join(' '), (character) => (isPlainToLike(character) ? character : ' '));
  const pattern = `%${longest(masked.join('').split(' '))}%`;
  return {
    sql: textColumns.map((column) => `"${column}" LIKE ?`).join(' OR '),
    parameters: textColumns.map(() => pattern),
  };
}

/** What stands behind a backslash in a column that holds JSON. */
const unescaped = (text: string): string =>
  text.replace(/\\(?:u[\dA-Fa-f]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`) as string);

/** The rows with `phrase`, from the last one back: that needs no sorting, and can stop early. */
function* rowsHolding(database: Database, table: Table, counted: Condition, phrase: Phrase): Generator<number> {
  const narrowed = mayHold(table, phrase);
  const text = `concat_ws(char(10), ${table.textColumns.map((column) => `"${column}"`).join(', ')})`;
  const sql = `SELECT rowid AS position, ${text} AS text FROM ${table.name} NOT INDEXED
    WHERE (${counted.sql}) AND (${narrowed.sql}) ORDER BY rowid DESC`;
  for (const row of database.rows(sql, ...counted.parameters, ...narrowed.parameters)) {
    const stored = String(row.text);
    if (phrase.isIn(stored) || (stored.includes('\\') && phrase.isIn(unescaped(stored)))) yield Number(row.position);
  }
}

/** A view of the same name could run without end. */
function columnsOf(database: Database, { name, textColumns, otherColumns, timeColumn }: Table): Set<string> {
  const sql = `SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name = ?`;
  const columns = new Set(Array.from(database.rows(sql, name), (row) => String(row.name)));
  const missing = ['id', timeColumn, ...textColumns, ...otherColumns].find((column) => !columns.has(column));
  if (!missing) return columns;
  const lacking = columns.size ? `${name}.${missing}` : name;
  throw new UnreadableStore('Unknown schema', `Its database has an unknown schema: there is no ${lacking}.`);
}

export function tableCollection(disk: Disk, path: string, table: Table): Collection {
  const { name, title, seen, timeColumn } = table;
  const itemOf = (row: Row): Item => ({ id: String(row.id), path, ...table.itemOf(row) });

  async function read<Result>(query: (database: Database, counted: Condition) => Result): Promise<Result> {
    const { readDatabase } = await import('../../../workspace/node/sqlite');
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
        const query = `SELECT * FROM ${name} WHERE rowid IN (${onPage}) ${order}`;
        const items = Array.from(database.rows(query, ...parameters, limit, offset), itemOf);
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
        const positions: number[] = [];
        for (const position of rowsHolding(database, table, counted, phrase)) {
          if (positions.push(position) === most) break;
        }
        const sql = `SELECT * FROM ${name} WHERE rowid IN (SELECT value FROM json_each(?)) ORDER BY rowid DESC`;
        return Array.from(database.rows(sql, JSON.stringify(positions)), itemOf);
      }),
  };
}
