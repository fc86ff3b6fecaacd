// Why a plugin, or a part of it, is not listed, in words.
import { mistake, routine, type WordsFor } from '../../cause-words';
import type { OwnCause, PassedCopyCause, PluginCause, PluginPartCause } from './causes';

export const PLUGIN_WORDS: WordsFor<Extract<OwnCause, PluginCause> | PassedCopyCause | PluginPartCause> = {
  'unknown-marketplace': mistake(
    'no marketplace',
    ({ name }) => `the plugin is enabled, but its marketplace ${name} has not been added on this machine`,
  ),
  'reserved-marketplace': mistake(
    'reserved name',
    ({ name }) => `the marketplace's name ${name} is reserved for Anthropic's own repositories`,
  ),
  'invalid-marketplace-name': mistake(
    'invalid name',
    ({ name }) => `the marketplace's name ${name} must be letters, digits, ., - and _, with a letter or digit first`,
  ),
  'catalog-missing': mistake(
    'no catalog',
    ({ catalog }, names) => `its marketplace's catalog, ${names.path(catalog)}, is missing`,
  ),
  'invalid-catalog': mistake(
    'invalid catalog',
    ({ problem }) => `Claude Code rejects the marketplace's catalog, with all its plugins: ${problem}`,
  ),
  'not-in-catalog': mistake(
    'not in catalog',
    ({ catalog }, names) => `the plugin is enabled, but ${names.path(catalog)} has none of this name`,
  ),
  'invalid-install-record': mistake(
    'invalid install record',
    ({ problem }) => `Claude Code rejects installed_plugins.json, with all its plugins: ${problem}`,
  ),
  'not-installed': mistake('not installed', 'the plugin is enabled, but not installed on this machine'),
  'installed-elsewhere': mistake(
    'other project',
    ({ project }, names) =>
      `the plugin is enabled, but installed only for ${project ? names.path(project) : 'a project that its record does not name'}`,
  ),
  'plugin-files-missing': mistake(
    'files are gone',
    ({ folder, isEmpty }, names) => `the plugin's folder, ${names.path(folder)}, is ${isEmpty ? 'empty' : 'missing'}`,
  ),
  'not-enabled': mistake('not enabled', 'the plugin is installed, but no settings have it in enabledPlugins'),
  'cloned-plugin': mistake(
    'only cloned',
    'Claude Code does not load a plugin just because it lies in its plugins folder',
  ),
  'not-trusted': mistake('needs trust', "a project's own plugin loads once you trust the folder in Claude Code"),
  'marketplace-banned': routine(
    'not allowed',
    ({ place }, names) => `${names.path(place.path)} does not allow the plugin's marketplace`,
  ),
  'invalid-manifest': mistake(
    'invalid manifest',
    ({ problem }) => `Claude Code rejects the plugin's manifest: ${problem}`,
  ),
  'invalid-plugin-hooks': mistake(
    'invalid hooks',
    ({ problem }) => `Claude Code rejects the whole plugin for its hooks: ${problem}`,
  ),
  'dependency-missing': mistake('needs a plugin', ({ name }) => `the plugin depends on ${name}, which is not enabled`),
  'plugin-replaced': routine(
    'name taken',
    ({ by, folder }, names) => `${by}, in ${names.path(folder)}, has the same name, and wins`,
  ),
  'older-copy-live': routine(
    'not updated',
    ({ version, live, liveVersion }, names) =>
      `its marketplace has ${version}, but Claude Code runs the installed ${liveVersion}, in ${names.path(live)}`,
  ),
  'other-copy-live': mistake(
    'another copy runs',
    ({ live, owner }, names) =>
      `Claude Code runs the copy in ${names.path(live)}, which ${owner ? `belongs to ${names.path(owner)}` : 'is installed for every project'}`,
  ),
  'plugin-instructions': routine('in a plugin', "a plugin's CLAUDE.md and rules never load"),
  'plugin-link': mistake('a link', 'Claude Code does not follow this link in a plugin'),
  'in-category': mistake(
    'too deep',
    ({ category }, names) => `"skills" in the plugin's manifest does not name ${names.path(category)}/`,
  ),
  'hidden-by-skill': mistake('hidden', ({ by }, names) => `${names.path(by)} makes one skill of the whole folder`),
  'override-ignored': mistake(
    'has no effect',
    ({ skill }) => `${skill} is a plugin's skill, and skillOverrides does not apply to those`,
  ),
};
