// A memory file can link to, or import, a file in which an assistant keeps its keys. Their text is never shown.
import type { Environment } from '../base/environment';
import type { Disk } from './disk';

const CREDENTIAL_NAME = /^\.(claude|credentials)\.json(\.backup.*)?$/i;

/** What stands in place of their text. */
export const WITHHELD_TEXT = '(This file holds credentials, so Memory Stack does not show its text.)';

function usualPlaces({ paths }: Disk, { home, variables }: Environment): string[] {
  const claudeFolder = variables.CLAUDE_CONFIG_DIR || '.claude';
  return [
    paths.resolve(home, variables.CLAUDE_CONFIG_DIR ?? '', '.claude.json'),
    paths.resolve(home, claudeFolder, '.credentials.json'),
    paths.resolve(home, '.codex/auth.json'),
    paths.resolve(home, '.mem0/config.json'),
    paths.resolve(home, '.cognee-plugin/api_key.json'),
    paths.resolve(home, '.supermemory-claude/credentials.json'),
    paths.resolve(home, variables.CODEX_HOME || '.codex', 'auth.json'),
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
