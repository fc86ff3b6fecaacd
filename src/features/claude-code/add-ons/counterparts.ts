import type { AddOnKind } from './add-on';
import { notOnDisk, type Setup, textAt } from './homes';
import { type Table, tableCollection } from './table-collection';

const MEMORIES: Table = {
  name: 'memories',
  title: 'Memories',
  seen: 'when Counterparts puts it in its briefing, or recalls it for a prompt',
  textColumns: ['title', 'body'],
  otherColumns: ['kind', 'archived', 'superseded_by'],
  timeColumn: 'learned_on',
  // An empty body marks a removed row.
  counts: () => ({ sql: `body <> '' AND NOT coalesce(archived, 0) AND superseded_by IS NULL`, parameters: [] }),
  itemOf: (row) => ({
    title: textAt(row, 'title') || textAt(row, 'body'),
    detail: textAt(row, 'kind'),
    text: `${textAt(row, 'title')}\n\n${textAt(row, 'body')}`.trim(),
  }),
};

async function databaseOf(setup: Setup): Promise<string> {
  const settingsPath = setup.variable('COUNTERPARTS_CONFIG') || '~/.counterparts/claude-code.json';
  const folder = setup.variable('COUNTERPARTS_DATA_DIR') || textAt(await setup.settingsIn(settingsPath), 'dataDir');
  return setup.path(folder || '~/.counterparts/store', 'counterparts.sqlite');
}

export const counterparts: AddOnKind = {
  id: 'counterparts',
  name: 'Counterparts',
  pluginNames: ['counterparts'],
  serverSign: /\bcounterparts\b/,
  hookSign: /\bcounterparts-hook\b|\bcounterparts\b.{0,200}plugin-run\.sh/,
  injects: 'a briefing at launch, and what it recalls for each prompt',
  async storage(setup) {
    const path = await databaseOf(setup);
    if (!(await setup.has('file', path))) {
      return { home: notOnDisk('counterparts.sqlite, in COUNTERPARTS_DATA_DIR or ~/.counterparts/store') };
    }
    return { home: setup.onDisk(path), collections: [tableCollection(setup.launch.disk, path, MEMORIES)] };
  },
};
