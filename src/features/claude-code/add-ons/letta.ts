// Letta's Claude Subconscious. Its memory is on a server; the blocks that it last fetched are cached on disk.
import { isRecord, valueAt } from '../../../base/collections';
import { type AddOnKind, type ItemList, listCollection } from './add-on';
import { hostedBy, onServerIn, type Setup } from './homes';

async function sessionFiles(setup: Setup): Promise<string[]> {
  const { disk } = setup.launch;
  const folder = setup.path(setup.variable('LETTA_HOME')?.replace(/^\$HOME\b/, '~') || '.', '.letta/claude');
  const names = ((await disk.list(folder)) ?? []).filter(({ name }) => /^session-.*\.json$/.test(name));
  return setup.newestFirst(names.map(({ name }) => disk.paths.child(folder, name)));
}

/** Those of the last session that fetched any. */
async function cachedBlocks(setup: Setup, files: readonly string[]): Promise<ItemList> {
  for (const path of files) {
    const values = valueAt(await setup.settingsIn(path), 'lastBlockValues');
    const blocks = Object.entries(isRecord(values) ? values : {}).flatMap(([label, text]) =>
      typeof text === 'string' ? [{ id: label, title: label, detail: 'cached', text, path }] : [],
    );
    if (blocks.length) return { items: blocks };
  }
  return { items: [] };
}

export const letta: AddOnKind = {
  id: 'letta',
  name: 'Letta',
  pluginNames: ['claude-subconscious'],
  serverSign: /\bclaude-subconscious\b/,
  hookSign: /\bsync_letta_memory\.ts\b/,
  injects: 'its messages at launch, with each prompt and before a tool, and its blocks if LETTA_MODE is full',
  async storage(setup) {
    const home = setup.variable('LETTA_BASE_URL') ? onServerIn('LETTA_BASE_URL') : hostedBy('Letta');
    const files = await sessionFiles(setup);
    const seen = setup.variable('LETTA_MODE') === 'full' ? 'with the first prompt' : 'only if LETTA_MODE is full';
    const blocks = listCollection({ id: 'blocks', title: 'Cached blocks', seen }, () => cachedBlocks(setup, files));
    return { home, collections: files.length ? [blocks] : [], elsewhere: [home.sentence] };
  },
};
