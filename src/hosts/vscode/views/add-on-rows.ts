import { count } from '../../../base/display';
import type { Entity } from '../../../service/add-ons';
import type { At } from '../../../service/context';
import { openAt } from '../opening';
import type { Services } from '../services';
import type { Row } from './row-tree';

const PRODUCTS = { 'knowledge-graph': 'Knowledge graph', 'claude-mem': 'claude-mem', hindsight: 'Hindsight' } as const;

const entityRow = ({ name, type, observations, relations }: Entity): Row => ({
  label: name,
  description: `${type} · ${count(observations.length, 'observation')}`,
  icon: 'symbol-class',
  children: [
    ...observations.map((label) => ({ label, icon: 'quote' })),
    ...relations.map((it) => ({ label: `${it.type} ${it.to}`, icon: 'arrow-right' })),
  ],
});

async function graphRows({ server }: Services, file: string | undefined): Promise<Row[]> {
  if (!file)
    return [
      {
        label: 'Its file was not found',
        description: 'an absolute MEMORY_FILE_PATH lets you browse it here',
        icon: 'info',
      },
    ];
  const entities = await server.ask('addOns/graph', { file });
  return entities.length ? entities.map(entityRow) : [{ label: 'No entities', icon: 'blank' }];
}

export async function addOnRows(services: Services, at: At): Promise<Row[]> {
  return (await services.server.ask('addOns/list', at)).map(
    ({ product, via, configuredIn, shownPath, canOpen, graphFile }): Row => ({
      label: PRODUCTS[product],
      description: `adds context that the stack cannot show · ${via} in ${shownPath}`,
      icon: 'plug',
      command: canOpen && product !== 'knowledge-graph' ? openAt(services.session.uriOf(configuredIn)) : undefined,
      children: product === 'knowledge-graph' ? () => graphRows(services, graphFile) : undefined,
    }),
  );
}
