import { isRecord } from '../../../base/collections';
import { isOn, type Platform } from '../../../base/environment';
import type { Paths } from '../../../base/paths';
import type { Read } from '../../../workspace/disk';
import type { Site } from '../../../workspace/site';
import type { Cause, Switch } from '../entries';
import { CLAUDE_STATE, type ClaudeState, claudeStatePath, memoryVariablesIn } from './claude-state';
import { type Layer, loadLayers, type Setting, type SettingsFolders, topSetting } from './layers';

export interface Variable extends Switch {
  readonly value: string;
}

/** Everything but memory files that decides what a launch in `folder` loads. */
export interface ClaudeConfig extends Site, SettingsFolders {
  readonly layers: readonly Layer[];
  readonly statePath: string;
  readonly state?: ClaudeState;
  /** What keeps an import from outside the launch folder from loading, unless it was approved. */
  readonly outsideBarrier?: Cause;
  variable(name: string): Variable | undefined;
}

type VariableSources = Pick<ClaudeConfig, 'environment' | 'layers' | 'state' | 'statePath'>;

/** A repository's own settings cannot set these. */
const PERSONAL_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CLAUDE_CODE_SAFE_MODE',
  'CLAUDE_CODE_SIMPLE',
  'CLAUDE_CODE_PLUGIN_DIRS',
];

/** No settings can set these. */
const PROCESS_VARIABLES = ['CLAUDE_CODE_REMOTE'];

export const personalLayers = (layers: readonly Layer[]): Layer[] =>
  layers.filter(({ scope }) => scope === 'user' || scope === 'managed');

export const managedLayers = (layers: readonly Layer[]): Layer[] => layers.filter(({ scope }) => scope === 'managed');

/** The first of these variables that is on. */
export const variableOn = (config: ClaudeConfig, ...names: string[]): Switch | undefined =>
  names.map((name) => config.variable(name)).find((variable) => isOn(variable?.value));

/** A setting that counts only when the organisation sets it. */
export const managedSetting = ({ layers }: ClaudeConfig, ...keys: string[]): Setting | undefined =>
  topSetting(managedLayers(layers), ...keys);

/** The policy that leaves `part` to plugins and the organisation, if there is one. */
export function pluginOnlyPolicy(config: ClaudeConfig, part: 'skills' | 'agents' | 'hooks'): Switch | undefined {
  const name = 'strictPluginOnlyCustomization';
  const setting = managedSetting(config, name);
  if (!setting) return undefined;
  const { value, place } = setting;
  return value === true || (Array.isArray(value) && value.includes(part)) ? { name, place } : undefined;
}

/** With the home folder in place of a leading `~`. */
export const withHome = ({ home }: ClaudeConfig, path: string): string => path.replace(/^~(?=[\\/]|$)/, () => home);

/** Whether the person has trusted the launch folder, or one above it. */
export function isTrusted({ disk: { paths }, state, folder }: ClaudeConfig): boolean {
  const trusted = state?.trustedProjects ?? [];
  return trusted.some((project) => paths.contains(paths.resolve(folder, project), folder));
}

function variableFromFiles(sources: VariableSources, name: string): Variable | undefined {
  const { environment, layers, state, statePath } = sources;
  for (const layer of (PERSONAL_VARIABLES.includes(name) ? personalLayers(layers) : layers).toReversed()) {
    if (!layer.values.env) continue;
    const setting = topSetting([layer], 'env', spellingIn(layer.values.env, name, environment.platform));
    const value = setting && memoryVariablesIn({ [name]: setting.value })[name];
    if (value !== undefined) return { name, value, place: setting?.place };
  }
  const value = state?.variables[name];
  return value === undefined ? undefined : { name, value, place: { path: statePath, line: 1 } };
}

/** On Windows a variable's name has no letter case. */
function spellingIn(variables: unknown, name: string, platform: Platform): string {
  if (platform !== 'win32' || !isRecord(variables)) return name;
  return Object.keys(variables).findLast((key) => key.toUpperCase() === name) ?? name;
}

function variableIn(sources: VariableSources, name: string): Variable | undefined {
  const fromFiles = PROCESS_VARIABLES.includes(name) ? undefined : variableFromFiles(sources, name);
  if (fromFiles) return fromFiles;
  const { variables, platform } = sources.environment;
  const value = variables[spellingIn(variables, name, platform)];
  return value === undefined ? undefined : { name, value };
}

/** Approvals are keyed by the project root with forward slashes. On Windows that is the launch's own spelling of it. */
function outsideBarrierOf(paths: Paths, projectRoot: string, read: Read<ClaudeState>): Cause | undefined {
  const { value: state, fault } = read;
  if (fault === 'too-large' || state?.hasTooManyValues) return { kind: 'undetermined', limit: 'state-size' };
  const key = paths.withSlashes(projectRoot);
  const approvals = state?.approvedProjects.filter((project) => paths.same(project, key)) ?? [];
  const isApproved = paths.platform === 'win32' ? approvals.includes(key) : approvals.length > 0;
  if (isApproved) return undefined;
  const [approved] = approvals;
  return { kind: 'needs-approval', spellings: approved ? { approved, launched: key } : undefined };
}

export async function loadConfiguration(site: Site): Promise<ClaudeConfig> {
  const { disk, environment, folder, git } = site;
  const { paths } = disk;
  const { home, managedDir, variables } = environment;
  const projectRoot = paths.withDriveSpeltAs(folder, git?.main ?? folder);
  const statePath = claudeStatePath(disk, environment, folder);
  const stateRead = await disk.read(statePath, CLAUDE_STATE);
  const state = stateRead.value;
  const foldersWith = (given: string | undefined): SettingsFolders => {
    const configDir = given ? paths.resolve(folder, given) : paths.child(home, '.claude');
    return { home, managedDir, folder, projectRoot, configDir };
  };

  const firstLayers = await loadLayers(disk, foldersWith(variables.CLAUDE_CONFIG_DIR));
  // User settings can move the config folder, and with it the user settings.
  const configDir = variableIn({ environment, state, statePath, layers: firstLayers }, 'CLAUDE_CONFIG_DIR');
  const folders = foldersWith(configDir?.value);
  const layers = await loadLayers(disk, folders);
  return {
    ...site,
    ...folders,
    layers,
    statePath,
    state,
    outsideBarrier: outsideBarrierOf(paths, projectRoot, stateRead),
    variable: (name) => variableIn({ environment, state, statePath, layers }, name),
  };
}
