// Finds the memory files of a launch. The settings that switch them off are applied later.
import { flatMapAsync } from '../../base/collections';
import {
  agentsMdBarrier,
  type AgentsMdMode,
  passedOverAgentsMd,
  positionOfAgentsMd,
  withoutRepeats,
} from './agents-md';
import type { Cause, Skipped } from './entries';
import { filesOf, passedOver, personalRuleFolders } from './folder-files';
import { CLAUDE_MD } from './names';
import { skipFor } from './selection';
import { type ClaudeConfig, variableOn } from './settings/configuration';
import { type Found, isFound, isScoped, type Visit, Walk, type WalkContext } from './walk';

export interface LaunchFiles {
  /** The managed CLAUDE.md and its imports, which the managed setting follows. */
  readonly managed: readonly Found[];
  readonly others: readonly Found[];
  readonly skipped: readonly Skipped[];
  readonly agentsMdBarrier?: Cause;
  readonly ruleOwners: readonly string[];
}

const ADDED_FOLDERS_VARIABLE = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';

/** In a worktree that lies inside its main checkout, the main checkout's folders give only CLAUDE.local.md. */
function isMainCheckoutFolder({ git, disk: { paths } }: ClaudeConfig, folder: string): boolean {
  if (!git || !paths.contains(git.main, git.checkout)) return false;
  return paths.contains(git.main, folder) && !paths.contains(git.checkout, folder);
}

async function walkFolder(context: WalkContext, walk: Walk, folder: string): Promise<Visit[]> {
  const { shared, rules, agentsMd, local } = filesOf(context, folder);
  const visits = isMainCheckoutFolder(context, folder)
    ? await passedOver(context, [...shared, ...rules, ...agentsMd], { kind: 'main-checkout' })
    : [...(await walk.files(shared)), ...(await walk.rules(rules))];
  return [...visits, ...(await walk.file(local))];
}

async function walkAddedFolder(context: WalkContext, walk: Walk, folder: string): Promise<Visit[]> {
  if (!variableOn(context, ADDED_FOLDERS_VARIABLE)) {
    const { shared, rules, local } = filesOf(context, folder);
    const by = { name: `the absence of ${ADDED_FOLDERS_VARIABLE}=1` };
    return passedOver(context, [...shared, ...rules, local], { kind: 'switched-off', by });
  }
  const visits = await walkFolder(context, walk, folder);
  return visits.map((visit) => (isScoped(visit) ? { ...visit, cause: { kind: 'added-folder' } } : visit));
}

const awaitingRead = (visit: Visit): Visit =>
  isScoped(visit) ? skipFor({ kind: 'awaits-read', patterns: visit.document.patterns }, visit) : visit;

/** Everything after the managed CLAUDE.md, but for AGENTS.md. */
async function walkClaudeFiles(context: WalkContext, walk: Walk, folders: readonly string[]): Promise<Visit[]> {
  const { disk, folder, configDir, addedFolders } = context;
  const rules = personalRuleFolders(context);
  return [
    ...(await walk.rules([rules.managed])),
    ...(await walk.file({ path: disk.paths.child(configDir, CLAUDE_MD), scope: 'user', kind: 'claude-md', folder })),
    ...(await walk.rules([rules.user])),
    ...(await flatMapAsync(folders, (it) => walkFolder(context, walk, it))),
    ...(await flatMapAsync(addedFolders, (it) => walkAddedFolder(context, walk, it))),
  ].map(awaitingRead);
}

export async function walkLaunchFiles(context: WalkContext, mode: AgentsMdMode): Promise<LaunchFiles> {
  const { disk, folder, managedDir, outsideBarrier } = context;
  const { paths } = disk;
  const walk = new Walk(context, outsideBarrier);
  const folders = paths.lineage(folder).slice(1);
  const ruleOwners = folders.filter((it) => !isMainCheckoutFolder(context, it));
  const managedFile = paths.child(managedDir, CLAUDE_MD);
  const managed = await walk.file({ path: managedFile, scope: 'managed', kind: 'claude-md', folder });
  const visits = await walkClaudeFiles(context, walk, folders);

  const claudeFiles = visits.filter(isFound);
  const barrier = agentsMdBarrier(context, mode, claudeFiles);
  const others = [...claudeFiles];
  const agentsMdWalk = new Walk(context, outsideBarrier);
  for (const source of ruleOwners.flatMap((owner) => filesOf(context, owner).agentsMd)) {
    const agentsMd = barrier
      ? await passedOverAgentsMd(context, [source], barrier, claudeFiles)
      : withoutRepeats(paths, await agentsMdWalk.file(source), claudeFiles);
    others.splice(positionOfAgentsMd(paths, others, source.folder), 0, ...agentsMd.filter(isFound));
    visits.push(...agentsMd);
  }
  const skipped = [...managed, ...visits].filter((visit): visit is Skipped => !!visit.cause);
  return { managed: managed.filter(isFound), others, skipped, agentsMdBarrier: barrier, ruleOwners };
}
