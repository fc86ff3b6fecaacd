import type { Place } from '../../../model/stack';
import type { Site } from '../../../workspace/site';
import type { Cause, Switch } from '../entries';
import { CLAUDE_STATE, type ClaudeState, claudeStatePath, memoryVariablesIn } from './claude-state';
import { type Layer, loadLayers, type SettingsFolders, topSetting } from './layers';

export interface Variable extends Switch {
  readonly value: string;
}

/** Everything but memory files that decides what a launch in `folder` loads. */
export interface Configuration extends Site, SettingsFolders {
  readonly layers: readonly Layer[];
  readonly statePath: string;
  readonly state?: ClaudeState;
  /** What keeps an import from outside the launch folder from loading, unless it was approved. */
  readonly outsideBarrier?: Cause;
  variable(name: string): Variable | undefined;
}

/** A repository's own settings cannot set these. */
const PERSONAL_VARIABLES = ['CLAUDE_CONFIG_DIR', 'CLAUDE_CODE_SAFE_MODE', 'CLAUDE_CODE_SIMPLE'];

export const personalLayers = (layers: readonly Layer[]): Layer[] =>
  layers.filter(({ scope }) => scope === 'user' || scope === 'managed');

export async function loadConfiguration(site: Site): Promise<Configuration> {
  const { disk, environment, folder, git } = site;
  const { paths } = disk;
  const { home, managedDir, variables } = environment;
  const projectRoot = git?.main ?? folder;
  const statePath = claudeStatePath(disk, environment, folder);
  const { value: state, fault: stateFault } = await disk.read(statePath, CLAUDE_STATE);
  const isApproved = state?.approvedProjects.some((project) =>
    paths.same(paths.withSlashes(project), paths.withSlashes(projectRoot)),
  );

  const variableIn = (layers: readonly Layer[], name: string): Variable | undefined => {
    const setting = topSetting(PERSONAL_VARIABLES.includes(name) ? personalLayers(layers) : layers, 'env', name);
    const inState: Place | undefined = state?.variables[name] === undefined ? undefined : { path: statePath, line: 1 };
    const value = setting
      ? memoryVariablesIn({ [name]: setting.value })[name]
      : (state?.variables[name] ?? variables[name]);
    return value === undefined ? undefined : { name, value, place: setting?.place ?? inState };
  };
  const foldersWith = (configDir: string | undefined): SettingsFolders => ({
    home,
    managedDir,
    folder,
    projectRoot,
    configDir: configDir ? paths.resolve(folder, configDir) : paths.child(home, '.claude'),
  });

  const firstLayers = await loadLayers(disk, foldersWith(variables.CLAUDE_CONFIG_DIR));
  // User settings can move the config folder, and with it the user settings.
  const folders = foldersWith(variableIn(firstLayers, 'CLAUDE_CONFIG_DIR')?.value);
  const layers = await loadLayers(disk, folders);
  return {
    ...site,
    ...folders,
    layers,
    statePath,
    state,
    outsideBarrier: isApproved
      ? undefined
      : stateFault === 'too-large'
        ? { kind: 'undetermined', limit: 'state-size' }
        : { kind: 'needs-approval' },
    variable: (name) => variableIn(layers, name),
  };
}
