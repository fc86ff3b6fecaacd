// Which files define a subagent.
import { memoize } from '../../../base/cache';
import { isRecord } from '../../../base/collections';
import type { MemoryDocument } from '../../../formats/memory-document';
import { fieldOf } from '../../../formats/verbatim-document';
import type { ClaudeLaunch } from '../launch';
import type { ListingCause } from './causes';
import { type Examined, firstOfEachFile, firstOfEachName, withCause } from './definition';
import { definitionFolders, readNamedDefinitions } from './folders';
import { pluginDefinitions } from './plugins/parts';
import { enabledPlugins } from './plugins/plugins';
import { switchedOffCause } from './switches';

function stringFieldOf(document: MemoryDocument, name: string): string {
  const value = fieldOf(document, name);
  return typeof value === 'string' ? value : '';
}

/** Why the front matter defines no subagent. A plugin's subagents are exempt from these checks. */
function flawOf(document: MemoryDocument): ListingCause | undefined {
  if (document.frontMatter?.status === 'invalid') return { kind: 'invalid-front-matter' };
  const name = stringFieldOf(document, 'name');
  if (!name) return { kind: 'no-name' };
  if (name.includes(':')) return { kind: 'invalid-name', rule: "only a plugin's subagent can have a colon in it" };
  if (name.startsWith('-')) return { kind: 'invalid-name', rule: 'it starts with a hyphen' };
  if (!stringFieldOf(document, 'description')) return { kind: 'no-description' };
  return isRecord(fieldOf(document, 'hooks') ?? {}) ? undefined : { kind: 'invalid-hooks' };
}

async function examineAll(launch: ClaudeLaunch): Promise<Examined[]> {
  const folders = await definitionFolders(launch, 'agents');
  const own = await Promise.all(folders.map((folder) => readNamedDefinitions(launch, folder, 'agent')));
  const checked = own.flat().map((file) => withCause(file, file.document && flawOf(file.document)));
  const all = [
    ...firstOfEachFile(checked),
    ...(await pluginDefinitions(launch, await enabledPlugins(launch), 'agent')),
  ];
  return firstOfEachName(all.map((it) => withCause(it, switchedOffCause(launch, it))));
}

export const subagentFiles = memoize(examineAll);
