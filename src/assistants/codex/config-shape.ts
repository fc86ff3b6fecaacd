// Holds values against the shape that `npm run probe-codex` learnt from Codex's own complaints.
// Import this with `await import()`: only someone with a TOML file needs the data.
import { isRecord } from '../../base/collections';
import learnt from './config-shape.generated.json';

/** The kinds of value that are allowed in one place. */
interface Shape {
  readonly any?: boolean;
  readonly boolean?: boolean;
  readonly float?: boolean;
  readonly integer?: { readonly least?: number; readonly most?: number };
  readonly string?: { readonly choices?: readonly string[] };
  readonly array?: { readonly items?: Shape };
  readonly table?: TableShape;
}

interface TableShape {
  readonly keys?: Readonly<Record<string, Shape>>;
  /** For any other key. Without it, Codex ignores other keys. */
  readonly rest?: Shape;
  readonly required?: readonly string[];
  /** One of these keys has to be there. Each has the keys that cannot stand beside it. */
  readonly oneOf?: Readonly<Record<string, readonly string[]>>;
}

export interface WrongValue {
  readonly keys: readonly string[];
  readonly problem: string;
}

type Table = Record<string, unknown>;

const CONFIG = learnt.shape.table as unknown as TableShape;

const isTable = (value: unknown): value is Table => isRecord(value) && !(value instanceof Date);

const quoted = (keys: readonly string[]): string => `\`${keys.join('.')}\``;

function integerWords({ least, most }: NonNullable<Shape['integer']>): string {
  if (most !== undefined) return `a whole number from ${least} to ${most}`;
  return least === undefined ? 'a whole number' : `a whole number, ${least} or more`;
}

/** The usual ways to write it. Codex takes a few more, such as a list for a table. */
function wordsFor({ boolean, float, integer, string, array, table }: Shape): string {
  if (string?.choices) return string.choices.map((choice) => `"${choice}"`).join(' or ');
  const list = array?.items?.string && !array.items.table ? 'a list of texts in quotes' : 'a list';
  const kinds = [
    boolean && 'true or false',
    float ? 'a number' : integer && integerWords(integer),
    string && 'text in quotes',
    table ? 'a table' : array && list,
  ];
  return kinds.filter(Boolean).join(', or ');
}

function fitsScalar({ boolean, float, integer, string }: Shape, value: unknown): boolean {
  if (typeof value === 'boolean') return !!boolean;
  if (typeof value === 'number') return !!float;
  if (typeof value === 'bigint')
    return !!integer && value >= (integer.least ?? value) && value <= (integer.most ?? value);
  return !!string && (string.choices?.some((choice) => choice === value) ?? true);
}

function unmetNeed({ required = [], oneOf }: TableShape, names: string[], keys: string[]): WrongValue | undefined {
  const lacks = (wanted: readonly string[]): WrongValue => ({
    keys,
    problem: `${quoted(keys)} needs ${wanted.map((name) => quoted([name])).join(' or ')}`,
  });
  const missing = required.find((name) => !names.includes(name));
  if (missing) return lacks([missing]);
  if (!oneOf) return undefined;
  const chosen = Object.keys(oneOf).find((name) => names.includes(name));
  if (!chosen) return lacks(Object.keys(oneOf));
  const clash = oneOf[chosen]?.find((name) => names.includes(name));
  if (!clash) return undefined;
  return { keys: [...keys, clash], problem: `${quoted(keys)} cannot have both \`${chosen}\` and \`${clash}\`` };
}

function judgeTable(shape: TableShape, tables: Table[], keys: string[]): WrongValue | undefined {
  const names = [...new Set(tables.flatMap((table) => Object.keys(table)))];
  for (const name of names) {
    const inner = shape.keys && Object.hasOwn(shape.keys, name) ? shape.keys[name] : shape.rest;
    const values = tables.filter((table) => Object.hasOwn(table, name)).map((table) => table[name]);
    const wrong = inner && judge(inner, values, [...keys, name]);
    if (wrong) return wrong;
  }
  return unmetNeed(shape, names, keys);
}

/** `values` are what each layer has at `keys`. Tables merge; of anything else only the last is judged. */
function judge(shape: Shape, values: readonly unknown[], keys: string[]): WrongValue | undefined {
  const value = values.at(-1);
  if (shape.any) return undefined;
  if (isTable(value)) {
    const merged = values.slice(values.findLastIndex((it) => !isTable(it)) + 1).filter(isTable);
    if (shape.table) return judgeTable(shape.table, merged, keys);
  } else if (Array.isArray(value)) {
    const { items = { any: true } } = shape.array ?? {};
    const wrong = value.map((item: unknown) => judge(items, [item], keys)).find(Boolean);
    if (shape.array) return wrong && { keys, problem: `in a list, ${wrong.problem}` };
  } else if (fitsScalar(shape, value)) return undefined;
  const allowed = wordsFor(shape);
  return { keys, problem: `${quoted(keys)} ${allowed ? `must be ${allowed}` : 'is not allowed'}` };
}

/** In the configuration that these layers' values merge into. */
export const findWrongValue = (...layers: Table[]): WrongValue | undefined => judgeTable(CONFIG, layers, []);

export const isKnownKey = (key: string): boolean => Object.hasOwn(learnt.shape.table.keys, key);

/** Codex drops some keys from a project's configuration before it looks at their values. */
export const whatProjectMaySet = (values: Table): Table =>
  Object.fromEntries(Object.entries(values).filter(([key]) => !learnt.ignoredInProject.includes(key)));
