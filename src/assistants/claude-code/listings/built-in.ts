// What Claude Code brings of its own, and the limits of its listings. They change between its releases.
import type { ListedKind } from '../../../model/stack';

export const SKILL_FILE = 'SKILL.md';

export const MAX_DEFINITION_BYTES: Readonly<Record<ListedKind, number>> = {
  skill: 1_000_000,
  command: 1024 * 1024,
  agent: 1024 * 1024,
  'output-style': 1024 * 1024,
};

export const MAX_DESCRIPTION_LENGTH = 1536;
export const MAX_FIRST_LINE_LENGTH = 100;

/** The skill listing's share of the context window. */
export const BUDGET_FRACTION = 0.01;

export interface BuiltInSkill {
  readonly name: string;
  /** Of its whole line. */
  readonly width: number;
  /** It competes for the budget, after all others. The rest always keep their descriptions. */
  readonly canLoseDescription?: true;
  /** It is listed even when bundled skills are switched off. */
  readonly staysOn?: true;
}

export const BUILT_IN_SKILLS: readonly BuiltInSkill[] = [
  { name: 'dataviz', width: 1447 },
  { name: 'update-config', width: 707 },
  { name: 'keybindings-help', width: 248 },
  { name: 'code-review', width: 1075 },
  { name: 'simplify', width: 188 },
  { name: 'fewer-permission-prompts', width: 191 },
  { name: 'loop', width: 344 },
  { name: 'claude-api', width: 1184 },
  { name: 'workflow-authoring', width: 252 },
  { name: 'run', width: 368 },
  { name: 'plugin-authoring', width: 275, staysOn: true },
  { name: 'init', width: 67, canLoseDescription: true },
  { name: 'security-review', width: 90, canLoseDescription: true },
];

export const crowdedOutPath = (name: string): string => `<built-in ${name}, by name only>`;

/** The paths of the built-in skills that can lose their description when the listing overflows. */
export const CROWDED_OUT_PATHS: readonly string[] = BUILT_IN_SKILLS.filter((skill) => skill.canLoseDescription).map(
  ({ name }) => crowdedOutPath(name),
);

export const BUILT_IN_COMMANDS: readonly string[] = [
  ...BUILT_IN_SKILLS.map(({ name }) => name),
  ...`add-dir agents auto-mode-setup autocompact background batch branch btw bug cd clear color compact config context
  copy debug deep-research diff doctor effort exit export fast feedback focus fork goal heapdump help hooks ide insights
  keybindings list-agents login logout mcp memory mobile model passes permissions plan plugin powerup radio recap
  release-notes reload-plugins reload-skills rename resume rewind run-skill-generator sandbox scroll-speed setup-bedrock
  setup-vertex skills status statusline stickers subtask tasks team-onboarding terminal-setup theme tui usage verify
  workflows`.split(/\s+/),
];

/** Second names of built-in commands. */
export const BUILT_IN_ALIASES: readonly string[] = `allowed-tools android bashes bg checkpoint checkup continue cost ios
  marketplace name new output-style peers plugins proactive quit reset review settings share stats undo`.split(/\s+/);

/** The names that are free again when bundled skills are switched off. */
export const BUNDLED_NAMES: readonly string[] = `batch code-review dataviz debug deep-research fewer-permission-prompts
  keybindings-help loop proactive review run run-skill-generator simplify update-config verify`.split(/\s+/);

export const BUILT_IN_SUBAGENTS = [
  { name: 'general-purpose', gets: 'all' },
  { name: 'Explore', gets: 'none', disallowedTools: ['Agent'] },
  { name: 'Plan', gets: 'none', disallowedTools: ['Agent'] },
  { name: 'claude', gets: 'all' },
  { name: 'statusline-setup', gets: 'all', tools: ['Read', 'Edit'] },
] as const;

export const DEFAULT_STYLE = 'default';

/** With their estimated tokens. */
export const BUILT_IN_STYLES: ReadonlyMap<string, number> = new Map([
  ['Concise', 457],
  ['Explanatory', 361],
  ['Learning', 1730],
  ['Proactive', 426],
]);
