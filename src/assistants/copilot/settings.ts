// The editor's settings that decide what is attached.
import { isRecord, valueAt } from '../../base/collections';
import { LIMITS } from '../../base/limits';
import { type Place, placeAt } from '../../model/stack';
import type { Reader } from '../../workspace/disk';
import type { Site } from '../../workspace/site';
import { USER_INSTRUCTIONS } from './layout';

export const DEFAULT_SETTINGS = {
  'chat.useAgentsMdFile': true,
  'chat.useClaudeMdFile': true,
  'chat.useNestedAgentsMdFiles': false,
  'chat.useCustomizationsInParentRepositories': false,
  'chat.includeApplyingInstructions': true,
  'chat.includeReferencedInstructions': false,
  'chat.instructionsFilesLocations': {
    '.github/instructions': true,
    '.claude/rules': true,
    [`~/${USER_INSTRUCTIONS}`]: true,
    '~/.claude/rules': true,
  },
  'github.copilot.chat.codeGeneration.useInstructionFiles': true,
  'explorer.excludeGitIgnore': false,
  'files.exclude': { '**/.git': true, '**/.svn': true, '**/.hg': true },
  'search.exclude': { '**/node_modules': true, '**/bower_components': true },
};

export type SettingName = keyof typeof DEFAULT_SETTINGS;

export interface Settings {
  get(name: SettingName): unknown;
  /** Its line in the workspace's settings, if it is set there. */
  placeOf(name: SettingName): Place | undefined;
  /** The settings file, if it counts and could not be read. */
  readonly unreadFile?: string;
}

interface SettingsFile {
  readonly source: string;
  /** Undefined past our limits. */
  readonly values: unknown;
}

/** Like VS Code, it takes comments, and keeps what it can read of a file with mistakes. */
const SETTINGS_FILE: Reader<SettingsFile> = {
  maxBytes: LIMITS.settingsBytes,
  savedOnly: true,
  parse: async ({ source }) => ({ source, values: (await import('../../formats/json')).parseJsonWithComments(source) }),
};

/** `{"chat": {"useAgentsMdFile": false}}` means the same as `{"chat.useAgentsMdFile": false}`. */
function lookUp(values: unknown, name: string): unknown {
  const flat = valueAt(values, name);
  return flat === undefined ? valueAt(values, ...name.split('.')) : flat;
}

/** The editor knows the user's settings too. Without one, the workspace's file is all that there is. */
export async function loadSettings({ disk, environment }: Site, workspace: string): Promise<Settings> {
  const path = disk.paths.resolve(workspace, '.vscode/settings.json');
  const { value: file, fault } = await disk.read(path, SETTINGS_FILE);
  const values = environment.editor?.settings ?? file?.values;
  return {
    get(name) {
      const [usual, given] = [DEFAULT_SETTINGS[name], lookUp(values, name)];
      if (isRecord(usual) && isRecord(given)) return { ...usual, ...given };
      return given === undefined ? usual : given;
    },
    placeOf(name) {
      const at = file?.source.lastIndexOf(`"${name}"`) ?? -1;
      return file && at >= 0 ? placeAt(path, file, at) : undefined;
    },
    unreadFile: !values && (file || fault === 'too-large' || fault === 'unreadable') ? path : undefined,
  };
}
