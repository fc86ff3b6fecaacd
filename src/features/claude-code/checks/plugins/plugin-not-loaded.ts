import type { PluginCause } from '../../../../assistants/claude-code/listings/causes';
import { pluginRow } from '../../../../assistants/claude-code/listings/listings';
import { splitId } from '../../../../assistants/claude-code/listings/plugins/choices';
import type { Plugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { loadPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { PathNames } from '../../../../workspace/path-names';
import type { ClaudeCheck } from '../check';
import { atPlace } from './at-place';

const RENAME = 'Give the marketplace another name.';
const INSTALL = 'Install it with /plugin install.';

const ADVICE: Readonly<Partial<Record<PluginCause['kind'], string>>> = {
  'unknown-marketplace': 'Add it with /plugin marketplace add.',
  'reserved-marketplace': RENAME,
  'invalid-marketplace-name': RENAME,
  'catalog-missing': 'Add the marketplace again with /plugin marketplace add.',
  'not-in-catalog': 'Check its name, or run /plugin marketplace update.',
  'not-installed': INSTALL,
  'installed-elsewhere': INSTALL,
  'plugin-files-missing': 'Uninstall it and install it again.',
  'dependency-missing': 'Install and enable that one too.',
  'not-enabled': 'Run /plugin enable, or uninstall it.',
  'cloned-plugin': 'Install it from a marketplace, or move it to your skills folder.',
};

/** Nothing is lost while another copy loads, and a plugin that is off by default waits to be enabled. */
function isMissed(plugin: Plugin, all: readonly Plugin[]): boolean {
  const { name } = splitId(plugin.id);
  const waits = plugin.cause?.kind === 'not-enabled' && plugin.manifest?.at('defaultEnabled').value === false;
  return !waits && !all.some((other) => !other.cause && other.name === name);
}

export const pluginNotLoaded: ClaudeCheck = {
  code: 'plugin-not-loaded',
  grade: 'information',
  summary: 'A plugin is enabled or installed on this machine, and does not load.',
  help: 'The message names the cause: for example, its marketplace was never added, it is installed only for another project, or no settings enable it. `check` reports this only with `--personal`.',
  fixes: [],
  async find({ launch }) {
    // A settings file that Claude Code ignores may be the one that enables them, and has a finding of its own.
    const hasVoidSettings = launch.layers.some(({ file }) => file?.problems.length);
    if (launch.environment.isImpersonal || hasVoidSettings) return [];
    const names = new PathNames(launch);
    const all = await loadPlugins(launch);
    return all.flatMap((plugin) => {
      const { id, cause, place, scope } = plugin;
      const advice = cause && ADVICE[cause.kind];
      if (!advice || scope === 'managed' || !isMissed(plugin, all)) return [];
      const { sentence } = explainCause(pluginRow(plugin, cause), names);
      const decision = { key: `${cause.kind} ${splitId(id).marketplace}` };
      return { ...atPlace(place, id), message: `${id} does not load: ${sentence}. ${advice}`, decision };
    });
  },
};
