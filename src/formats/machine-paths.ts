// Absolute paths in somebody's home folder, such as `/Users/ann/shop/src/a.ts`.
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
}

const MAX_PATHS = 500;

const IN_HOME =
  /(?<![^\s"'`(=])(\/root|(?:[A-Z]:|\/mnt\/[a-z]|\/[a-z])?[/\\](?:Users|home)[/\\]([\w.-]{1,40}))((?:[/\\][\p{L}\w.@+-]{1,100}){1,30})(?=[/\\]?(?:[\s"'`),;:#]|$))/gu;

const ANYBODY =
  /^(user(_?name)?\d?|you|your.*|my.*|me|name|dev|developer|foo|example|test|x+|\.+|alice|bob|j(ohn|ane).?(doe)?|shared|public)$/i;

export function findMachinePaths(source: string): MachinePath[] {
  const found: MachinePath[] = [];
  for (const { 1: home = '', 2: user = '', 3: below = '', index } of source.matchAll(IN_HOME)) {
    if (ANYBODY.test(user) || below.includes('...')) continue;
    const rest = below.replace(/\.$/, '');
    const path = `${home}${rest}`;
    const span = { start: index, end: index + path.length };
    found.push({ span, path, home, parts: rest.split(/[/\\]/).slice(1), isOfDesktop: home.includes('Users') });
    if (found.length === MAX_PATHS) break;
  }
  return found;
}
