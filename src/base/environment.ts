export type Platform = 'linux' | 'darwin' | 'win32';

export type Variables = Readonly<Record<string, string | undefined>>;

/** The editor that asks, for an assistant that runs in it. */
export interface Editor {
  /** The values in force for the manifest's `editorSettings`, by their keys. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Those of the manifest's `assistantExtensions` that are installed and enabled. */
  readonly extensions: readonly string[];
}

/** What an assistant would find around it. A value, so that tests can be Windows on Linux. */
export interface Environment {
  readonly platform: Platform;
  readonly home: string;
  readonly managedDir: string;
  readonly variables: Variables;
  /** Absent on the command line. */
  readonly editor?: Editor;
  /** The folders that an editor has open, as it names them. */
  readonly workspaceFolders?: readonly string[];
  /** Stands for any teammate's machine: nothing is set up on it, and it trusts the project. */
  readonly isImpersonal?: boolean;
}

/** Where an organisation puts Claude Code's policy. */
export const MANAGED_FOLDERS = {
  linux: '/etc/claude-code',
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
} as const;

/** On Windows a variable's name has no letter case: `PATH` is usually spelled `Path`. */
export function variableIn({ platform, variables }: Environment, name: string): string | undefined {
  if (Object.hasOwn(variables, name)) return variables[name];
  if (platform !== 'win32') return undefined;
  return Object.entries(variables).find(([key]) => key.toUpperCase() === name.toUpperCase())?.[1];
}

const isOneOf = (words: readonly string[], value = ''): boolean => words.includes(value.trim().toLowerCase());

export const isOn = (value: string | undefined): boolean => isOneOf(['1', 'true', 'yes', 'on'], value);

export const isOff = (value: string | undefined): boolean => isOneOf(['0', 'false', 'no', 'off'], value);
