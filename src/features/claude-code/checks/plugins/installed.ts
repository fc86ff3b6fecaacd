// Mistakes in how plugins are installed and enabled.
import { atPlace } from '../../../../analysis/findings/finding';
import type { PluginCause } from '../../../../assistants/claude-code/listings/causes';
import type { Definition } from '../../../../assistants/claude-code/listings/definition';
import { pluginRow, unlistedCopies } from '../../../../assistants/claude-code/listings/listings';
import { splitId } from '../../../../assistants/claude-code/listings/plugins/choices';
import { ignoredOverrides, shortNameOf } from '../../../../assistants/claude-code/listings/plugins/ignored-overrides';
import type { Plugin } from '../../../../assistants/claude-code/listings/plugins/plugin';
import { enabledPlugins, loadPlugins } from '../../../../assistants/claude-code/listings/plugins/plugins';
import { ownDescriptionOf } from '../../../../assistants/claude-code/listings/skill-line';
import { skillsAtLaunch } from '../../../../assistants/claude-code/listings/skills-at-launch';
import { explainCause } from '../../../../assistants/claude-code/listings/words';
import { groupBy } from '../../../../base/collections';
import type { ClaudeCheck } from '../check';
import { atKey, isEditable } from '../skills/definitions';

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
  async find({ launch, names }) {
    // A settings file that Claude Code ignores may be the one that enables them, and has a finding of its own.
    const hasVoidSettings = launch.layers.some(({ file }) => file?.problems.length);
    if (launch.environment.isImpersonal || hasVoidSettings) return [];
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

export const pluginCopyNotLive: ClaudeCheck = {
  code: 'plugin-copy-not-live',
  grade: 'information',
  summary: 'Claude Code runs an older copy of a plugin, or that of another checkout.',
  help: 'Updating a marketplace does not update installed plugins. If several installs fit a repository, the first wins, even over one made for this worktree. A marketplace that was added as a folder is always read from that folder. `check` reports this only with `--personal`.',
  fixes: [],
  async find({ launch, names }) {
    const plugins = (await enabledPlugins(launch)).filter(({ scope }) => scope !== 'managed');
    return plugins.flatMap((plugin) =>
      unlistedCopies(plugin).map((copy) => {
        const { id, place } = plugin;
        const { sentence } = explainCause(copy, names);
        const message =
          copy.cause.kind === 'older-copy-live'
            ? `${id} is out of date: ${sentence}. Run \`claude plugin update\` for it.`
            : `This checkout's copy of ${id}, in ${names.path(copy.path)}, is not used: ${sentence}.`;
        return { ...atPlace(place, `${id} ${copy.cause.kind}`), message };
      }),
    );
  },
};

export const skillOverrideIgnored: ClaudeCheck = {
  code: 'skill-override-ignored',
  grade: 'warning',
  summary: "An entry of `skillOverrides` names a plugin's skill, and has no effect.",
  help: "A plugin's skills are listed whatever `skillOverrides` says. Switch off the whole plugin in `enabledPlugins`, and copy the skills that you want to keep. `check` sees installed plugins only with `--personal`.",
  fixes: [],
  async find({ launch, names }) {
    return (await ignoredOverrides(launch)).flatMap((override) => {
      const { sentence, place } = explainCause(override, names);
      if (!place || override.scope === 'managed') return [];
      const message = `This has no effect: ${sentence}. Only the whole plugin can be switched off.`;
      return { ...atPlace(place, override.name), message, decision: { key: place.path } };
    });
  },
};

/** Two skills may share a name such as `review` by chance. */
const isCopyOf = (a: Definition, b: Definition): boolean =>
  ownDescriptionOf(a) === ownDescriptionOf(b) || (a.document.text !== '' && a.document.text === b.document.text);

export const skillListedTwice: ClaudeCheck = {
  code: 'skill-listed-twice',
  grade: 'information',
  summary: 'A skill is listed twice: by a plugin, and as a copy.',
  help: 'Both lines cost tokens in every conversation, and Claude may use the outdated copy. Remove the copy, or switch off the plugin.',
  fixes: [],
  async find({ launch }) {
    const listed = (await skillsAtLaunch(launch)).lines.map(({ definition }) => definition);
    const ofPlugins = listed.filter(({ plugin }) => plugin);
    const byShortName = groupBy(ofPlugins, shortNameOf);
    return listed.filter(isEditable).flatMap((copy) => {
      const original = byShortName.get(copy.name)?.find((it) => isCopyOf(it, copy));
      if (!original?.plugin || copy.isBuiltIn || (copy.scope === 'project' && original.scope !== 'project')) return [];
      const { id } = original.plugin;
      const message = `Claude is told of this twice: ${id} lists it too, as ${original.name}. Remove this copy, or switch off the plugin.`;
      return { ...atKey(copy, 'description'), about: '', message, decision: { key: id } };
    });
  },
};
