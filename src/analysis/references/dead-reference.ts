import { memoize } from '../../base/cache';
import type { Span, TextEdit } from '../../base/text';
import type { Tracked } from '../../workspace/git/tracked';
import { type Site, topFolderOf } from '../../workspace/site';
import { holdsDefinitions } from './instruction-texts';
import type { ReferringFile } from './referring-files';

export const FILE_IN_FOLDER = /[^/.]\/[^/]+\.\w+$/;

/** A name in one file that leads nowhere. */
export interface DeadReference {
  readonly file: ReferringFile;
  /** Each place where it stands. The finding marks the first. */
  readonly spans: readonly Span[];
  readonly message: string;
  /** The evidence is weak, so it is only a hint. */
  readonly isDoubtful?: boolean;
  /** What it shares with others of its file that one decision settles, such as a folder that is gone. */
  readonly cause?: string;
  /** The last commit that had what it names. */
  readonly lastCommit?: string;
  readonly rename?: { readonly to: string; readonly edits: readonly TextEdit[] };
}

export const renameAt = (spans: readonly Span[], to: string): DeadReference['rename'] => ({
  to,
  edits: spans.map(({ start, end }) => ({ start, end, text: to })),
});

const nameBelow = (folder: string | undefined, path: string): string =>
  path.slice((folder ?? path).length).replaceAll('\\', '/');

/** Skills, commands and subagents are often copied from elsewhere. They and templates may be written for any project. */
export const mayBeGeneric = ({ place, path, bases }: ReferringFile): boolean =>
  (!!place && holdsDefinitions(place)) || /\/templates\//.test(nameBelow(bases.at(-1), path));

/** Such pages are mostly copied from some library's manual, with its links and its examples. */
export const isBesideSkill = ({ skillFolder, path }: ReferringFile): boolean =>
  !!skillFolder && nameBelow(skillFolder, path) !== '/SKILL.md';

/** The pages and folders that a skill or a command names are often those that it writes. */
export const mayNameItsOutput = (file: ReferringFile): boolean =>
  mayBeGeneric(file) && !file.place?.includes('/agents/');

export const submoduleNames = memoize(
  ({ entries }: Tracked) =>
    new Set(entries.filter(({ kind }) => kind === 'submodule').map(({ name }) => name.replace(/.*\//, ''))),
);

/** What left the project may have moved into one, where we cannot see it. */
export const hasSubmodules = (tracked: Tracked): boolean => submoduleNames(tracked).size > 0;

/** A file with more unknown names of one kind is a listing, so only the history or a link speaks against them. */
export const MAX_GUESSES = 500;

const STAND_IN_WORD =
  /(?<![a-z]|\.env\.)(example|sample|foo|name|specific|xyz)(?![a-z])|Name|Example|Foo|[lb]Case|snake_case|[-_]feature\.|^project\/|^(feat|feature|fix|hotfix|chore)\/$/;

const STAND_IN_PREFIX = /\b([Mm]y|[Yy]our|[Nn]ew|[Ss]ome)[-_A-Z]|\bmy(?!sql|py)/;

/** As in `YYYY.json`, `useX.ts`, `task-1.md`, `debug-[purpose].ts` and `test_`. A whole `[id]/` on the way is a route. */
const BLANK = /YYYY|YEAR|NNN|[Xx]{2}|[a-z]X(\b|_)|[-_]$|(\b|_)[Xx]\.|\b[XY][./]|-\d\.|\.{3}|\](\.|\/?$)/;

/** As in `till.cpp/.h` and `CLAUDE.md/AGENTS.md`. */
const TWO_FILES = /\w\.([ch](pp)?|[jt]sx?|cs|md|py)\/\.?\w+(\.\w+)?$/;

export const MADE_UP_NAME = new RegExp(
  [STAND_IN_WORD, STAND_IN_PREFIX, BLANK, TWO_FILES].map(({ source }) => source).join('|'),
);

/** Whether the checkout's folder has this name, or ends in it as `ann-shop` does. */
export function isProjectName(site: Site, name: string): boolean {
  const folder = site.disk.paths.name(topFolderOf(site)).toLowerCase();
  return folder.endsWith(name.toLowerCase()) && !/\w$/.test(folder.slice(0, -name.length));
}

const RECORD_OR_SAMPLE =
  /(^|[/_.-])(changelog|history|archived?|plans|logs?|examples?|templates?|\d{4}-\d\d-\d\d)([/_.-]|$)/i;

/** An archived file, a note with a date for a name, or a page beside a skill that tells of the past or shows what to write. */
export function isRecordOrSample({ path, skillFolder, bases, isNote }: ReferringFile): boolean {
  if (isNote && /\d{4}-\d\d-\d\d[^\\/]*$/.test(path)) return true;
  return (
    /\/[._]?archived?\//i.test(nameBelow(bases.at(-1), path)) || RECORD_OR_SAMPLE.test(nameBelow(skillFolder, path))
  );
}
