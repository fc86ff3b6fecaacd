// Codex's own names and limits. They change between its releases, so they stand here alone.

export const AGENTS_MD = 'AGENTS.md';
export const OVERRIDE_MD = 'AGENTS.override.md';
export const DOT_CODEX = '.codex';
export const DOT_AGENTS = '.agents';
export const SKILLS = 'skills';
export const SKILL_MD = 'SKILL.md';
export const PLUGIN_FOLDERS = ['.codex-plugin', '.claude-plugin', '.cursor-plugin'];
export const CONFIG_TOML = 'config.toml';
export const MANAGED_CONFIG_TOML = 'managed_config.toml';
export const REQUIREMENTS_TOML = 'requirements.toml';
export const CREDENTIALS_NAME = 'auth.json';
export const SUMMARY_NAME = 'memory_summary.md';

export const DEFAULT_BUDGET_BYTES = 32_768;
export const DEFAULT_ROOT_MARKERS = ['.git'];
export const SUMMARY_BYTES = 10_000;

export const LONGEST_SKILL_NAME = 64;
/** For each folder of skills. */
export const SKILL_WALK = { depth: 6, folders: 2000 };
/** The list takes a share of the model's context, which for most models is the usual one. */
export const SKILL_LIST = { share: 0.02, usualWindow: 272_000, mostTokens: 10_000 };
/** Not shown, but they come first in the list's budget. */
export const BUILT_IN_SKILLS = ['imagegen', 'openai-docs', 'skill-creator', 'skill-installer'];

/** Our estimate of Codex's own instructions around the summary, 6,700 and 2,100 characters, by `[memories] version`. */
export const SUMMARY_WRAPPER_TOKENS = { v1: 2500, v2: 780 } as const;

/** By `[memories] version`. */
export const MEMORY_FOLDERS = { v1: 'memories', v2: 'memories_v2' } as const;

/** The older name wins where both are set. */
export const MEMORY_FEATURES = ['memory_tool', 'memories'];

export const KEYS = {
  budget: 'project_doc_max_bytes',
  fallbackNames: 'project_doc_fallback_filenames',
  rootMarkers: 'project_root_markers',
  developerInstructions: 'developer_instructions',
  baseInstructions: 'instructions',
  baseInstructionsFile: 'model_instructions_file',
  profile: 'default_permissions',
  profiles: 'permissions',
  managedInstructions: 'additional_developer_instructions',
} as const;
