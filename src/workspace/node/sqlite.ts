// Reads another program's SQLite database, and leaves its folder exactly as it is.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { UnreadableStore } from '../../base/unreadable-store';

export type Row = Readonly<Record<string, unknown>>;

export interface Database {
  rows(sql: string, ...parameters: readonly (string | number)[]): Iterable<Row>;
}

/** What we use of `node:sqlite`, which the types of Node.js 20 do not know. */
interface Connection {
  prepare(sql: string): { iterate(...parameters: readonly (string | number)[]): Iterable<Row> };
  exec(sql: string): void;
  close(): void;
}

interface Sqlite {
  DatabaseSync: new (location: string | URL, options: { readOnly: boolean }) => Connection;
}

const LOGS = ['-wal', '-journal'];

type Problem = readonly [short: string, sentence: string];

const LOCKED: Problem = ['Locked', 'Its database is locked or being rewritten. Try again.'];
const DAMAGED: Problem = ['Damaged database', 'Its database is damaged, or is not a SQLite database.'];
const UNREADABLE: Problem = ['Cannot be read', 'Its database cannot be read.'];

/** By SQLite's result code, or the system's. */
const PROBLEMS: Readonly<Record<string, Problem>> = { 5: LOCKED, 6: LOCKED, EBUSY: LOCKED, 11: DAMAGED, 26: DAMAGED };

function loadSqlite(): Sqlite {
  // Node.js 22 would print that the module is experimental, amid a command's output.
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  const sqlite = process.getBuiltinModule?.('node:sqlite') as Sqlite | undefined;
  process.emitWarning = emitWarning;
  if (sqlite) return sqlite;
  throw new UnreadableStore(
    'Needs a newer VS Code',
    `Its database needs node:sqlite, which Node.js ${process.versions.node} lacks. Use Node.js 22.13, VS Code 1.101, or later.`,
  );
}

const holdsData = (file: string): boolean => !!fs.statSync(file, { throwIfNoEntry: false })?.size;

function versionOf(file: string): string {
  const { size, mtimeMs } = fs.statSync(file);
  return `${size} ${mtimeMs}`;
}

function withConnection<Result>(connection: Connection, read: (database: Database) => Result): Result {
  // Node.js 22 may collect a statement while its rows are still being read.
  const statements: unknown[] = [];
  try {
    connection.exec('PRAGMA trusted_schema = OFF; PRAGMA query_only = ON; BEGIN');
    return read({
      rows(sql, ...parameters) {
        const statement = connection.prepare(sql);
        statements.push(statement);
        return statement.iterate(...parameters);
      },
    });
  } finally {
    connection.close();
  }
}

/** A plain read-only connection would make or rewrite the `-shm` file. Undefined if there is no way around that. */
function openInPlace({ DatabaseSync }: Sqlite, file: string): Connection | undefined {
  const hasLog = holdsData(`${file}-wal`);
  if (holdsData(`${file}-journal`) || (hasLog && !holdsData(`${file}-shm`))) return undefined;
  const location = pathToFileURL(file);
  location.search = hasLog ? 'readonly_shm=1' : 'immutable=1';
  try {
    return new DatabaseSync(location, { readOnly: true });
  } catch {
    // Before 22.15, Node.js takes no URL.
    return undefined;
  }
}

function readCopy<Result>({ DatabaseSync }: Sqlite, file: string, read: (database: Database) => Result): Result {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'memory-stack-'));
  const copy = path.join(folder, 'copy');
  try {
    for (const suffix of ['', ...LOGS.filter((log) => holdsData(file + log))]) {
      fs.copyFileSync(file + suffix, copy + suffix, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(copy + suffix, 0o600);
    }
    return withConnection(new DatabaseSync(copy, { readOnly: false }), read);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Undefined if the file was rewritten meanwhile: we hold no lock that its owner would wait for. */
function readOnce<Result>(sqlite: Sqlite, file: string, read: (database: Database) => Result): [Result] | undefined {
  const version = versionOf(file);
  try {
    const connection = openInPlace(sqlite, file);
    const result = connection ? withConnection(connection, read) : readCopy(sqlite, file, read);
    return versionOf(file) === version ? [result] : undefined;
  } catch (error) {
    if (versionOf(file) === version) throw error;
    return undefined;
  }
}

function refusalFor(error: unknown): unknown {
  const { code, errcode } = error as { code?: string; errcode?: number };
  if (error instanceof UnreadableStore || !code) return error;
  const primaryCode = errcode === undefined ? code : errcode & 0xff;
  return new UnreadableStore(...(PROBLEMS[primaryCode] ?? UNREADABLE));
}

/** Rows that are still in the write-ahead log count. Throws an `UnreadableStore` that says what stands in the way. */
export function readDatabase<Result>(file: string, read: (database: Database) => Result): Result {
  const sqlite = loadSqlite();
  try {
    const outcome = readOnce(sqlite, file, read) ?? readOnce(sqlite, file, read);
    if (!outcome) throw new UnreadableStore(...LOCKED);
    return outcome[0];
  } catch (error) {
    throw refusalFor(error);
  }
}
