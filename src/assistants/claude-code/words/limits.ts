/** Why an answer could not be determined. */
export const LIMIT_WORDS = {
  'setting-pattern': 'an exclude or deny pattern is too long, or has too many wildcards',
  'front-matter': 'its front matter is too large, or nested too deep',
  markdown: 'its Markdown is too large, is nested too deep, or has too many @ signs',
  patterns: 'its patterns have too many wildcards, or are too intricate',
  folder: 'the folder holds too many entries to look at them all',
  plugins: 'the settings name over 500 plugins, or a plugin names over 500 paths',
  'stack-size': 'the files before it already hold over 64 MiB',
  'settings-size': 'the settings file is over 4 MiB',
  'state-size': '.claude.json, which holds the approval, is over 64 MiB or a million values',
} as const;

export type Limit = keyof typeof LIMIT_WORDS;
