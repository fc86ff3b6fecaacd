// Why a file does not load, in words. The stack, the findings and the editor all say it with these.
import { patternList } from '../../../formats/scope';
import type { Phrases } from '../../../model/stack';
import type { PathNames } from '../../../workspace/path-names';
import { FAULT_WORDS, mistake, phrasesFrom, routine, type WordsFor } from '../../cause-words';
import type { Cause, ImportMistake, LostNotes, Switch } from '../entries';
import { MAX_IMPORT_HOPS } from '../names';
import { LIMIT_WORDS } from './limits';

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

const CAUSES: WordsFor<Cause> = {
  ...FAULT_WORDS,
  unreadable: mistake('unreadable', 'cannot be read'),
  'too-large': mistake('over 4 MiB'),
  network: mistake('network path', 'a network path'),
  blank: routine('blank', 'blank, once front matter and comments are gone'),
  'file-type': mistake('file type', 'a file type that does not import'),
  'too-deep': mistake('too deep', `more than ${MAX_IMPORT_HOPS} imports deep`),
  'needs-approval': mistake('needs approval', ({ spellings }) =>
    spellings
      ? `${OUTSIDE}: approved for ${spellings.approved}, which does not count for a launch in ${spellings.launched}`
      : `${OUTSIDE}: needs approval in Claude Code`,
  ),
  'outside-on-read': mistake('outside folder', `${OUTSIDE}: never loads on read`),
  'reads-blocked': mistake(
    'reads blocked',
    ({ place }, names) =>
      `a link or import that blockReadsOutsideWorkingDirectories in ${names.path(place.path)} stops`,
  ),
  'drive-spelling': mistake(
    'drive letter',
    "the file's drive letter is in another case than the launch folder's, which loses nested files",
  ),
  'linked-index': mistake('a link', "Claude Code does not follow a link to a subagent's index in the project"),
  'stray-index': mistake('never read here', 'not the auto-memory index, and never read here unless a file imports it'),
  'wrong-place': mistake(
    'never read here',
    ({ rightPath }, names) => `never read here: Claude Code looks for ${names.path(rightPath)}`,
  ),
  'lost-notes': mistake(
    'notes left behind',
    ({ origin }) => `the memory folder is empty, and these notes lie in ${NOTE_ORIGINS[origin]}`,
  ),
  'access-only': mistake(
    'access only',
    ({ place }, names) => `additionalDirectories in ${names.path(place.path)} gives access, but no memory`,
  ),
  'settings-above': mistake('not from here', ({ lostKeys }) =>
    lostKeys.length
      ? `${SETTINGS_ABOVE}, so this launch goes without its ${lostKeys.join(', ')}`
      : `${SETTINGS_ABOVE}; that changes nothing in what loads`,
  ),
  'agent-memory-above': mistake(
    'not from here',
    ({ usedFolder }, names) =>
      `subagent memory is read from the launch folder only, so the subagent starts from ${names.path(usedFolder)}/`,
  ),
  'being-read': routine('being read', 'this is the file being read'),
  'file-outside': routine('file is outside', 'the file being read is outside the launch folder'),
  'added-folder': mistake('added folder', 'scoped rules of an added folder never load'),
  'main-checkout': routine('main checkout', 'belongs to the main checkout of this worktree'),
  'worktree-folder': routine('in a worktree', 'Claude Code passes over the folders in .claude/worktrees'),
  compacted: routine('compacted', 'compaction drops a nested AGENTS.md until the next read'),
  'no-match': routine('no match', ({ patterns }) => `no pattern matches: ${patternList(patterns)}`),
  'awaits-read': routine(
    'on read',
    ({ patterns }) => `loads when Claude reads a file that matches ${patternList(patterns)}`,
  ),
  'taken-back': routine('taken back', ({ pattern }) => `taken back by \`${pattern.text}\``),
  excluded: routine(
    'excluded',
    ({ pattern, place }, names) => `excluded by \`${pattern}\` in ${names.path(place.path)}`,
  ),
  denied: routine('denied', ({ pattern, place }, names) => `denied by \`${pattern}\` in ${names.path(place.path)}`),
  'read-denied': routine(
    'read denied',
    ({ pattern, place }, names) => `Claude may not read this file: \`${pattern}\` in ${names.path(place.path)}`,
  ),
  'switched-off': routine('switched off', ({ by }, names) => `switched off by ${switchName(by, names)}`),
  displaced: mistake('CLAUDE.md wins', ({ by }, names) => `${names.path(by)} switches it off`),
  duplicate: routine('duplicate', ({ by }, names) => `the same as ${names.path(by)}`),
  'wrong-name': mistake(
    'wrong name',
    ({ rightPath }, names) => `Claude Code looks for ${names.path(rightPath)} instead`,
  ),
  'import-mistake': mistake('broken import', (cause) => IMPORT_MISTAKES[cause.mistake]),
  'settings-rejected': mistake(
    'rejected',
    ({ problem, line }) => `Claude Code rejects these settings: ${problem}, line ${line}`,
  ),
  'agent-skips': routine('subagent skips', ({ agent }) => `${agent} starts without it`),
  undetermined: mistake(
    'past a limit',
    ({ limit, importer }, names) =>
      `could not be determined: ${importer ? `${names.path(importer)} may import it, but ` : ''}${LIMIT_WORDS[limit]}`,
  ),
};

export const causePhrases = (cause: Cause, names: PathNames): Phrases => phrasesFrom(CAUSES, cause, names);

export const causeSentence = (cause: Cause, names: PathNames): string => causePhrases(cause, names).sentence;

export const shortCause = ({ kind }: Cause): string => CAUSES[kind].short;

export const isMistake = (cause: Cause): boolean =>
  cause.kind === 'settings-above' ? cause.lostKeys.length > 0 : CAUSES[cause.kind].isMistake;
