// Paths of one person's machine in a file that everyone gets. Git's index decides, never this machine's disk.
import { groupBy } from '../../base/collections';
import { lineAround } from '../../base/text';
import { mayBeShell } from '../../formats/code-snippets';
import { findMachinePaths, type MachinePath } from '../../formats/machine-paths';
import { forbids, givesExample, tellsOfRemoval } from '../../formats/removal-words';
import { isShared } from '../../workspace/git/sharing';
import { trackedFiles } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { type DeadReference, mayBeGeneric } from './dead-reference';
import type { ReferringFile } from './referring-files';

const OF_ANOTHER_MACHINE = /\b(ssh|scp|rsync|docker|kubectl|container|server|remote|vps|deploy\w*|production)\b/i;

function isMeant({ text: { source }, references }: ReferringFile, { span }: MachinePath): boolean {
  const snippet = references.snippetAround(span);
  if (snippet && !mayBeShell(snippet)) return false;
  const lead = Math.min(snippet?.start ?? span.start, lineAround(source, span.start).start);
  if (OF_ANOTHER_MACHINE.test(source.slice(lead, span.start))) return false;
  return !givesExample(source, span) && !forbids(source, span) && !tellsOfRemoval(source, span);
}

/** The longest end of the path that the project has. Failing that, a file in a folder that it has. */
async function findInProject(
  site: Site,
  { parts }: MachinePath,
): Promise<{ name: string; exists: boolean } | undefined> {
  // What lies in `~/.config` is the machine's own, whatever it is called.
  if (parts[0]?.startsWith('.')) return undefined;
  const { paths } = site.disk;
  const tracked = await trackedFiles(site);
  const has = (name: string): boolean => tracked.has(paths.resolve(topFolderOf(site), `./${name}`));
  const endings = parts.slice(1).map((_, index) => parts.slice(index + 1).join('/'));
  const whole = endings.find(has);
  if (whole) return { name: whole, exists: true };
  const name = endings.find((it) => /\/[^/]+\.\w+$/.test(it) && has(it.replace(/\/[^/]+$/, '')));
  return name ? { name, exists: false } : undefined;
}

async function judge(site: Site, file: ReferringFile, places: readonly MachinePath[]): Promise<DeadReference[]> {
  const [first] = places;
  if (!first) return [];
  const inProject = await findInProject(site, first);
  if (!inProject && !first.isOfDesktop) return [];
  const dead = { file, spans: places.map(({ span }) => span), cause: first.home };
  const message = `${first.path} is a path of one person's machine.`;
  if (!inProject) return [{ ...dead, message, isDoubtful: mayBeGeneric(file) }];
  const { name, exists } = inProject;
  if (!exists) return [{ ...dead, message: `${message} The project has no ${name}.` }];
  // No fix: the path may be of another project that has a file of the same name.
  return [{ ...dead, message: `${message} The project has ${name}.` }];
}

export async function findMachineReferences(site: Site, file: ReferringFile): Promise<DeadReference[]> {
  if (!file.bases.length || file.isNote || file.path.endsWith('.local.md')) return [];
  const meant = findMachinePaths(file.text.source).filter((it) => isMeant(file, it));
  if (!meant.length || !(await isShared(site, file.path))) return [];
  const dead: DeadReference[] = [];
  for (const places of groupBy(meant, ({ path }) => path).values()) dead.push(...(await judge(site, file, places)));
  return dead;
}
