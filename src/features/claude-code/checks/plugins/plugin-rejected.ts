import { atPlace, type Occurrence } from '../../../../analysis/findings/finding';
import type { PluginCause } from '../../../../assistants/claude-code/listings/causes';
import { hooksIn } from '../../../../assistants/claude-code/listings/hooks';
import { findCatalogProblem } from '../../../../assistants/claude-code/listings/plugins/catalog';
import {
  type JsonValue,
  notAnObject,
  type Problem,
  problemAt,
} from '../../../../assistants/claude-code/listings/plugins/json-file';
import type { Plugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { readHookFiles } from '../../../../assistants/claude-code/listings/plugins/plugin-hooks';
import { isRecord, uniqueBy } from '../../../../base/collections';
import type { ClaudeCheck, ClaudeInput } from '../check';
import { ownCatalogs, pluginsToCheck } from './own-plugins';

const LOSSES: Readonly<Record<Extract<PluginCause, Problem>['kind'], string>> = {
  'invalid-manifest': 'Claude Code rejects this manifest, and loads nothing of the plugin',
  'invalid-plugin-hooks': 'Claude Code rejects these hooks, and loads nothing of the plugin',
  'invalid-catalog': 'Claude Code rejects this catalog, and loads none of its plugins',
  'invalid-install-record': 'Claude Code rejects this file, and takes no plugin for installed',
};

const occurrence = (loss: string, { problem, place }: Problem): Occurrence => ({
  ...atPlace(place, problem),
  message: `${loss}: ${problem}.`,
});

/** A mistake that costs a hooks file, and not the plugin. */
function problemOfHooksAlone(file: JsonValue): Problem | undefined {
  if (!isRecord(file.value)) return notAnObject(file);
  const isUnwrapped = !file.value.hooks && hooksIn(file.value, () => ({ path: file.path, line: 1 })).length > 0;
  return isUnwrapped ? problemAt(file, 'its events must stand in "hooks"') : undefined;
}

async function ofPlugin({ launch }: ClaudeInput, plugin: Plugin): Promise<Occurrence[]> {
  const { cause } = plugin;
  if (cause) return 'problem' in cause ? [occurrence(LOSSES[cause.kind], cause)] : [];
  const problems = (await readHookFiles(launch.disk, plugin)).flatMap((file) => problemOfHooksAlone(file) ?? []);
  return problems.map((problem) => occurrence('Claude Code runs none of the hooks in this file', problem));
}

async function ofCatalog(catalog: JsonValue): Promise<Occurrence[]> {
  const problem = await findCatalogProblem(catalog);
  return problem ? [occurrence(LOSSES['invalid-catalog'], problem)] : [];
}

export const pluginRejected: ClaudeCheck = {
  code: 'plugin-rejected',
  grade: 'warning',
  summary: "Claude Code rejects a plugin's manifest or hooks, a marketplace's catalog, or its list of installs.",
  help: 'One wrong value in `plugin.json`, such as a number for `version`, disables the whole plugin. So does a malformed `PreToolUse` or `PermissionRequest` hook. A mistake in `marketplace.json` or `installed_plugins.json` can disable every plugin in it. `check` looks at installed plugins only with `--personal`.',
  fixes: [],
  async find(input) {
    const found = await Promise.all([
      ...(await ownCatalogs(input)).map(ofCatalog),
      ...(await pluginsToCheck(input)).map((plugin) => ofPlugin(input, plugin)),
    ]);
    return uniqueBy(found.flat(), ({ path, about }) => `${path} ${about}`);
  },
};
