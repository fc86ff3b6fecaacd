// A memory file can link to, or import, a file in which an assistant keeps its keys. Their text is never shown.
import type { Environment } from '../base/environment';
import type { Disk } from './disk';

const CREDENTIAL_NAME = /^\.(claude|credentials)\.json(\.backup.*)?$/i;

/** Codex's, and those of memory add-ons. */
const IN_HOME = [
  '.codex/auth.json',
  '.mem0/config.json',
  '.hindsight/claude-code.json',
  '.hindsight/coding-agent.json',
  '.supermemory-claude/credentials.json',
  '.cognee-plugin/api_key.json',
  '.cognee-plugin/claude-code/config.json',
  '.basic-memory/basic-memory-cloud.json',
];

/** What stands in place of their text. */
export const WITHHELD_TEXT = '(This file holds credentials, so Memory Stack does not show its text.)';

function usualPlaces({ paths }: Disk, { home, variables }: Environment): string[] {
  const claudeFolder = variables.CLAUDE_CONFIG_DIR || '.claude';
  return [
    paths.resolve(home, variables.CLAUDE_CONFIG_DIR ?? '', '.claude.json'),
    paths.resolve(home, claudeFolder, '.credentials.json'),
    paths.resolve(home, variables.CODEX_HOME || '.codex', 'auth.json'),
    ...IN_HOME.map((name) => paths.resolve(home, name)),
  ];
}

export async function holdsCredentials(disk: Disk, environment: Environment, realPath: string): Promise<boolean> {
  const name = disk.paths.name(realPath);
  if (CREDENTIAL_NAME.test(name)) return true;
  if (disk.paths.extension(name) !== '.json' || name.includes('settings')) return false;
  // They may be links themselves, into a folder of dotfiles.
  const places = await Promise.all(usualPlaces(disk, environment).map((path) => disk.locate(path)));
  return places.some((place) => disk.paths.same(place.realPath, realPath));
}
