import { type Entity, parseKnowledgeGraph } from '../../../analysis/add-ons/knowledge-graph';
import { findOtherSources } from '../../../analysis/add-ons/other-sources';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { count } from '../../../base/display';
import { LIMITS } from '../../../base/limits';
import type { Reader } from '../../../workspace/disk';
import { openAt } from '../ranges';
import { type Session, wordingOf } from '../session';
import type { Row } from './row-tree';

const PRODUCTS = { 'knowledge-graph': 'Knowledge graph', 'claude-mem': 'claude-mem', hindsight: 'Hindsight' } as const;
const GRAPH: Reader<Entity[]> = {
  maxBytes: LIMITS.stateBytes,
  savedOnly: true,
  parse: ({ source }) => parseKnowledgeGraph(source),
};

const entityRow = ({ name, type, observations, relations }: Entity): Row => ({
  label: name,
  description: `${type} · ${count(observations.length, 'observation')}`,
  icon: 'symbol-class',
  children: [
    ...observations.map((label) => ({ label, icon: 'quote' })),
    ...relations.map((it) => ({ label: `${it.type} ${it.to}`, icon: 'arrow-right' })),
  ],
});

async function graphRows(session: Session, file: string | undefined): Promise<Row[]> {
  if (!file)
    return [
      {
        label: 'Its file was not found',
        description: 'an absolute MEMORY_FILE_PATH lets you browse it here',
        icon: 'info',
      },
    ];
  const { value, fault } = await session.engine.disk.read(file, GRAPH);
  if (!value)
    return [
      {
        label: 'Its file cannot be shown',
        description: fault === 'too-large' ? 'it is over 64 MiB' : 'it cannot be read',
        icon: 'warning',
      },
    ];
  return value.length ? value.map(entityRow) : [{ label: 'No entities', icon: 'blank' }];
}

export async function otherSourceRows(session: Session, launch: ClaudeLaunch): Promise<Row[]> {
  return (await findOtherSources(launch)).map(({ product, via, configuredIn, graphFile }): Row => ({
    label: PRODUCTS[product],
    description: `adds context that the stack cannot show · ${via} in ${wordingOf(launch).path(configuredIn)}`,
    icon: 'plug',
    // `.claude.json` holds credentials, so it is named and never opened.
    command:
      configuredIn === launch.statePath || product === 'knowledge-graph'
        ? undefined
        : openAt(session.uriOf(launch, configuredIn)),
    children: product === 'knowledge-graph' ? () => graphRows(session, graphFile) : undefined,
  }));
}
