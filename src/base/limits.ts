const MIB = 1024 * 1024;

/** The largest memory file that is read. */
export const MAX_FILE_BYTES = 4 * MIB;

/** Our own limits. They count things, never time. Past one, the answer is "could not be determined". */
export const LIMITS = {
  /** Of YAML, JSON, Markdown, and the groups of a pattern. */
  nesting: 100,
  mentionsPerFile: 2000,
  /** Every `@` in a file's prose, addresses too. */
  signsPerFile: 10_000,
  markdownMarks: 200_000,
  /** Characters handed to the lexer, which reads nested text once for each level. */
  markdownWork: 16 * MIB,
  patternsPerRule: 5000,
  patternLength: 10_000,
  patternCharactersPerRule: 250_000,
  /** Characters written while one rule's braces are expanded. */
  braceWork: 4 * MIB,
  linesPerList: 100_000,
  wildcardsPerList: 20_000,
  wildcardsPerGlob: 200,
  yamlCharacters: MIB,
  yamlValues: 20_000,
  jsonValues: 200_000,
  tomlMarks: 100_000,
  /** Of one command line or shell block. */
  shellCharacters: 20_000,
  /** The plugins that the settings name, and the paths that one plugin names. */
  plugins: 500,
  folderEntries: 20_000,
  folders: 2000,
  stackCharacters: 64 * MIB,
  /** The text of all cached files. A file that is parsed in two ways counts twice. */
  heldCharacters: 200_000_000,
  settingsBytes: 4 * MIB,
  stateBytes: 64 * MIB,
  linkHops: 40,
  projectFiles: 1_000_000,
  findingsPerCode: 100,
  /** Lines parsed in one transcript. */
  transcriptRecords: 500_000,
  /** Files, hook texts, listings and reads kept of one transcript. */
  transcriptItems: 10_000,
  transcriptLineBytes: 32 * MIB,
} as const;
