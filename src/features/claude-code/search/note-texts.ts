import {
  describeFault,
  describeGaps,
  type Gathered,
  never,
  type Searchable,
  seenInDocument,
} from '../../../analysis/search/searchable';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { memoryFolderOf } from '../../../assistants/claude-code/listings/subagent-memory';
import { findSubagents } from '../../../assistants/claude-code/listings/subagents';
import { loadStore, loadStores, type MemoryStore, type Note } from '../../../assistants/claude-code/memory/store';
import { INDEX_NAME } from '../../../assistants/claude-code/names';
import { flatMapAsync } from '../../../base/collections';
import { walkMarkdownFiles } from '../../../formats/markdown-files';
import { PathNames } from '../../../workspace/path-names';
import { TEXT } from '../../../workspace/text-reader';
import type { OtherProject } from '../notes/other-projects';

const REACH: Readonly<Record<Note['reach'], (reader: string) => string>> = {
  indexed: (reader) => `when ${reader} opens it from the index`,
  linked: (reader) => `when ${reader} follows a link from another note`,
  'below-cut': (reader) => `only if ${reader} looks for it: its entry is below the cut`,
  unlisted: (reader) => `only if ${reader} looks for it: it is not in the index`,
};

function storeTexts(launch: ClaudeLaunch, { notes, index, indexPath, agent }: MemoryStore, isUsed: boolean): Gathered {
  const source = agent ? 'agent-memory' : 'note';
  const reader = agent ? `the subagent ${agent.name}` : 'Claude';
  const prefix = agent ? `${agent.name}/` : '';
  const unused = isUsed ? undefined : never('no subagent has this folder as its `memory`');
  const off = launch.autoMemory.enabled ? unused : never('auto memory is off');
  const texts = notes.map(({ path, relative, reach, source: text = '' }): Searchable => {
    return { source, path, name: prefix + relative, text, seen: () => off ?? REACH[reach](reader) };
  });
  if (index) {
    const isSent = !!agent || launch.loaded.some((it) => it.source.path === indexPath);
    const whenSent = agent ? `when ${reader} starts` : 'at launch';
    const seen = seenInDocument(index.document, index.cut, off ?? (isSent ? whenSent : never('it does not load here')));
    texts.unshift({ source, path: indexPath, name: prefix + INDEX_NAME, text: index.document.source, seen });
  }
  const unread = notes.filter((note) => note.source === undefined);
  return { texts, problems: unread.map(({ relative }) => `${prefix}${relative}: cannot be read`) };
}

async function storeProblems(launch: ClaudeLaunch, { folder, index, indexPath }: MemoryStore): Promise<string[]> {
  const names = new PathNames(launch);
  const indexFault = index ? undefined : (await launch.disk.read(indexPath, TEXT)).fault;
  const walk = await walkMarkdownFiles(launch.disk, folder);
  return [...describeFault(names, indexPath, indexFault), ...describeGaps(names, walk)];
}

/** The project's auto memory, and each subagent's. */
export async function noteTexts(launch: ClaudeLaunch): Promise<Gathered[]> {
  const { paths } = launch.disk;
  const used = (await findSubagents(launch)).flatMap((subagent) => memoryFolderOf(launch, subagent) ?? []);
  return flatMapAsync(await loadStores(launch), async (store) => {
    const isUsed = !store.agent || used.some((folder) => paths.same(folder, store.folder));
    return [storeTexts(launch, store, isUsed), { texts: [], problems: await storeProblems(launch, store) }];
  });
}

export async function otherProjectTexts(launch: ClaudeLaunch, project: OtherProject): Promise<Gathered> {
  const store = await loadStore(launch.disk, project.folder);
  const { texts, problems = [] } = storeTexts(launch, store, true);
  const prefix = `${project.shownName}: `;
  const seen = (): string => (project.isGone ? never("its project's folder is gone") : 'only in that project');
  return {
    texts: texts.map((it) => ({ ...it, name: prefix + it.name, seen })),
    problems: [...problems.map((problem) => prefix + problem), ...(await storeProblems(launch, store))],
  };
}
