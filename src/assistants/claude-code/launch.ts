import { flatMapAsync } from '../../base/collections';
import { tokensOf } from '../../formats/document';
import { estimateTokens } from '../../formats/tokens';
import type { Site } from '../../workspace/site';
import type { Launch } from '../assistant';
import { type AgentsMdMode, agentsMdModeOf } from './agents-md';
import type { Cause, LoadedFile, Skipped, Source, Switch } from './entries';
import { denyFilter } from './filters/deny-rules';
import { excludeFilter } from './filters/excludes';
import { outsideReadsBlockedAt, outsideReadsTest } from './filters/outside-reads';
import { faultRow } from './folder-files';
import { walkLaunchFiles } from './launch-files';
import { type AutoMemory, autoMemoryOf, bareMode } from './memory/auto-memory';
import { indexEntry, indexSource } from './memory/index-entry';
import { targetFinder } from './mention-targets';
import { lostNotes } from './mistakes/lost-notes';
import { overlookedFiles } from './mistakes/misplaced';
import { MANAGED_SETTING_NAME } from './names';
import { CLAUDE_PATTERNS } from './patterns';
import { ruleFinder } from './rules-folder';
import { selectionOf, skipFor } from './selection';
import { type ClaudeConfig, loadConfiguration, managedSetting, variableOn } from './settings/configuration';
import type { Layer } from './settings/layers';
import { onReadCharacters } from './settings/model';
import type { Found, WalkContext } from './walk';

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

function managedInstructions(config: ClaudeConfig): LoadedFile[] {
  const { folder } = config;
  const setting = managedSetting(config, 'claudeMd');
  const text = typeof setting?.value === 'string' ? setting.value.trim() : '';
  if (!setting || !text) return [];
  const source: Source = { path: MANAGED_SETTING_NAME, scope: 'managed', kind: 'setting', folder };
  const reason = { kind: 'setting', place: setting.place } as const;
  return [{ source, when: 'launch', reason, text, tokens: estimateTokens(text) }];
}

async function rejectedSettings({ disk, folder }: ClaudeConfig, layer: Layer): Promise<Skipped[]> {
  const { path, scope, file, fault } = layer;
  const source: Source = { path, scope, kind: 'setting', folder };
  if (fault === 'too-large') return [{ source, cause: { kind: 'undetermined', limit: 'settings-size' } }];
  if (fault) return fault === 'missing' ? [] : [await faultRow(disk, source, fault)];
  const first = file?.problems[0];
  return first ? [{ source, cause: { kind: 'settings-rejected', problem: first.message, line: first.line } }] : [];
}

async function autoMemoryIndex(context: WalkContext, autoMemory: AutoMemory): Promise<(LoadedFile | Skipped)[]> {
  const { disk } = context;
  const source = indexSource(disk, autoMemory.folder, 'auto-memory');
  const index = await indexEntry(disk, source);
  if (index && 'when' in index) {
    const { realPath } = await disk.locate(source.path);
    const isLink = !disk.paths.contains((await disk.locate(autoMemory.folder)).realPath, realPath);
    const place = isLink ? outsideReadsBlockedAt(context) : undefined;
    return [place ? { source, cause: { kind: 'reads-blocked', place } } : index];
  }
  const isEmpty = !index || index.cause.kind === 'blank';
  const lost = isEmpty && autoMemory.enabled ? await lostNotes(context, autoMemory) : [];
  return index ? [index, ...lost] : lost;
}

function offSwitchFor({ scope }: Source, { autoMemory, agentsMdMode, switchedOff }: Switches): Switch | undefined {
  if (scope === 'auto-memory') return autoMemory.enabled ? switchedOff : autoMemory.decidedBy;
  if (switchedOff) return switchedOff;
  return agentsMdMode.kind === 'managed-only' && scope !== 'managed' ? agentsMdMode.by : undefined;
}

function unlessSwitchedOff(entry: LoadedFile, switches: Switches): LoadedFile | Skipped {
  const by = offSwitchFor(entry.source, switches);
  return skipFor(by && { kind: 'switched-off', by }, entry);
}

export async function resolveLaunch(site: Site, addedFolders: readonly string[]): Promise<ClaudeLaunch> {
  const config = await loadConfiguration(site);
  const context: WalkContext = {
    ...config,
    addedFolders,
    onReadCharacters: onReadCharacters(config),
    excluded: await excludeFilter(config),
    denied: await denyFilter(config),
    blocked: await outsideReadsTest(config, addedFolders),
    findRules: ruleFinder(config.disk),
    targetsOf: targetFinder(config),
  };
  const switches: Switches = {
    autoMemory: autoMemoryOf(context),
    agentsMdMode: agentsMdModeOf(context),
    switchedOff: bareMode(context) ?? variableOn(context, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS'),
  };
  const files = await walkLaunchFiles(context, switches.agentsMdMode);
  const index = selectionOf(await autoMemoryIndex(context, switches.autoMemory));
  const isImported = ({ source }: LoadedFile): boolean =>
    files.others.some((file) => context.disk.paths.same(file.source.path, source.path));
  const found = [
    ...files.managed.map(atLaunch),
    ...managedInstructions(context),
    ...files.others.map(atLaunch),
    ...index.loaded.filter((entry) => !isImported(entry)),
  ];
  const { loaded, skipped } = selectionOf(found.map((entry) => unlessSwitchedOff(entry, switches)));
  const overlooked = await overlookedFiles(context, found);
  const rejected = await flatMapAsync(context.layers, (layer) => rejectedSettings(context, layer));
  return {
    ...context,
    ...switches,
    patterns: CLAUDE_PATTERNS,
    isDenied: (path) => context.denied([path])?.kind === 'denied',
    agentsMdBarrier: files.agentsMdBarrier,
    ruleOwners: files.ruleOwners,
    loaded,
    skipped: [...skipped, ...files.skipped, ...index.skipped, ...overlooked, ...rejected],
  };
}
