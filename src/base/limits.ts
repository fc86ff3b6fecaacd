/** The largest memory file that is read. It is also where Claude Code stops. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** Our own limits. Past one of them the answer is "could not be determined", never "not loaded". */
export const LIMITS = {
  stepMilliseconds: 2000,
  mentionsPerFile: 2000,
  patternsPerRule: 5000,
  patternLength: 10_000,
  yamlValues: 20_000,
  folderEntries: 20_000,
  folders: 2000,
  stackCharacters: 64 * 1024 * 1024,
  settingsBytes: 4 * 1024 * 1024,
  stateBytes: 64 * 1024 * 1024,
  linkHops: 40,
  projectFiles: 1_000_000,
  findingsPerCode: 100,
  transcriptLineBytes: 32 * 1024 * 1024,
} as const;

export type Limit =
  'time' | 'front-matter' | 'markdown' | 'patterns' | 'folder' | 'stack-size' | 'settings-size' | 'state-size';
