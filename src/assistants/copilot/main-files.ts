// The files that are attached to every request by their names.
import { flatMapAsync, uniqueBy } from '../../base/collections';
import { byCodeUnit } from '../../base/text';
import type { Site } from '../../workspace/site';
import { type CopilotFile, isAttachable, readFile, type Workspace } from './files';
import type { SettingName } from './settings';

export interface MainFile extends CopilotFile {
  /** Only the links of `copilot-instructions.md` are followed. */
  readonly hasLinks: boolean;
}

/** For each folder of a root: the names in small letters, and the setting that switches each off. */
const SWITCHES: Readonly<Record<string, ReadonlyMap<string, SettingName>>> = {
  '.claude': new Map([['claude.md', 'chat.useClaudeMdFile']]),
  '.github': new Map([['copilot-instructions.md', 'github.copilot.chat.codeGeneration.useInstructionFiles']]),
  '.': new Map([
    ['agents.md', 'chat.useAgentsMdFile'],
    ['claude.md', 'chat.useClaudeMdFile'],
    ['claude.local.md', 'chat.useClaudeMdFile'],
  ]),
};

export interface Candidate {
  readonly path: string;
  readonly isLink: boolean;
  readonly setting: SettingName;
}

/** What would be attached if `root` were the workspace folder. */
export function listMainFiles({ disk }: Site, root: string, subfolders = Object.keys(SWITCHES)): Promise<Candidate[]> {
  return flatMapAsync(subfolders, async (subfolder) => {
    const folder = disk.paths.resolve(root, subfolder);
    return ((await disk.list(folder)) ?? []).flatMap(({ name, kind }) => {
      const setting = kind !== 'folder' && SWITCHES[subfolder]?.get(name.toLowerCase());
      return setting ? { path: disk.paths.child(folder, name), isLink: kind === 'link', setting } : [];
    });
  });
}

const SIGNS_IN_ORDER = '_-./%~';

/** VS Code sorts URIs as a dictionary does. `localeCompare` would too, but takes 9 ms to start. */
function sortKeyOf({ path }: CopilotFile): string {
  const escape = (text: string): string => Buffer.from(text).toString('hex').replace(/../g, '%$&');
  const uri = path.replaceAll('\\', '/').replace(/[^\w./~-]+/g, escape);
  return uri.toLowerCase().replace(/[^a-z\d]/g, (sign) => String.fromCharCode(SIGNS_IN_ORDER.indexOf(sign)));
}

/** Of two names that differ only in case, the one with the small letter comes first. */
const byUri = (a: CopilotFile, b: CopilotFile): number =>
  byCodeUnit(sortKeyOf(a), sortKeyOf(b)) || byCodeUnit(b.path, a.path);

export async function findMainFiles(workspace: Workspace): Promise<MainFile[]> {
  const { disk, roots, home, settings } = workspace;
  const candidates = await listMainFiles(workspace, home, ['.claude']);
  for (const root of roots) candidates.push(...(await listMainFiles(workspace, root)));
  const linksLast = uniqueBy(candidates, ({ path }) => path).sort((a, b) => Number(a.isLink) - Number(b.isLink));
  // A link's real path is compared with the other files' paths as they are spelt.
  const attached = new Map<string, string>();
  const files: MainFile[] = [];
  for (const { path, isLink, setting } of linksLast) {
    const file = { ...(await readFile(workspace, path)), hasLinks: setting.startsWith('github.') };
    const target = isLink ? (await disk.locate(path)).realPath : path;
    const twin = attached.get(target);
    if (!settings.get(setting)) files.push({ ...file, cause: { kind: 'switched-off', setting } });
    else if (twin) files.push({ ...file, cause: { kind: 'same-file', as: twin } });
    else {
      files.push(file);
      if (isAttachable(file)) attached.set(target, path);
    }
  }
  return files.sort(byUri);
}
