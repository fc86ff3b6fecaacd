// In TOML a key belongs to the last table above it, so a key added at the end of a file is often never read.
import { editOf } from '../../../analysis/edits/file-changes';
import { type Fix, type Occurrence, where } from '../../../analysis/findings/finding';
import type { Layer } from '../../../assistants/codex/layers';
import { KEYS } from '../../../assistants/codex/names';
import { valueAt } from '../../../base/collections';
import { lineEndingOf, withoutBom } from '../../../base/text';
import type { TomlDocument, TomlStatement } from '../../../formats/toml';

const TOP_KEYS: readonly string[] = [
  KEYS.budget,
  KEYS.fallbackNames,
  KEYS.rootMarkers,
  KEYS.developerInstructions,
  KEYS.baseInstructionsFile,
];

/** A key in these was put there for one profile or role, and is not meant for every launch. */
const DELIBERATE_TABLES = ['profiles', 'agents'];

/** Undefined for a key that does not bear on what Codex is told. */
function rightTableOf(name: string): string[] | undefined {
  if (TOP_KEYS.includes(name)) return [];
  if (name === 'use_memories' || name === 'generate_memories') return ['memories'];
  return name === 'memories' ? ['features'] : undefined;
}

const placeOfTable = (table: readonly string[]): string =>
  table.length ? `under [${table.join('.')}]` : 'above the first table';

/** Where a line for `table` can go, and the header that it needs there. */
function landingFor(toml: TomlDocument, table: readonly string[]): { at: number; header?: string } | undefined {
  const { source, values } = toml;
  const statements = toml.statements();
  if (!table.length) {
    const lastAtTop = statements.findLast((it) => !it.table.length);
    return { at: lastAtTop?.lines.end ?? source.length - withoutBom(source).length };
  }
  const header = statements.find((it) => !it.key.length && it.table.join('.') === table.join('.'));
  if (header) return { at: header.lines.end };
  return valueAt(values, ...table) === undefined ? { at: source.length, header: `[${table.join('.')}]` } : undefined;
}

function moveFix(path: string, toml: TomlDocument, { key, lines }: TomlStatement, table: readonly string[]): Fix[] {
  const { source } = toml;
  const landing = landingFor(toml, table);
  if (!landing || valueAt(toml.values, ...table, ...key) !== undefined) return [];
  const { at, header } = landing;
  const ending = lineEndingOf(source);
  const followsOpenLine = at === source.length && lines.end < at && !source.endsWith('\n');
  const moved = source.slice(lines.start, lines.end).replace(/(?<!\n)$/, ending);
  const text = (followsOpenLine ? ending : '') + (header ? ending + header + ending : '') + moved;
  const edits = [
    { start: at, end: at, text },
    { ...lines, text: '' },
  ];
  return [{ id: 'move-codex-key', title: `Move it ${placeOfTable(table)}`, changes: [editOf(path, source, edits)] }];
}

function misplacedIn({ path, scope }: Layer, toml: TomlDocument, statement: TomlStatement): Occurrence[] {
  const { table, key, keySpan } = statement;
  const [name = ''] = key;
  const rightTable = key.length === 1 ? rightTableOf(name) : undefined;
  if (!rightTable || DELIBERATE_TABLES.includes(table[0] ?? '')) return [];
  const place = where(path, toml, keySpan);
  if (name === KEYS.rootMarkers && scope === 'project') {
    return [{ ...place, message: `Codex ignores ${name} in a project: it counts in your own config.toml only.` }];
  }
  const isFeatureSwitch = typeof valueAt(toml.values, ...table, name) === 'boolean';
  if (table.join('.') === rightTable.join('.') || (name === 'memories' && !isFeatureSwitch)) return [];
  const message = `Codex does not use ${name} here: it stands ${placeOfTable(table)}, and belongs ${placeOfTable(rightTable)}.`;
  return [{ ...place, message, fixes: () => moveFix(path, toml, statement, rightTable) }];
}

export function misplacedKeysIn(layer: Layer): Occurrence[] {
  const { toml } = layer;
  return toml?.statements().flatMap((statement) => misplacedIn(layer, toml, statement)) ?? [];
}
