// The names that Claude Code keeps for itself and for Anthropic. They change between its releases.
import { valueAt } from '../../../../base/collections';

/** The marketplace in the id of a plugin that lies in a skills folder. */
export const SKILLS_FOLDER = 'skills-dir';
/** The marketplace in the id of a plugin that `CLAUDE_CODE_PLUGIN_DIRS` names. */
export const INLINE = 'inline';

/** The ids of plugins that come from no marketplace end in one of these. */
export const NO_MARKETPLACES = ['builtin', 'synced', 'claude-plugin-test', INLINE, SKILLS_FOLDER];

const ANTHROPIC_NAMES = `agent-skills anthropic-agent-skills anthropic-marketplace anthropic-plugin-directory
  anthropic-plugins claude-code-marketplace claude-code-plugins claude-community claude-for-financial-services
  claude-for-legal claude-plugin-directory claude-plugins-community claude-plugins-official claude-tag-plugins
  financial-services-plugins first-party-plugins healthcare knowledge-work-plugins life-sciences`.split(/\s+/);

const LOOKS_OFFICIAL =
  /official[\W_]*(anthropic|claude)|(anthropic|claude)[\W_]*official|^(anthropic|claude)[\W_]*(marketplace|plugins)/;

const ANTHROPIC_URL = /^(https?:\/\/|(ssh:\/\/)?git@)(www\.)?github\.com[/:]anthropics\//i;

/** No catalog can have such a name, whoever publishes it. */
export function isForbiddenName(written: string): boolean {
  const name = written.toLowerCase();
  return NO_MARKETPLACES.includes(name) || (LOOKS_OFFICIAL.test(name) && !ANTHROPIC_NAMES.includes(name));
}

function isFromAnthropic(source: unknown): boolean {
  const kind = valueAt(source, 'source');
  if (kind === 'github') return /^anthropics\//i.test(String(valueAt(source, 'repo')));
  return kind === 'git' && ANTHROPIC_URL.test(String(valueAt(source, 'url')));
}

/** Other punctuation or letter case does not make it another name. */
export const takesAnthropicName = (name: string, source: unknown): boolean =>
  ANTHROPIC_NAMES.includes(name.toLowerCase().replace(/[._]/g, '-')) && !isFromAnthropic(source);
