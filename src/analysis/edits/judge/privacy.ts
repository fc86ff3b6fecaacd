// What no change may do, whatever it is for.
import { Refusal } from '../../../base/refusal';
import { withoutBom } from '../../../base/text';
import type { Content, FileChange, Intent } from '../../../model/plan';
import { sharingOf } from '../../../workspace/git/sharing';
import type { Site } from '../../../workspace/site';
import { shortName } from '../short-name';
import type { Trial } from './trial';
import { nameIn } from './words';

const rootsOf = ({ git, folder }: Site): string[] => (git ? [git.checkout, git.main] : [folder]);

function isProjectFile(site: Site, path: string): boolean {
  const { paths } = site.disk;
  const isInside = (root: string): boolean =>
    paths.contains(root, path) && !paths.contains(paths.child(root, '.git'), path);
  return rootsOf(site).some(isInside);
}

/** In a launch in the home folder, the project's links are the user's own. */
const holdsHome = (site: Site): boolean => rootsOf(site).some((root) => site.disk.paths.contains(root, site.home));

const leadsOutside = (site: Site, path: string, target: string): Refusal =>
  new Refusal(`${shortName(site, path)} leads through a link to ${target}, outside the project.`);

/** For paths in the project. */
export async function assertStaysInside(site: Site, changes: readonly Pick<FileChange, 'path'>[]): Promise<void> {
  const { disk } = site;
  if (holdsHome(site)) return;
  for (const { path } of changes) {
    const { realPath } = await disk.locate(path);
    const looksInside = isProjectFile(site, path) || disk.paths.contains(site.givenFolder, path);
    if (looksInside && !isProjectFile(site, realPath)) throw leadsOutside(site, path, realPath);
  }
}

/** For a file that the assistant names by its real path, such as a rule behind a symbolic link of the project. */
export async function assertNotReachedByLink(
  { own: { before }, links }: Trial,
  changes: readonly FileChange[],
): Promise<void> {
  const { launch, stack } = before;
  const { disk } = launch;
  const personal = [...stack.loaded, ...stack.listed, ...stack.notLoaded].filter(
    ({ scope }) => scope !== 'project' && scope !== 'local',
  );
  const isOwn = (path: string): boolean =>
    personal.some((entry) => disk.paths.same(entry.path, path)) ||
    (!!stack.autoMemoryDir && disk.paths.contains(stack.autoMemoryDir, path));
  const outside = changes.filter((it) => it.before !== undefined && !isProjectFile(launch, it.path) && !isOwn(it.path));
  if (holdsHome(launch)) return;
  for (const link of [...links].filter((it) => isProjectFile(launch, it))) {
    const { realPath } = await disk.locate(link);
    const reached = outside.find(({ path }) => disk.paths.contains(realPath, path));
    if (reached) throw leadsOutside(launch, link, reached.path);
  }
}

const textIn = (content: Content | undefined): string => (typeof content === 'string' ? withoutBom(content) : '');

/** The lines with words in them that `content` has and `other` has not. */
function linesOnlyIn(content: Content | undefined, other: Content | undefined): string[] {
  const linesIn = (it: Content | undefined): string[] =>
    textIn(it)
      .split(/[\r\n]+/)
      .map((line) => line.trim());
  const others = new Set(linesIn(other));
  return linesIn(content).filter((line) => /[\p{L}\p{N}]/u.test(line) && !others.has(line));
}

/** Without git, a project's files are taken to be shared unless their name says otherwise. */
async function reachesOthers(site: Site, path: string): Promise<boolean> {
  const { realPath } = await site.disk.locate(path);
  if (site.git) return (await sharingOf(site, realPath)) !== 'private';
  return (
    isProjectFile(site, realPath) &&
    !holdsHome(site) &&
    !/[.-]local\b/.test(site.disk.paths.relative(site.folder, path))
  );
}

async function assertNoNewSecret(name: string, text: string, alreadyShared: readonly string[]): Promise<void> {
  const { findSecrets } = await import('../../../formats/secrets');
  const secrets = await findSecrets(text);
  const leak = secrets.find(({ span }) => !alreadyShared.some((it) => it.includes(text.slice(span.start, span.end))));
  if (leak) {
    const advice = 'Take it out, or choose a file that git ignores.';
    throw new Refusal(`${name} is shared with the project, and would get a secret (${leak.kind}). ${advice}`);
  }
}

export async function assertNothingLeaks(
  { own }: Trial,
  changes: readonly FileChange[],
  intent: Intent,
): Promise<void> {
  const site = own.after.launch;
  const isPublic = await Promise.all(changes.map(({ path }) => reachesOthers(site, path)));
  const shared = changes.filter((_, index) => isPublic[index]);
  const kept = changes.filter((_, index) => !isPublic[index]);
  const alreadyShared = shared.map(({ before }) => textIn(before));
  for (const { path, before, after } of shared) {
    const added = new Set(linesOnlyIn(after, before));
    const isReencoding = typeof before === 'object';
    if (!added.size || isReencoding) continue;
    const name = nameIn(own.after, path);
    await assertNoNewSecret(name, textIn(after), alreadyShared);
    const origin = kept.find((it) => linesOnlyIn(it.before, it.after).some((line) => added.has(line)));
    if (origin && site.git && !intent.publishes)
      throw new Refusal(
        `${name} is shared through git, and would get private text from ${nameIn(own.after, origin.path)}.`,
      );
  }
}
