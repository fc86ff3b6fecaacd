// The values that the probe tries. No address in them leads anywhere.
const URL_SAMPLE = 'https://claude.invalid/x';

/** Strings that a key of this name accepts, where `abc` will not do. */
const STRING_BY_KEY = {
  allow: 'Read(a)',
  ask: 'Read(a)',
  deny: 'Read(a)',
  accessKeyIdVar: 'KEY_ID',
  secretAccessKeyVar: 'KEY',
  domain: 'claude.invalid',
  path: '/tmp/x',
  bwrapPath: '/tmp/x',
  socatPath: '/tmp/x',
  extract: 'a(b)',
  repo: 'a/b',
  url: URL_SAMPLE,
  registry: URL_SAMPLE,
  sha: 'a'.repeat(40),
  sha256: 'a'.repeat(64),
  agents: './x.md',
  hooks: './x.json',
  mcpServers: './x.json',
  lspServers: './x.json',
  monitors: './x.json',
  types: './x.d.ts',
  skills: './x',
  commands: './x',
  outputStyles: './x',
  themes: './x',
  workflows: './x',
  when: 'always',
};

/** The tables that do not take any name as a key, with two that they do take. */
export const TABLES = {
  userConfig: { names: ['a', 'c'], isNameLimited: true },
  extensionToLanguage: { names: ['.a', '.c'], isNameLimited: true, least: { '.a': 'abc' } },
};

/** A key that takes both of these is tried no further. */
export const ODD_STRINGS = ['', '../文 (*/'];

export const STRINGS = [
  ...ODD_STRINGS,
  ...[
    ' ',
    'zz',
    'Zz_1',
    '1z',
    'z-z',
    'z z',
    'z.z',
    'z/z',
    '/z z',
    'z(',
    'Z(z)',
    'Z(z z:*)',
    'Z(z (z)\nz)',
    'mcp__z-z__*',
    '@z/z',
    '*',
    'z*z',
    'z*',
    '/z/',
    '文',
    'false',
    'true',
    '5',
  ],
  ...[
    '/z',
    '~/z',
    '/z z',
    './z',
    '/z z',
    './',
    '.',
    '.z',
    'z.json',
    'z.md',
    './z.mcpb',
    './../z',
    'z@z',
    'C:\\z',
    'z..z',
    'z:1',
    'http://claude.invalid',
    'ftp://claude.invalid',
    'https://',
    'z'.repeat(300),
  ],
  ...new Set(Object.values(STRING_BY_KEY)),
];

/** Accepted by some keys, though the published types do not say so. */
export const ALIASES = ['manual', 'max', 'disabled'];

export const NUMBERS = [-1e12, -1, 0, 1e-6, 0.5, 1, 1.5, 7, 100, 2000, 100_000, 100_000.5, 1e12];

/** The least that an object needs. */
export function leastObject({ variants, required, keys }, key) {
  if (TABLES[key]?.least) return TABLES[key].least;
  if (variants) return leastObject(Object.values(variants)[0]);
  const needed = required.length || !keys.serverName ? required : ['serverName'];
  return Object.fromEntries(needed.map((key) => [key, sampleOf(keys[key], key)]));
}

/** A value of the declared type. */
export function sampleOf({ string, number, list, object }, key) {
  if (object && key === 'source') return leastObject(object);
  if (string) return string.oneOf?.[0] ?? STRING_BY_KEY[key] ?? 'abc';
  if (list) return [sampleOf(list.of, key)];
  if (object) return leastObject(object, key);
  return number ? 1 : true;
}
