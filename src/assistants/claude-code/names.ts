// Claude Code's own names and limits. They change between its releases, so they stand here alone.

export const RECORDED_VERSION = '2.1.358';

export const CLAUDE_MD = 'CLAUDE.md';
export const CLAUDE_LOCAL_MD = 'CLAUDE.local.md';
export const AGENTS_MD = 'AGENTS.md';
export const INDEX_NAME = 'MEMORY.md';
export const MANAGED_SETTING_NAME = '<managed-settings>';

/** The current id first. */
export const AGENTS_MD_PLUGIN_IDS = ['cc-plugin-agents-md@builtin', 'agents-md@builtin'];

export const MAX_IMPORT_HOPS = 4;
export const ADVISED_LINES = 200;
export const MAX_PROJECT_NAME_LENGTH = 200;

export const INDEX_BUDGET = { lines: 200, characters: 25_000 } as const;
export const MADE_UP_INDEX_BUDGET = { lines: 140, characters: 17_500 } as const;
export const MADE_UP_LINE_LENGTH = 150;
export const UNINDEXED_FOLDERS = ['logs', 'sessions', 'proposals', 'team'];
export const NOTE_TYPES = ['user', 'feedback', 'project', 'reference'] as const;

/** A file that loads on read is cut at this share of the context, in characters. */
export const ON_READ_CUT = { share: 0.05, least: 40_000 } as const;
export const NESTED_AGENTS_MD = { characters: 100_000, preview: 2000 } as const;

export const AGENT_MEMORY_FOLDERS = {
  user: 'agent-memory',
  project: 'agent-memory',
  local: 'agent-memory-local',
} as const;

export const IMPORTABLE_EXTENSIONS: ReadonlySet<string> = new Set(
  `
  md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv html htm css scss sass less
  js mjs cjs jsx ts mts cts tsx vue svelte astro ejs hbs pug jade py pyi pyw rb erb rake go rs java kt kts scala
  swift c h cc cpp cxx hpp hxx cs php pl pm lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli
  f f90 f95 for sh bash zsh fish ps1 bat cmd sql graphql gql proto env ini cfg conf config properties
  cmake make makefile gradle sbt lock log diff patch
`
    .trim()
    .split(/\s+/)
    .map((extension) => `.${extension}`),
);
