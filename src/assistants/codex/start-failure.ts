// The mistakes in a configuration that keep Codex from starting.
import { valueAt } from '../../base/collections';
import type { CodexConfig } from './configuration';
import { failureAt, type Layer, type StartFailure, topSetting } from './layers';
import { isOurLimit } from './reading';

async function wrongValue(layers: readonly Layer[]): Promise<StartFailure | undefined> {
  if (!layers.length) return undefined;
  const { findWrongValue, whatProjectMaySet } = await import('./config-shape');
  const valuesOf = ({ scope, toml }: Layer): Record<string, unknown> =>
    scope === 'project' ? whatProjectMaySet(toml?.values ?? {}) : (toml?.values ?? {});
  const wrong = findWrongValue(...layers.map(valuesOf));
  const layer = wrong && layers.findLast((it) => valueAt(valuesOf(it), ...wrong.keys) !== undefined);
  return layer && failureAt({ layer, keys: wrong.keys }, wrong.problem);
}

function unreadable(layer: Layer): StartFailure[] {
  if (!layer.fault || isOurLimit(layer.fault)) return [];
  return [{ layer, problem: layer.fault === 'not-utf-8' ? 'the file is not UTF-8' : 'the file cannot be read' }];
}

function unparsed(layer: Layer): StartFailure[] {
  const error = layer.toml?.error;
  return error ? [{ layer, offset: error.offset, problem: `the TOML does not parse (${error.message})` }] : [];
}

function defaultProfile(layers: readonly Layer[]): StartFailure | undefined {
  const ownLayers = layers.filter(({ scope }) => scope !== 'project');
  const setting = topSetting(ownLayers, 'profile');
  const problem = '`profile` is no longer supported; a profile is a file of its own, chosen with --profile';
  return setting && failureAt(setting, problem);
}

export async function findStartFailure(config: CodexConfig): Promise<StartFailure | undefined> {
  const { disk, environment, codexHome, layers, requirements, untrustedLayers } = config;
  if (environment.variables.CODEX_HOME && (await disk.locate(codexHome)).kind !== 'folder') {
    return { problem: 'CODEX_HOME names no folder' };
  }
  const counted = [...requirements, ...layers];
  const [broken] = [...[...counted, ...untrustedLayers].flatMap(unreadable), ...counted.flatMap(unparsed)];
  return broken ?? (await wrongValue(layers)) ?? defaultProfile(layers) ?? config.access.failure;
}
