import { groupBy, valueAt } from '../../base/collections';
import { parseJson } from '../../formats/json';

export interface Entity {
  readonly name: string;
  readonly type: string;
  readonly observations: readonly string[];
  readonly relations: readonly { readonly type: string; readonly to: string }[];
}

function textAt(record: unknown, key: string): string {
  const value = valueAt(record, key);
  return typeof value === 'string' ? value : '';
}

/** The JSONL file of `@modelcontextprotocol/server-memory`. Lines of another kind are passed over. */
export function parseKnowledgeGraph(source: string): Entity[] {
  const records = groupBy(source.split('\n').map(parseJson), (record) => textAt(record, 'type'));
  const relations = groupBy(records.get('relation') ?? [], (record) => textAt(record, 'from'));
  return (records.get('entity') ?? []).map((record) => ({
    name: textAt(record, 'name'),
    type: textAt(record, 'entityType'),
    observations: [valueAt(record, 'observations')].flat().filter((it) => typeof it === 'string'),
    relations: (relations.get(textAt(record, 'name')) ?? []).map((it) => ({
      type: textAt(it, 'relationType'),
      to: textAt(it, 'to'),
    })),
  }));
}
