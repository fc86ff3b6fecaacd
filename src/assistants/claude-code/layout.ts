import type { FileLayout } from '../../workspace/assistant-files';
import { BUILT_IN_SKILLS, BUILT_IN_SUBAGENTS } from './listings/built-in';

const FOLDERS = ['rules', 'skills', 'commands', 'agents', 'agent-memory', 'agent-memory-local', 'output-styles'];

/** Under the home folder. */
const KEYS_OF_ADD_ONS = [
  '.mem0/config.json',
  '.hindsight/claude-code.json',
  '.hindsight/coding-agent.json',
  '.supermemory-claude/credentials.json',
  '.cognee-plugin/api_key.json',
  '.cognee-plugin/claude-code/config.json',
  '.basic-memory/basic-memory-cloud.json',
];

export const CLAUDE_LAYOUT: FileLayout = {
  instructions: ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', ...FOLDERS.map((name) => `.claude/${name}/`)],
  settings: ['.claude/'],
  personalNames: ['CLAUDE.local.md', 'settings.local.json', 'agent-memory-local'],
  builtInNames: [...[...BUILT_IN_SKILLS, ...BUILT_IN_SUBAGENTS].map(({ name }) => name), 'review', 'plan'],
  pluginSetting: { file: '.claude/settings.json', key: 'enabledPlugins' },
  copies: ['.claude/worktrees/'],
  home: { folder: '.claude', variable: 'CLAUDE_CONFIG_DIR' },
  variablePrefix: 'CLAUDE_',
  variablesSetting: 'claudeCode.environmentVariables',
  credentialName: /^\.(claude|credentials)\.json(\.backup.*)?$/i,
  credentialFiles: (paths, { home, variables }) => [
    paths.resolve(home, variables.CLAUDE_CONFIG_DIR ?? '', '.claude.json'),
    paths.resolve(home, variables.CLAUDE_CONFIG_DIR || '.claude', '.credentials.json'),
    ...KEYS_OF_ADD_ONS.map((name) => paths.resolve(home, name)),
  ],
};
