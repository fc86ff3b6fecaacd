import { tokensOf } from '../../formats/document';
import { estimateTokens } from '../../formats/tokens';
import type { Launch } from '../assistant';
import { type AgentsMdMode, agentsMdModeOf } from './agents-md';
import type { Cause, LoadedFile, Selection, Skipped, Source, Switch } from './entries';
import { denyFilter } from './filters/deny-rules';
import { excludeFilter } from './filters/excludes';
import { outsideReadsBlockedAt, outsideReadsTest } from './filters/outside-reads';
import { faultRow } from './folder-files';
import { walkLaunchFiles } from './launch-files';
import { managedSetting } from './listings/policy';
import { type AutoMemory, autoMemoryOf, bareMode } from './memory/auto-memory';
import { indexEntry, indexSource } from './memory/index-entry';
import { targetFinder } from './mention-targets';
import { overlookedFiles } from './mistakes';
import { lostNotes } from './mistakes/lost-notes';
import { MANAGED_SETTING_NAME } from './names';
import { CLAUDE_PATTERNS } from './patterns';
import { ruleFinder } from './rules-folder';
import { type ClaudeConfig, variableOn } from './settings/configuration';
import type { Layer } from './settings/layers';
import { onReadCharacters } from './settings/model';
import type { WalkContext, Found } from './walk';

/** What Claude Code loads when it starts in a folder. */
export interface ClaudeLaunch extends WalkContext, Launch {
  readonly autoMemory: AutoMemory;
  readonly agentsMdMode: AgentsMdMode;
  readonly agentsMdBarrier?: Cause;
  /** What switches off every memory file, if anything does. */
  readonly switchedOff?: Switch;
  /** The folders whose rules count, from the top down to the launch folder. */
  readonly ruleOwners: readonly string[];
  readonly loaded: readonly LoadedFile[];
  readonly skipped: readonly Skipped[];
}

type Switches = Pick<ClaudeLaunch, 'autoMemory' | 'agentsMdMode' | 'switchedOff'>;

const atLaunch = ({ source, document }: Found): LoadedFile => ({
  source,
  document,
  when: 'launch',
  reason: { kind: source.import ? 'imported' : 'always' },
  text: document.text,
  tokens: tokensOf(document),
});

function managedInstructions(configuration: ClaudeConfig): LoadedFile[] {
  const { folder } = configuration;
  const setting = managedSetting(configuration, 'claudeMd');
  const text = typeof setting?.value === 'string' ? setting.value.trim() : '';
  if (!setting || !text) return [];
  const source: Source = { path: MANAGED_SETTING_NAME, scope: 'managed', kind: 'setting', folder };
  return [
    { source, when: 'launch', reason: { kind: 'setting', place: setting.place }, text, tokens: estimateTokens(text) },
  ];
}

async function rejectedSettings(
  { disk, folder }: ClaudeConfig,
  { path, scope, file, fault }: Layer,
): Promise<Skipped[]> {
  const source: Source = { path, scope, kind: 'setting', folder };
  if (fault === 'too-large') return [{ source, cause: { kind: 'undetermined', limit: 'settings-size' } }];
  if (fault) return fault === 'missing' ? [] : [await faultRow(disk, source, fault)];
  const problem = file?.problems[0];
  return problem
    ? [{ source, cause: { kind: 'settings-rejected', problem: problem.message, line: problem.line } }]
    : [];
}

async function autoMemoryIndex(context: WalkContext, autoMemory: AutoMemory): Promise<Selection> {
  const { disk } = context;
  const source = indexSource(disk, autoMemory.folder, 'auto-memory');
  const index = await indexEntry(disk, source);
  if (index && 'when' in index) {
    const { realPath } = await disk.locate(source.path);
    const isLink = !disk.paths.contains((await disk.locate(autoMemory.folder)).realPath, realPath);
    const place = isLink ? outsideReadsBlockedAt(context) : undefined;
    if (place) return { loaded: [], skipped: [{ source, cause: { kind: 'reads-blocked', place } }] };
    return { loaded: [index], skipped: [] };
  }
  const isEmpty = !index || index.cause.kind === 'blank';
  const lost = isEmpty && autoMemory.enabled ? await lostNotes(context, autoMemory) : [];
  return { loaded: [], skipped: index ? [index, ...lost] : lost };
}

function offSwitchFor({ scope }: Source, { autoMemory, agentsMdMode, switchedOff }: Switches): Switch | undefined {
  if (scope === 'auto-memory') return autoMemory.enabled ? switchedOff : autoMemory.decidedBy;
  if (switchedOff) return switchedOff;
  return agentsMdMode.kind === 'managed-only' && scope !== 'managed' ? agentsMdMode.by : undefined;
}

function applySwitches(entries: readonly LoadedFile[], switches: Switches): Selection {
  const loaded: LoadedFile[] = [];
  const skipped: Skipped[] = [];
  for (const entry of entries) {
    const by = offSwitchFor(entry.source, switches);
    if (by) skipped.push({ source: entry.source, document: entry.document, cause: { kind: 'switched-off', by } });
    else loaded.push(entry);
  }
  return { loaded, skipped };
}

async function loadContext(configuration: ClaudeConfig, addedFolders: readonly string[]): Promise<WalkContext> {
  return {
    ...configuration,
    addedFolders,
    onReadCharacters: onReadCharacters(configuration),
    excluded: await excludeFilter(configuration),
    denied: await denyFilter(configuration),
    blocked: await outsideReadsTest(configuration, addedFolders),
    findRules: ruleFinder(configuration.disk),
    targetsOf: targetFinder(configuration),
  };
}

export async function resolveLaunch(
  configuration: ClaudeConfig,
  addedFolders: readonly string[],
): Promise<ClaudeLaunch> {
  const context = await loadContext(configuration, addedFolders);
  const switches: Switches = {
    autoMemory: autoMemoryOf(context),
    agentsMdMode: agentsMdModeOf(context),
    switchedOff: bareMode(context) ?? variableOn(context, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS'),
  };
  const files = await walkLaunchFiles(context, switches.agentsMdMode);
  const index = await autoMemoryIndex(context, switches.autoMemory);
  const isImported = ({ source }: LoadedFile): boolean =>
    files.others.some((file) => context.disk.paths.same(file.source.path, source.path));
  const found = [
    ...files.managed.map(atLaunch),
    ...managedInstructions(context),
    ...files.others.map(atLaunch),
    ...index.loaded.filter((entry) => !isImported(entry)),
  ];
  const { loaded, skipped: switchedOff } = applySwitches(found, switches);
  const rejected = await Promise.all(context.layers.map((layer) => rejectedSettings(context, layer)));
  return {
    ...context,
    ...switches,
    patterns: CLAUDE_PATTERNS,
    isDenied: (path) => context.denied([path])?.kind === 'denied',
    agentsMdBarrier: files.agentsMdBarrier,
    ruleOwners: files.ruleOwners,
    loaded,
    skipped: [
      ...switchedOff,
      ...files.skipped,
      ...index.skipped,
      ...(await overlookedFiles(context, found)),
      ...rejected.flat(),
    ],
  };
}
