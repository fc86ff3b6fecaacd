import type { Addition, Assistant, MainFile } from '../assistant';
import { isSent } from './entries';
import { chooseProjectFile, userFiles } from './instruction-files';
import { launchesBelow, takeInventory } from './inventory';
import { type CodexLaunch, resolveLaunch } from './launch';
import { CODEX_LAYOUT } from './layout';
import { AGENTS_MD } from './names';
import { resolveStack } from './stack';

const NOTHING: Addition = { parts: [], undetermined: false };

/** The files that Codex reads now. A new AGENTS.md beside an AGENTS.override.md, say, would never load. */
async function mainFiles(launch: CodexLaunch): Promise<MainFile[]> {
  const { disk, folder, codexHome } = launch;
  const { chosen } = await chooseProjectFile(launch, folder);
  const own = (await userFiles(launch)).find(isSent);
  return [
    { scope: 'project', path: chosen?.file ? chosen.path : disk.paths.child(folder, AGENTS_MD) },
    { scope: 'user', path: own?.path ?? disk.paths.child(codexHome, AGENTS_MD) },
  ];
}

export const codex: Assistant<CodexLaunch> = {
  id: 'codex',
  name: 'Codex',
  layout: CODEX_LAYOUT,
  launch: resolveLaunch,
  stack: resolveStack,
  viewpoints: () => Promise.resolve([{ viewpoint: { kind: 'main' }, label: 'Codex' }]),
  mainFiles,
  inventory: takeInventory,
  launchesBelow,
  // Reading a file adds nothing.
  coverage: () => ({ of: ({ files }) => Promise.resolve(files.map(() => NOTHING)) }),
};
