// Absolute paths of somebody's machine, such as `/Users/ann/shop/src/a.ts` or `D:\work\shop`.
import type { Span } from '../base/text';

export interface MachinePath {
  readonly span: Span;
  /** As it is written. */
  readonly path: string;
  /** Such as `/Users/ann`. */
  readonly home: string;
  /** The names below the home folder. */
  readonly parts: readonly string[];
  /** It is of macOS or Windows. A home folder of Linux may be that of a server or a container. */
  readonly isOfDesktop: boolean;
  /** Its account is a usual one of a server or a container. */
  readonly isOfServer: boolean;
}

const MAX_PATHS = 500;

const WORD = String.raw`[\p{L}\w.@+-]{1,100}`;

/** A space is part of a name if it is escaped, or if a capital or a digit follows and the path goes on. */
const SPACE = String.raw`(?:\\ | (?=[\p{Lu}\p{Lo}\d][\p{L}\w -]{0,60}[/\\"\x60]))`;

const pathsBelow = ({ source: top }: RegExp): RegExp =>
  new RegExp(
    String.raw`(?<![^\s"'\x60(=])(${top})((?:[/\\]${WORD}(?:${SPACE}${WORD}){0,5}){1,30})(?=[/\\]?(?:[\s"'\x60),;:#]|$))`,
    'gu',
  );

const IN_HOME = pathsBelow(
  /(?:\/root|(?:[A-Z]:|\/mnt\/[a-z]|\/[a-z])?[/\\](?:Users|home)[/\\](?<user>[\w.-]{1,40}(?: [A-Z]\w{1,40})?))/,
);

const IN_WORK_FOLDER = pathsBelow(/(?:[A-Za-z]:|\/mnt\/[a-z]|\/Volumes|\/home\/user|~)/);

const MAY_HAVE_WORK_PATH = /[:~](?<!\w\w:)[/\\][^/.]|\/(mnt|Volumes|home)\b/;

/** What lies there is not a person's work, or has a pattern of its own above. */
const NO_WORK_FOLDER = /^(Users|Windows|Program.*|Te?mp|path|Library|\..*)$/i;

const ANYBODY =
  /^(user(_?name)?\d?|you|your.*|my.*|some.*|me|name|dev|developer|foo|example|test|x+|\.+|alice|bob|j(ohn|ane).?(doe)?|shared|public)$/i;

const SERVER_HOME = /^\/(root|Users\/runner|home\/(runner|node|ubuntu|app|vscode|deploy|linuxbrew))$/;

function findBelow(source: string, pattern: RegExp): MachinePath[] {
  const found: MachinePath[] = [];
  for (const match of source.matchAll(pattern)) {
    const { 0: written, 1: home = '', groups, index } = match;
    if (ANYBODY.test(groups?.user ?? '') || written.includes('...')) continue;
    const path = written.replace(/\.$/, '');
    const span = { start: index, end: index + path.length };
    const parts = path
      .slice(home.length + 1)
      .replaceAll('\\ ', ' ')
      .split(/[/\\]/);
    const isOfServer = SERVER_HOME.test(home);
    found.push({ span, path, home, parts, isOfServer, isOfDesktop: home.includes('Users') && !isOfServer });
    if (found.length === MAX_PATHS) break;
  }
  return found;
}

/** Those in a named person's home folder. */
export const findMachinePaths = (source: string): MachinePath[] =>
  /[/\\](home|Users|root)/.test(source) ? findBelow(source, IN_HOME) : [];

/** Those on a drive or below `~`, where people keep their checkouts. */
export const findWorkPaths = (source: string): MachinePath[] =>
  MAY_HAVE_WORK_PATH.test(source)
    ? findBelow(source, IN_WORK_FOLDER).filter(({ parts }) => !NO_WORK_FOLDER.test(parts[0] ?? ''))
    : [];
