// Why a plugin, or a part of it, is not listed, in words.
import type { OwnCause, PassedCopyCause, PluginCause, PluginPartCause } from './causes';
import type { WordsFor } from './cause-words';

export const PLUGIN_WORDS: WordsFor<Extract<OwnCause, PluginCause> | PassedCopyCause | PluginPartCause> = {
  'unknown-marketplace': {
    short: 'no marketplace',
    sentence: ({ name }) => `the plugin is enabled, but its marketplace ${name} has not been added on this machine`,
  },
  'reserved-marketplace': {
    short: 'reserved name',
    sentence: ({ name }) => `the marketplace's name ${name} is reserved for Anthropic's own repositories`,
  },
  'invalid-marketplace-name': {
    short: 'invalid name',
    sentence: ({ name }) =>
      `the marketplace's name ${name} must be letters, digits, ., - and _, with a letter or digit first`,
  },
  'catalog-missing': {
    short: 'no catalog',
    sentence: ({ catalog }, names) => `its marketplace's catalog, ${names.path(catalog)}, is missing`,
  },
  'invalid-catalog': {
    short: 'invalid catalog',
    sentence: ({ problem }) => `Claude Code rejects the marketplace's catalog, with all its plugins: ${problem}`,
  },
  'not-in-catalog': {
    short: 'not in catalog',
    sentence: ({ catalog }, names) => `the plugin is enabled, but ${names.path(catalog)} has none of this name`,
  },
  'invalid-install-record': {
    short: 'invalid install record',
    sentence: ({ problem }) => `Claude Code rejects installed_plugins.json, with all its plugins: ${problem}`,
  },
  'not-installed': { short: 'not installed', sentence: 'the plugin is enabled, but not installed on this machine' },
  'installed-elsewhere': {
    short: 'other project',
    sentence: ({ project }, names) =>
      `the plugin is enabled, but installed only for ${project ? names.path(project) : 'a project that its record does not name'}`,
  },
  'plugin-files-missing': {
    short: 'files are gone',
    sentence: ({ folder, isEmpty }, names) =>
      `the plugin's folder, ${names.path(folder)}, is ${isEmpty ? 'empty' : 'missing'}`,
  },
  'not-enabled': {
    short: 'not enabled',
    sentence: 'the plugin is installed, but no settings have it in enabledPlugins',
  },
  'cloned-plugin': {
    short: 'only cloned',
    sentence: 'Claude Code does not load a plugin just because it lies in its plugins folder',
  },
  'not-trusted': {
    short: 'needs trust',
    sentence: "a project's own plugin loads once you trust the folder in Claude Code",
  },
  'marketplace-banned': {
    short: 'not allowed',
    sentence: ({ place }, names) => `${names.path(place.path)} does not allow the plugin's marketplace`,
    isRoutine: true,
  },
  'invalid-manifest': {
    short: 'invalid manifest',
    sentence: ({ problem }) => `Claude Code rejects the plugin's manifest: ${problem}`,
  },
  'invalid-plugin-hooks': {
    short: 'invalid hooks',
    sentence: ({ problem }) => `Claude Code rejects the whole plugin for its hooks: ${problem}`,
  },
  'dependency-missing': {
    short: 'needs a plugin',
    sentence: ({ name }) => `the plugin depends on ${name}, which is not enabled`,
  },
  'plugin-replaced': {
    short: 'name taken',
    sentence: ({ by, folder }, names) => `${by}, in ${names.path(folder)}, has the same name, and wins`,
    isRoutine: true,
  },
  'older-copy-live': {
    short: 'not updated',
    sentence: ({ version, live, liveVersion }, names) =>
      `its marketplace has ${version}, but Claude Code runs the installed ${liveVersion}, in ${names.path(live)}`,
    isRoutine: true,
  },
  'other-copy-live': {
    short: 'another copy runs',
    sentence: ({ live, owner }, names) =>
      `Claude Code runs the copy in ${names.path(live)}, which ${owner ? `belongs to ${names.path(owner)}` : 'is installed for every project'}`,
  },
  'plugin-instructions': {
    short: 'in a plugin',
    sentence: "a plugin's CLAUDE.md and rules never load",
    isRoutine: true,
  },
  'plugin-link': { short: 'a link', sentence: 'Claude Code does not follow this link in a plugin' },
  'in-category': {
    short: 'too deep',
    sentence: ({ category }, names) => `"skills" in the plugin's manifest does not name ${names.path(category)}/`,
  },
  'hidden-by-skill': {
    short: 'hidden',
    sentence: ({ by }, names) => `${names.path(by)} makes one skill of the whole folder`,
  },
  'override-ignored': {
    short: 'has no effect',
    sentence: ({ skill }) => `${skill} is a plugin's skill, and skillOverrides does not apply to those`,
  },
};
