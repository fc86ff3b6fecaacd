import { flatMapAsync } from '../../base/collections';
import type { Paths } from '../../base/paths';
import type { Site } from '../../workspace/site';
import { type Cause, rootOf, type Skipped, type Source, type SourceFile, type Switch, unlessImported } from './entries';
import { folderSpokenFor, isClaudeFileName, locateRealKey, passedOver } from './folder-files';
import { AGENTS_MD_PLUGIN_IDS } from './names';
import { type ClaudeConfig, personalLayers } from './settings/configuration';
import { type Layer, type Setting, topSetting } from './settings/layers';
import { type Found, isProjectFile, type Visit, type WalkContext } from './walk';

export type AgentsMdMode =
  { readonly kind: 'fallback' | 'both' } | { readonly kind: 'never' | 'managed-only'; readonly by: Switch };

/** The highest settings layer decides. Within one, the plugin's current id wins over its former id. */
function pluginSetting(layers: readonly Layer[], key: string, ...inner: string[]): Setting | undefined {
  const settingsIn = (layer: Layer): Setting[] =>
    AGENTS_MD_PLUGIN_IDS.flatMap((id) => topSetting([layer], key, id, ...inner) ?? []);
  return layers.toReversed().flatMap(settingsIn)[0];
}

export function agentsMdModeOf({ layers }: ClaudeConfig): AgentsMdMode {
  const enabled = pluginSetting(layers, 'enabledPlugins');
  if (enabled?.value === false) return { kind: 'never', by: { name: 'enabledPlugins', place: enabled.place } };
  const mode = pluginSetting(personalLayers(layers), 'pluginConfigs', 'options', 'instructionFiles');
  const by = { name: `instructionFiles: ${String(mode?.value)}`, place: mode?.place };
  if (mode?.value === 'claude-md') return { kind: 'never', by };
  if (mode?.value === 'managed-only') return { kind: 'managed-only', by };
  return { kind: mode?.value === 'claude-md-and-agents-md' ? 'both' : 'fallback' };
}

/** Why no AGENTS.md loads in this launch, if none does. */
export function agentsMdBarrier(site: Site, mode: AgentsMdMode, loaded: readonly Found[]): Cause | undefined {
  const { paths } = site.disk;
  if ('by' in mode) return { kind: 'switched-off', by: mode.by };
  if (mode.kind === 'both') return undefined;
  const displaces = ({ source }: Found): boolean =>
    isProjectFile(source) &&
    !source.import &&
    isClaudeFileName(paths.name(source.path)) &&
    paths.contains(folderSpokenFor(paths, source.path), site.folder);
  const displacers = loaded.filter(displaces);
  const nearest = displacers.find(({ source }) => source.folder === displacers.at(-1)?.source.folder);
  return nearest && { kind: 'displaced', by: nearest.source.path };
}

/** Rows for the AGENTS.md files that Claude Code passes over. One that a loading file links to does reach Claude, so it is no loss. */
export async function passedOverAgentsMd(
  context: WalkContext,
  sources: readonly Source[],
  cause: Cause,
  loading: readonly SourceFile[],
): Promise<Skipped[]> {
  const { disk } = context;
  const rows = await passedOver(context, sources, unlessImported(cause, loading));
  const names = new Map<string, string>();
  for (const { source } of rows.length ? loading : []) names.set(await locateRealKey(disk, source.path), source.path);
  return flatMapAsync<Skipped, Skipped>(rows, async (row) => {
    const by = names.get(await locateRealKey(disk, row.source.path));
    return [by ? { ...row, cause: { kind: 'duplicate', by } } : row];
  });
}

/** Drops a file whose path is among `others`, and marks one with the text of a project file there as a duplicate. */
export function withoutRepeats(paths: Paths, visits: readonly Visit[], others: readonly Found[]): Visit[] {
  return visits.flatMap((visit): Visit[] => {
    if (visit.cause) return [visit];
    if (others.some(({ source }) => paths.same(source.path, visit.source.path))) return [];
    const twin = others.find(({ source, document }) => isProjectFile(source) && document.text === visit.document.text);
    return [twin ? { ...visit, cause: { kind: 'duplicate', by: twin.source.path } } : visit];
  });
}

/** At launch a folder's AGENTS.md goes before the first project file that lies in a deeper folder. */
export function positionOfAgentsMd(paths: Paths, loaded: readonly Found[], folder: string): number {
  const index = loaded.findIndex(({ source }) => {
    const spokenFor = folderSpokenFor(paths, rootOf(source).path);
    return isProjectFile(source) && paths.contains(folder, spokenFor) && !paths.same(folder, spokenFor);
  });
  return index < 0 ? loaded.length : index;
}
