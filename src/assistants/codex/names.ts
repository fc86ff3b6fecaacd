// Codex's own names and limits. They change between its releases, so they stand here alone.

export const AGENTS_MD = 'AGENTS.md';
export const OVERRIDE_MD = 'AGENTS.override.md';
export const DOT_CODEX = '.codex';
export const CONFIG_TOML = 'config.toml';
export const MANAGED_CONFIG_TOML = 'managed_config.toml';
export const REQUIREMENTS_TOML = 'requirements.toml';
export const CREDENTIALS_NAME = 'auth.json';
export const SUMMARY_NAME = 'memory_summary.md';

export const DEFAULT_BUDGET_BYTES = 32_768;
export const DEFAULT_ROOT_MARKERS = ['.git'];
export const SUMMARY_BYTES = 10_000;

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
  managedInstructions: 'additional_developer_instructions',
} as const;
