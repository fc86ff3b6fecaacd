// A memory file can link to, or import, a file of keys. Of an assistant's own no text is shown, and of any other no value.
import type { Environment } from '../base/environment';
import type { Paths } from '../base/paths';
import type { AssistantFiles } from './assistant-files';
import type { Location } from './locations';

/** The part of `Disk` that is needed here. `Disk` itself asks before each read. */
interface Locator {
  readonly paths: Paths;
  readonly assistantFiles: AssistantFiles;
  locate(path: string): Promise<Location>;
}

/** What stands in place of their text. */
export const WITHHELD_TEXT = '(This file holds credentials, so Memory Stack does not show its text.)';

export async function holdsCredentials(disk: Locator, environment: Environment, realPath: string): Promise<boolean> {
  const { paths } = disk;
  const { layouts } = disk.assistantFiles;
  const name = paths.name(realPath);
  if (layouts.some(({ credentialName }) => credentialName?.test(name))) return true;
  if (paths.extension(name) !== '.json' || name.includes('settings')) return false;
  const usualPlaces = layouts.flatMap((layout) => layout.credentialFiles?.(paths, environment) ?? []);
  // They may be links themselves, into a folder of dotfiles.
  const places = await Promise.all(usualPlaces.map((path) => disk.locate(path)));
  return places.some((place) => paths.same(place.realPath, realPath));
}

/** These take a path with slashes. */
export const KEY_FILE =
  /(^|\/)(\.env(\.(local|dev\w*|prod\w*|staging))*|\.envrc|\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|id_(rsa|dsa|ecdsa|ed25519)|\.?(credentials|secrets?)\.(json|ya?ml|toml|env)|\.claude\.json|\.codex\/auth\.json)$|\/(credentials|[\w.-]+\.env)$/;
/** Settings are not meant for keys, and often hold some. */
export const SETTINGS_FILE = /\/(\.?mcp|settings\.local|\.\w+\/settings)\.json$/;
const WITHOUT_NAMES = /\/(\.netrc|\.pgpass|\.git-credentials|id_\w+)$/;

/** How values stand in a file. In an `opaque` one they cannot be told from the rest. */
export type KeyFileKind = 'assignments' | 'json' | 'opaque';

export function keyFileKind(paths: Paths, path: string): KeyFileKind | undefined {
  const name = paths.withSlashes(path);
  if (!KEY_FILE.test(name) && !SETTINGS_FILE.test(name)) return undefined;
  if (name.endsWith('.json')) return 'json';
  return WITHOUT_NAMES.test(name) ? 'opaque' : 'assignments';
}
