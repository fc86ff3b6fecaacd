import { estimateTokens } from '../../formats/tokens';
import type { ScanSite } from '../../workspace/scan';
import {
  agentsBarrier,
  type AgentsMode,
  agentsModeOf,
  passedOverAgents,
  positionOfAgents,
  withoutRepeats,
} from './agents-md';
import type { Cause, Loaded, Skipped, Source, Switch } from './entries';
import { denyFilter, excludeFilter } from './filters';
import { filesOf, lookAlikes, MEMORY_NAME, passedOver, rulesFolderSource } from './folder-files';
import { type AutoMemory, autoMemoryOf, bareMode, variableOn } from './memory/auto-memory';
import { indexEntry, indexSource } from './memory/index-entry';
import { CLAUDE_MD, MANAGED_SETTING_NAME } from './names';
import type { Configuration } from './settings/configuration';
import { type Layer, topSetting } from './settings/layers';
import { type Context, type Found, isScoped, type Visit, Walk } from './walk';

/** What Claude Code loads when it starts in a folder. */
export interface ClaudeLaunch extends Context, ScanSite {
  readonly autoMemory: AutoMemory;
  readonly agentsMode: AgentsMode;
  readonly agentsBarrier?: Cause;
  /** What switches off every memory file, if anything does. */
  readonly switchedOff?: Switch;
  /** The folders whose rules count, from the top down to the launch folder. */
  readonly ruleOwners: readonly string[];
  readonly loaded: readonly Loaded[];
  readonly skipped: readonly Skipped[];
}

export const isFound = (visit: Visit): visit is Found => !visit.cause;

const atLaunch = ({ source, document }: Found): Loaded => ({
  source,
  document,
  when: 'launch',
  reason: { kind: source.import ? 'imported' : 'always' },
  text: document.text,
  tokens: document.tokens,
});

export function personalRuleFolders({ disk, managedDir, configDir }: Configuration): { managed: string; user: string } {
  return { managed: disk.paths.resolve(managedDir, '.claude/rules'), user: disk.paths.child(configDir, 'rules') };
}

/** In a worktree that lies inside its main checkout, the main checkout's folders give only CLAUDE.local.md. */
function isMainCheckoutFolder({ git, disk: { paths } }: Configuration, folder: string): boolean {
  return (
    !!git &&
    paths.contains(git.main, git.checkout) &&
    paths.contains(git.main, folder) &&
    !paths.contains(git.checkout, folder)
  );
}

async function walkFolder(context: Context, walk: Walk, folder: string): Promise<Visit[]> {
  const files = filesOf(context, folder);
  const visits: Visit[] = [];
  if (isMainCheckoutFolder(context, folder)) {
    visits.push(
      ...(await passedOver(context, [...files.shared, ...rulesFolderSource(files), ...files.agents], {
        kind: 'main-checkout',
      })),
    );
  } else {
    for (const source of files.shared) visits.push(...(await walk.file(source)));
    if (files.rulesFolder) visits.push(...(await walk.rules(files.rulesFolder, 'project', folder)));
  }
  return visits.concat(await walk.file(files.local));
}

function managedSetting({ layers, folder }: Configuration): Loaded[] {
  const setting = topSetting(
    layers.filter(({ scope }) => scope === 'managed'),
    'claudeMd',
  );
  const text = typeof setting?.value === 'string' ? setting.value.trim() : '';
  if (!setting || !text) return [];
  const source: Source = { path: MANAGED_SETTING_NAME, scope: 'managed', kind: 'setting', folder };
  return [
    { source, when: 'launch', reason: { kind: 'setting', place: setting.place }, text, tokens: estimateTokens(text) },
  ];
}

function rejectedSettings({ path, scope, file, fault }: Layer, folder: string): Skipped[] {
  const source: Source = { path, scope, kind: 'setting', folder };
  if (fault === 'too-large') return [{ source, cause: { kind: 'undetermined', limit: 'settings-size' } }];
  if (fault) return fault === 'missing' ? [] : [{ source, cause: { kind: fault } }];
  const problem = file?.problems.find(({ kind }) => scope !== 'managed' || kind === 'syntax');
  return problem
    ? [{ source, cause: { kind: 'settings-rejected', problem: problem.message, line: problem.line } }]
    : [];
}

async function walkAddedFolder(context: Context, walk: Walk, folder: string): Promise<Visit[]> {
  const variable = 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD';
  if (!variableOn(context, variable)) {
    const files = filesOf(context, folder);
    return passedOver(context, [...files.shared, ...rulesFolderSource(files), files.local], {
      kind: 'switched-off',
      by: { name: `the absence of ${variable}=1` },
    });
  }
  return (await walkFolder(context, walk, folder)).map((visit) =>
    isScoped(visit) ? { ...visit, cause: { kind: 'added-folder' } } : visit,
  );
}

export async function resolveLaunch(
  configuration: Configuration,
  addedFolders: readonly string[],
): Promise<ClaudeLaunch> {
  const context: Context = {
    ...configuration,
    excluded: await excludeFilter(configuration),
    denied: await denyFilter(configuration),
  };
  const { disk, folder, managedDir, configDir, outsideBarrier } = context;
  const { paths } = disk;
  const walk = new Walk(context, outsideBarrier);
  const folders = paths.lineage(folder).slice(1);
  const ruleOwners = folders.filter((it) => !isMainCheckoutFolder(context, it));
  const rules = personalRuleFolders(context);

  const managedFile = await walk.file({
    path: paths.child(managedDir, CLAUDE_MD),
    scope: 'managed',
    kind: 'claude-md',
    folder,
  });
  let visits = [
    ...(await walk.rules(rules.managed, 'managed', folder)),
    ...(await walk.file({ path: paths.child(configDir, CLAUDE_MD), scope: 'user', kind: 'claude-md', folder })),
    ...(await walk.rules(rules.user, 'user', folder)),
  ];
  for (const it of folders) visits = visits.concat(await walkFolder(context, walk, it));
  for (const it of addedFolders) visits = visits.concat(await walkAddedFolder(context, walk, it));
  visits = visits.map((visit) =>
    isScoped(visit) ? { ...visit, cause: { kind: 'awaits-read', patterns: visit.document.patterns } } : visit,
  );

  const agentsMode = agentsModeOf(context);
  const claudeFiles = visits.filter(isFound);
  const barrier = agentsBarrier(context, agentsMode, claudeFiles);
  const found = [...claudeFiles];
  const agentsWalk = new Walk(context, outsideBarrier);
  for (const it of ruleOwners) {
    for (const source of filesOf(context, it).agents) {
      const agents = barrier
        ? await passedOverAgents(context, [source], barrier, claudeFiles)
        : withoutRepeats(paths, await agentsWalk.file(source), claudeFiles);
      found.splice(positionOfAgents(paths, found, it), 0, ...agents.filter(isFound));
      visits.push(...agents);
    }
  }

  const switchedOff = bareMode(context) ?? variableOn(context, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS');
  const autoMemory = autoMemoryOf(context);
  const index = await indexEntry(disk, indexSource(disk, autoMemory.folder, 'auto-memory'));
  const isNew = index && 'when' in index && !found.some(({ source }) => paths.same(source.path, index.source.path));
  const offSwitchFor = ({ scope }: Source): Switch | undefined => {
    if (scope === 'auto-memory') return autoMemory.enabled ? switchedOff : autoMemory.decidedBy;
    return switchedOff ?? (agentsMode.kind === 'managed-only' && scope !== 'managed' ? agentsMode.by : undefined);
  };
  const candidates = [
    ...managedFile.filter(isFound).map(atLaunch),
    ...managedSetting(context),
    ...found.map(atLaunch),
    ...(isNew ? [index] : []),
  ];
  const skipped = [
    ...candidates.flatMap(({ source, document }): Skipped[] => {
      const by = offSwitchFor(source);
      return by ? [{ source, document, cause: { kind: 'switched-off', by } }] : [];
    }),
    ...[...managedFile, ...visits].filter((visit): visit is Skipped => !!visit.cause),
    ...(await lookAlikes(context, folder)),
    ...(index && 'cause' in index ? [index] : []),
    ...context.layers.flatMap((layer) => rejectedSettings(layer, folder)),
  ];
  const loaded = candidates.filter(({ source }) => !offSwitchFor(source));
  return {
    ...context,
    instructionNames: MEMORY_NAME,
    autoMemory,
    agentsMode,
    agentsBarrier: barrier,
    switchedOff,
    ruleOwners,
    loaded,
    skipped,
  };
}
