// Why a file does not load, in words. The stack, the findings and the editor all say it with these.
import { patternList } from '../../../formats/pattern-list';
import type { PathNames } from '../../../workspace/path-names';
import type { Cause, ImportMistake, LostNotes, Switch } from '../entries';
import { MAX_IMPORT_HOPS } from '../names';
import { LIMIT_WORDS } from './limits';

interface Words<Explained> {
  /** For a row of the sidebar: about 18 characters. */
  readonly short: string;
  readonly sentence: string | ((cause: Explained, names: PathNames) => string);
  /** Whether this is how things are meant to work. The others deserve a look. */
  readonly isRoutine?: true;
}

type WordsOfEachCause = { readonly [Kind in Cause['kind']]: Words<Cause & { readonly kind: Kind }> };

export const switchName = ({ name, place }: Switch, names: PathNames): string =>
  place ? `${name} in ${names.path(place.path)}` : name;

const IMPORT_MISTAKES: Readonly<Record<ImportMistake, string>> = {
  space: 'a space ends the path unless it is written as "\\ "',
  quotes: 'an import cannot be in quotes',
  punctuation: 'the punctuation next to the import becomes part of it',
  'first-character': 'a path must start with an ASCII letter, a digit, ./ or ~/',
  backslash: 'a backslash ends the path',
  'base-folder': 'imports are relative to the importing file',
  variable: 'an import cannot hold a variable',
  wildcard: 'an import names one file, and takes no wildcard',
  keyword: 'the path goes right after the @, with no word such as "import"',
  'letter-case': 'the import has other capitals than the file, which counts on this disk',
};

const NOTE_ORIGINS: Readonly<Record<LostNotes['origin'], string>> = {
  default: 'the default folder, which autoMemoryDirectory replaces',
  'own-path': "the folder of this worktree's or package's own path",
  spelling: 'a folder whose name differs in punctuation or letter case',
};

const OUTSIDE = 'outside the launch folder';
const SETTINGS_ABOVE = 'shared settings are read from the launch folder only';

const CAUSES: WordsOfEachCause = {
  missing: { short: 'no such file', sentence: 'no such file' },
  'dangling-link': { short: 'broken link', sentence: 'a link to nothing' },
  'link-loop': { short: 'link loop', sentence: 'a link that leads to itself' },
  folder: { short: 'a folder', sentence: 'a folder, not a file' },
  special: { short: 'not a file', sentence: 'a device or a pipe, not a file' },
  unreadable: { short: 'unreadable', sentence: 'cannot be read' },
  'too-large': { short: 'over 4 MiB', sentence: 'over 4 MiB' },
  network: { short: 'network path', sentence: 'a network path' },
  blank: { short: 'blank', sentence: 'blank, once front matter and comments are gone', isRoutine: true },
  'file-type': { short: 'file type', sentence: 'a file type that does not import' },
  'too-deep': { short: 'too deep', sentence: `more than ${MAX_IMPORT_HOPS} imports deep` },
  'needs-approval': {
    short: 'needs approval',
    sentence: ({ spellings }) =>
      spellings
        ? `${OUTSIDE}: approved for ${spellings.approved}, which does not count for a launch in ${spellings.launched}`
        : `${OUTSIDE}: needs approval in Claude Code`,
  },
  'outside-on-read': { short: 'outside folder', sentence: `${OUTSIDE}: never loads on read` },
  'reads-blocked': {
    short: 'reads blocked',
    sentence: ({ place }, names) =>
      `a link or import that blockReadsOutsideWorkingDirectories in ${names.path(place.path)} stops`,
  },
  'drive-spelling': {
    short: 'drive letter',
    sentence: "the file's drive letter is in another case than the launch folder's, which loses nested files",
  },
  'linked-index': {
    short: 'a link',
    sentence: "Claude Code does not follow a link to a subagent's index in the project",
  },
  'stray-index': {
    short: 'never read here',
    sentence: 'not the auto-memory index, and never read here unless a file imports it',
  },
  'wrong-place': {
    short: 'never read here',
    sentence: ({ rightPath }, names) => `never read here: Claude Code looks for ${names.path(rightPath)}`,
  },
  'lost-notes': {
    short: 'notes left behind',
    sentence: ({ origin }) => `the memory folder is empty, and these notes lie in ${NOTE_ORIGINS[origin]}`,
  },
  'access-only': {
    short: 'access only',
    sentence: ({ place }, names) => `additionalDirectories in ${names.path(place.path)} gives access, but no memory`,
  },
  'settings-above': {
    short: 'not from here',
    sentence: ({ lostKeys }) =>
      lostKeys.length
        ? `${SETTINGS_ABOVE}, so this launch goes without its ${lostKeys.join(', ')}`
        : `${SETTINGS_ABOVE}; that changes nothing in what loads`,
  },
  'agent-memory-above': {
    short: 'not from here',
    sentence: ({ usedFolder }, names) =>
      `subagent memory is read from the launch folder only, so the subagent starts from ${names.path(usedFolder)}/`,
  },
  'being-read': { short: 'being read', sentence: 'this is the file being read', isRoutine: true },
  'file-outside': {
    short: 'file is outside',
    sentence: 'the file being read is outside the launch folder',
    isRoutine: true,
  },
  'added-folder': { short: 'added folder', sentence: 'scoped rules of an added folder never load' },
  'main-checkout': {
    short: 'main checkout',
    sentence: 'belongs to the main checkout of this worktree',
    isRoutine: true,
  },
  'worktree-folder': {
    short: 'in a worktree',
    sentence: 'Claude Code passes over the folders in .claude/worktrees',
    isRoutine: true,
  },
  compacted: {
    short: 'compacted',
    sentence: 'compaction drops a nested AGENTS.md until the next read',
    isRoutine: true,
  },
  'no-match': {
    short: 'no match',
    sentence: ({ patterns }) => `no pattern matches: ${patternList(patterns)}`,
    isRoutine: true,
  },
  'awaits-read': {
    short: 'on read',
    sentence: ({ patterns }) => `loads when Claude reads a file that matches ${patternList(patterns)}`,
    isRoutine: true,
  },
  'taken-back': {
    short: 'taken back',
    sentence: ({ pattern }) => `taken back by \`${pattern.text}\``,
    isRoutine: true,
  },
  excluded: {
    short: 'excluded',
    sentence: ({ pattern, place }, names) => `excluded by \`${pattern}\` in ${names.path(place.path)}`,
    isRoutine: true,
  },
  denied: {
    short: 'denied',
    sentence: ({ pattern, place }, names) => `denied by \`${pattern}\` in ${names.path(place.path)}`,
    isRoutine: true,
  },
  'read-denied': {
    short: 'read denied',
    sentence: ({ pattern, place }, names) =>
      `Claude may not read this file: \`${pattern}\` in ${names.path(place.path)}`,
    isRoutine: true,
  },
  'switched-off': {
    short: 'switched off',
    sentence: ({ by }, names) => `switched off by ${switchName(by, names)}`,
    isRoutine: true,
  },
  displaced: { short: 'CLAUDE.md wins', sentence: ({ by }, names) => `${names.path(by)} switches it off` },
  duplicate: { short: 'duplicate', sentence: ({ by }, names) => `the same as ${names.path(by)}`, isRoutine: true },
  'wrong-name': {
    short: 'wrong name',
    sentence: ({ rightPath }, names) => `Claude Code looks for ${names.path(rightPath)} instead`,
  },
  'import-mistake': { short: 'broken import', sentence: ({ mistake }) => IMPORT_MISTAKES[mistake] },
  'settings-rejected': {
    short: 'rejected',
    sentence: ({ problem, line }) => `Claude Code rejects these settings: ${problem}, line ${line}`,
  },
  'agent-skips': { short: 'subagent skips', sentence: ({ agent }) => `${agent} starts without it`, isRoutine: true },
  undetermined: {
    short: 'past a limit',
    sentence: ({ limit, importer }, names) =>
      `could not be determined: ${importer ? `${names.path(importer)} may import it, but ` : ''}${LIMIT_WORDS[limit]}`,
  },
};

export function causeSentence(cause: Cause, names: PathNames): string {
  const { sentence } = CAUSES[cause.kind] as Words<Cause>;
  return typeof sentence === 'string' ? sentence : sentence(cause, names);
}

export const shortCause = ({ kind }: Cause): string => CAUSES[kind].short;

export const isMistake = (cause: Cause): boolean =>
  cause.kind === 'settings-above' ? cause.lostKeys.length > 0 : !CAUSES[cause.kind].isRoutine;
