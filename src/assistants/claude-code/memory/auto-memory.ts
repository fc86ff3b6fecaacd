import { isOff } from '../../../base/environment';
import type { Switch } from '../entries';
import { outsideReadsBlockedAt } from '../filters/outside-reads';
import { MAX_PROJECT_NAME_LENGTH } from '../names';
import { type ClaudeConfig, variableOn } from '../settings/configuration';
import { type Setting, topSetting } from '../settings/layers';

export interface AutoMemory {
  readonly enabled: boolean;
  /** Their folders are their own, so they can have memory where the main conversation has none. */
  readonly isOnForSubagents: boolean;
  /** Absent when it is on by default. */
  readonly decidedBy?: Switch;
  readonly folder: string;
  readonly derivedFrom: Switch | 'repository' | 'main-checkout' | 'launch-folder';
  /** An `autoMemoryDirectory` that Claude Code passes over. */
  readonly ignoredSetting?: Setting;
}

/** The name of a project's folder under `<config>/projects`. */
export function projectName(path: string): string {
  const name = path.replace(/[^A-Za-z\d]/g, '-');
  if (name.length <= MAX_PROJECT_NAME_LENGTH) return name;
  let hash = 0;
  for (let index = 0; index < path.length; index++) hash = (Math.imul(hash, 31) + path.charCodeAt(index)) | 0;
  return `${name.slice(0, MAX_PROJECT_NAME_LENGTH)}-${Math.abs(hash).toString(36)}`;
}

function chosenProjectName({ environment: { variables } }: ClaudeConfig): string | undefined {
  const name = variables.CLAUDE_CODE_PROJECT_DIR_NAME;
  return variables.CLAUDE_CONFIG_DIR && name && /^[\w-]+$/.test(name) ? name : undefined;
}

export const projectsFolder = ({ disk, configDir }: ClaudeConfig): string => disk.paths.child(configDir, 'projects');

export const projectFolder = (config: ClaudeConfig, path: string): string =>
  config.disk.paths.child(projectsFolder(config), chosenProjectName(config) ?? projectName(path));

export const bareMode = (config: ClaudeConfig): Switch | undefined =>
  variableOn(config, 'CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE');

function decide(config: ClaudeConfig): Pick<AutoMemory, 'enabled' | 'decidedBy'> {
  const off = bareMode(config) ?? variableOn(config, 'CLAUDE_CODE_DISABLE_AUTO_MEMORY');
  if (off) return { enabled: false, decidedBy: off };
  const variable = config.variable('CLAUDE_CODE_DISABLE_AUTO_MEMORY');
  if (isOff(variable?.value)) return { enabled: true, decidedBy: variable };
  const remote = variableOn(config, 'CLAUDE_CODE_REMOTE');
  if (remote) return { enabled: false, decidedBy: remote };
  const setting = topSetting(config.layers, 'autoMemoryEnabled');
  const decidedBy = setting && { name: 'autoMemoryEnabled', place: setting.place };
  return { enabled: setting?.value !== false, decidedBy };
}

/** The folder that a value of `autoMemoryDirectory` names, unless Claude Code passes it over. */
export function chosenFolder({ disk, home, folder: launchFolder }: ClaudeConfig, written: string): string | undefined {
  const { paths } = disk;
  if (/^~[\\/]/.test(written)) {
    const folder = paths.resolve(home, `./${written.slice(2)}`);
    return paths.contains(home, folder) && !paths.same(home, folder) ? folder : undefined;
  }
  if (!paths.isAbsolute(written) || paths.networkHost(written) !== undefined) return undefined;
  // Without a drive, it is on that of the launch folder.
  const folder = paths.resolve(launchFolder, written);
  return folder.length >= 3 && paths.parent(folder) !== folder ? folder : undefined;
}

function defaultOrigin(config: ClaudeConfig): AutoMemory['derivedFrom'] {
  const { git } = config;
  if (chosenProjectName(config)) return { name: 'CLAUDE_CODE_PROJECT_DIR_NAME' };
  if (!git) return 'launch-folder';
  return git.main === git.checkout ? 'repository' : 'main-checkout';
}

export function autoMemoryOf(config: ClaudeConfig): AutoMemory {
  const { disk, projectRoot, layers } = config;
  const decision = decide(config);
  const state = { ...decision, isOnForSubagents: decision.enabled };
  const setting = topSetting(layers, 'autoMemoryDirectory');
  const chosen = setting && chosenFolder(config, String(setting.value));
  if (!chosen) {
    const folder = disk.paths.child(projectFolder(config, projectRoot), 'memory');
    return { ...state, folder, derivedFrom: defaultOrigin(config), ignoredSetting: setting };
  }
  const moved = { ...state, folder: chosen, derivedFrom: { name: 'autoMemoryDirectory', place: setting.place } };
  // While reads outside are blocked, a repository may not choose the folder, wherever it lies.
  const place = state.enabled && setting.layer.scope === 'project' && outsideReadsBlockedAt(config);
  if (!place) return moved;
  return { ...moved, enabled: false, decidedBy: { name: 'blockReadsOutsideWorkingDirectories', place } };
}
