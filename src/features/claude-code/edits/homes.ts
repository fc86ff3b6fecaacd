// The file that each kind of home stands for.
import { shortName } from '../../../analysis/edits/short-name';
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import { CLAUDE_LOCAL_MD, CLAUDE_MD } from '../../../assistants/claude-code/names';
import { Refusal } from '../../../base/refusal';
import { DOCUMENT } from '../../../formats/document-reader';
import { type Home, occasionText } from '../../../model/home';
import { PathNames } from '../../../workspace/path-names';
import { namedFile, underRealFolder } from '../../../workspace/site';
import { linkTarget } from '../notes/notes';
import { rulesFolderFor } from './extract';
import { skillTarget, suggestSkillName } from './extract-skill';
import { markdownName, slugOf } from './names';
import { ruleText } from './new-rule';
import { findPagesFolder } from './pages-folder';
import { isSharedFile, type Target } from './relocation';

type HomeOf<Kind> = Extract<Home, { kind: Kind }>;

const ownFolderOf = (launch: ClaudeLaunch, { scope, folder }: Source): string =>
  scope === 'user' ? launch.configDir : folder;

/** A path that a person gave. It has to lie in the folder that the source speaks for. */
function givenPath(launch: ClaudeLaunch, from: Source, given: string): string {
  const { paths } = launch.disk;
  const path = underRealFolder(launch, namedFile(launch, given));
  const folder = ownFolderOf(launch, from);
  const isInside = paths.contains(folder, path) && !paths.relative(folder, path).split('/').includes('.git');
  if (!isInside) throw new Refusal(`${given} is not among the files of ${paths.name(folder)}/.`);
  return path;
}

function markdownPath(launch: ClaudeLaunch, from: Source, given: string): string {
  if (!given.endsWith('.md')) throw new Refusal(`${given} has to end in .md.`);
  return givenPath(launch, from, given);
}

function requireOccasion(when: string): string {
  if (!/[\p{L}\p{N}]/u.test(when)) throw new Refusal('Say when Claude should read it.');
  return occasionText(when);
}

/** A rule that exists takes more text only for the same files. */
async function ruleTarget(launch: ClaudeLaunch, from: Source, home: HomeOf<'rule'>, title: string): Promise<Target> {
  const { disk } = launch;
  const path = home.path
    ? markdownPath(launch, from, home.path)
    : disk.paths.child(rulesFolderFor(launch, from), markdownName(home.name ?? slugOf(title, 'rule')));
  const present = (await disk.read(path, DOCUMENT)).value?.patterns.map(({ text }) => text);
  const name = shortName(launch, path);
  if (!present && !home.patterns.length) throw new Refusal(`Say which files the new rule ${name} is for.`);
  if (present && home.patterns.length && present.toSorted().join() !== home.patterns.toSorted().join())
    throw new Refusal(`${name} already exists, for ${present.join(', ') || 'every launch'}. Choose another name.`);
  return { path, loads: 'text', mayAppend: true, wrap: (body) => ruleText(home.patterns, body) };
}

/** `given` is the folder, or its CLAUDE file. */
async function nestedTarget(launch: ClaudeLaunch, from: Source, given: string): Promise<Target> {
  const { disk } = launch;
  const { paths } = disk;
  const path = givenPath(launch, from, given);
  const isFile = [CLAUDE_MD, CLAUDE_LOCAL_MD].includes(paths.name(path));
  const folder = isFile ? paths.parent(path) : path;
  if ((await disk.locate(folder)).kind !== 'folder' || paths.same(folder, from.folder))
    throw new Refusal(`${given} is neither a subfolder nor its ${CLAUDE_MD}.`);
  const name = paths.name(from.path) === CLAUDE_LOCAL_MD ? CLAUDE_LOCAL_MD : CLAUDE_MD;
  return { path: isFile ? path : paths.child(folder, name), loads: 'text', mayAppend: true };
}

/** Claude takes a path from the launch folder, and a person follows a link from its file. */
async function referenceTo(launch: ClaudeLaunch, from: Source, page: string): Promise<string> {
  const { disk } = launch;
  const { paths } = disk;
  if (from.scope === 'user') return `\`${paths.withSlashes(new PathNames(launch).absolute(page))}\``;
  const path = paths.relative(paths.contains(launch.folder, from.folder) ? launch.folder : from.folder, page);
  const link = paths.relative(paths.parent((await disk.locate(from.path)).realPath), page);
  return link === path ? `\`${path}\`` : `[\`${path}\`](${linkTarget(link)})`;
}

async function pageTarget(launch: ClaudeLaunch, from: Source, home: HomeOf<'docs'>, title: string): Promise<Target> {
  const { paths } = launch.disk;
  const path = home.path
    ? markdownPath(launch, from, home.path)
    : paths.resolve(await findPagesFolder(launch, from), markdownName(home.name ?? slugOf(title, 'page')));
  if ((await isSharedFile(launch, from.path)) && !(await isSharedFile(launch, path)))
    throw new Refusal(`Git ignores ${shortName(launch, path)}, so teammates would lose the text.`);
  const pointer = `Read ${await referenceTo(launch, from, path)} ${requireOccasion(home.when)}.`;
  return { path, loads: 'nothing', mayAppend: true, pointer };
}

/** `title` is that of the section. Undefined for a home that is no file. */
export async function findTarget(
  launch: ClaudeLaunch,
  from: Source,
  home: Home,
  title: string,
): Promise<Target | undefined> {
  if (from.scope === 'user' && (home.kind === 'nested' || home.kind === 'local'))
    throw new Refusal(`${shortName(launch, from.path)} is for all your projects, and that home is for one.`);
  switch (home.kind) {
    case 'rule':
      return ruleTarget(launch, from, home, title);
    case 'nested':
      return nestedTarget(launch, from, home.path);
    case 'skill':
      return skillTarget(launch, from, {
        name: home.name ?? (await suggestSkillName(launch, from, title)),
        description: `Use ${requireOccasion(home.when)}`,
      });
    case 'docs':
      return pageTarget(launch, from, home, title);
    case 'local':
      return { path: launch.disk.paths.child(from.folder, CLAUDE_LOCAL_MD), loads: 'text', mayAppend: true };
    default:
      return undefined;
  }
}
