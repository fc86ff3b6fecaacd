// Where a page goes that nobody gave a path for.
import type { Source } from '../../../assistants/claude-code/entries';
import type { ClaudeLaunch } from '../../../assistants/claude-code/launch';
import type { Disk } from '../../../workspace/disk';
import { isShared } from '../../../workspace/git/sharing';
import { trackedFiles } from '../../../workspace/git/tracked';

const SITE_SETTINGS =
  /^(?:(?:mkdocs|_config|\.readthedocs|\.gitbook)\.ya?ml|(?:book|zensical)\.toml|(?:docs|mint|docfx)\.json|docusaurus\.config\.\w+|\.vitepress|\.vuepress|CNAME)$/;
/** Beside `docs`, these belong to the project itself. Go builds the pages beside `embed.go` into a program. */
const PART_OF_A_SITE = /^(?:package\.json|conf\.py|embed\.go|\.nojekyll|index\.(?:html|mdx?|rst))$/;

async function isPublished(disk: Disk, folder: string): Promise<boolean> {
  const has = async (place: string, sign: RegExp): Promise<boolean> =>
    !!(await disk.list(disk.paths.resolve(folder, place)))?.some(({ name }) => sign.test(name));
  const settings = ['.', 'docs', 'website'].map((place) => has(place, SITE_SETTINGS));
  const parts = ['docs', 'docs/source'].map((place) => has(place, PART_OF_A_SITE));
  return (await Promise.all([...settings, ...parts])).includes(true);
}

/** Behind a link or in a submodule, a page may be in another repository, which a teammate's clone lacks. */
async function liesElsewhere(launch: ClaudeLaunch, docs: string): Promise<boolean> {
  const { disk } = launch;
  return (await disk.realPathOf(docs)) !== docs || (await trackedFiles(launch)).isKeptElsewhere(docs);
}

/** `docs`, unless that would publish the instructions, lies elsewhere, or would be a new folder amid the code. */
export async function findPagesFolder(launch: ClaudeLaunch, { scope, folder }: Source): Promise<string> {
  const { disk } = launch;
  const { paths } = disk;
  if (scope === 'user') return paths.child(launch.configDir, 'docs');
  const docs = paths.child(folder, 'docs');
  const internal = paths.child(docs, 'internal');
  const unseen = paths.resolve(folder, '.claude/docs');
  if (await liesElsewhere(launch, docs)) return unseen;
  if (await isPublished(disk, folder)) return (await disk.exists(internal)) ? internal : unseen;
  const isStranger = !paths.contains(folder, launch.folder) && !(await disk.exists(docs));
  return isStranger && (await isShared(launch, unseen, true)) ? unseen : docs;
}
