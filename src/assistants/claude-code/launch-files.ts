// Finds the memory files of a launch. The settings that switch them off are applied later.
import {
  type AgentsMdMode,
  agentsMdBarrier,
  passedOverAgentsMd,
  positionOfAgentsMd,
  withoutRepeats,
} from './agents-md';
import type { Cause, Skipped } from './entries';
import { filesOf, passedOver, personalRuleFolders, rulesFolderSource } from './folder-files';
import { CLAUDE_MD } from './names';
import { type ClaudeConfig, variableOn } from './settings/configuration';
import { type WalkContext, type Found, isFound, isScoped, type Visit, Walk } from './walk';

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
  return (
    !!git &&
    paths.contains(git.main, git.checkout) &&
    paths.contains(git.main, folder) &&
    !paths.contains(git.checkout, folder)
  );
}

async function walkFolder(context: WalkContext, walk: Walk, folder: string): Promise<Visit[]> {
  const files = filesOf(context, folder);
  let visits: Visit[] = [];
  if (isMainCheckoutFolder(context, folder)) {
    const sources = [...files.shared, ...rulesFolderSource(files), ...files.agentsMd];
    visits = await passedOver(context, sources, { kind: 'main-checkout' });
  } else {
    for (const source of files.shared) visits = visits.concat(await walk.file(source));
    if (files.rulesFolder) visits = visits.concat(await walk.rules(files.rulesFolder, 'project', folder));
  }
  return visits.concat(await walk.file(files.local));
}

async function walkAddedFolder(context: WalkContext, walk: Walk, folder: string): Promise<Visit[]> {
  if (!variableOn(context, ADDED_FOLDERS_VARIABLE)) {
    const files = filesOf(context, folder);
    const by = { name: `the absence of ${ADDED_FOLDERS_VARIABLE}=1` };
    return passedOver(context, [...files.shared, ...rulesFolderSource(files), files.local], {
      kind: 'switched-off',
      by,
    });
  }
  const visits = await walkFolder(context, walk, folder);
  return visits.map((visit) => (isScoped(visit) ? { ...visit, cause: { kind: 'added-folder' } } : visit));
}

function awaitingRead(visit: Visit): Visit {
  if (!isScoped(visit)) return visit;
  const { source, document } = visit;
  return { source, document, cause: { kind: 'awaits-read', patterns: document.patterns } };
}

/** Everything after the managed CLAUDE.md, but for AGENTS.md. */
async function walkClaudeFiles(context: WalkContext, walk: Walk, folders: readonly string[]): Promise<Visit[]> {
  const { disk, folder, configDir, addedFolders } = context;
  const rules = personalRuleFolders(context);
  let visits = [
    ...(await walk.rules(rules.managed, 'managed', folder)),
    ...(await walk.file({ path: disk.paths.child(configDir, CLAUDE_MD), scope: 'user', kind: 'claude-md', folder })),
    ...(await walk.rules(rules.user, 'user', folder)),
  ];
  for (const it of folders) visits = visits.concat(await walkFolder(context, walk, it));
  for (const it of addedFolders) visits = visits.concat(await walkAddedFolder(context, walk, it));
  return visits.map(awaitingRead);
}

export async function walkLaunchFiles(context: WalkContext, mode: AgentsMdMode): Promise<LaunchFiles> {
  const { disk, folder, managedDir, outsideBarrier } = context;
  const { paths } = disk;
  const walk = new Walk(context, outsideBarrier);
  const folders = paths.lineage(folder).slice(1);
  const ruleOwners = folders.filter((it) => !isMainCheckoutFolder(context, it));
  const managed = await walk.file({
    path: paths.child(managedDir, CLAUDE_MD),
    scope: 'managed',
    kind: 'claude-md',
    folder,
  });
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
