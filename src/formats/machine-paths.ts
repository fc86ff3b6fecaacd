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
  /** Its account is a usual one of a server or a container. */
  readonly isOfServer: boolean;
}

const MAX_PATHS = 500;

const IN_HOME =
  /(?<![^\s"'`(=])(\/root|(?:[A-Z]:|\/mnt\/[a-z]|\/[a-z])?[/\\](?:Users|home)[/\\]([\w.-]{1,40}))((?:[/\\][\p{L}\w.@+-]{1,100}){1,30})(?=[/\\]?(?:[\s"'`),;:#]|$))/gu;

const ANYBODY =
  /^(user(_?name)?\d?|you|your.*|my.*|me|name|dev|developer|foo|example|test|x+|\.+|alice|bob|j(ohn|ane).?(doe)?|shared|public)$/i;

const SERVER_HOME = /^\/(root|home\/(runner|node|ubuntu|app|vscode|deploy|linuxbrew))$/;

export function findMachinePaths(source: string): MachinePath[] {
  const found: MachinePath[] = [];
  for (const { 1: home = '', 2: user = '', 3: below = '', index } of source.matchAll(IN_HOME)) {
    if (ANYBODY.test(user) || below.includes('...')) continue;
    const rest = below.replace(/\.$/, '');
    const path = `${home}${rest}`;
    const span = { start: index, end: index + path.length };
    const parts = rest.split(/[/\\]/).slice(1);
    found.push({ span, path, home, parts, isOfDesktop: home.includes('Users'), isOfServer: SERVER_HOME.test(home) });
    if (found.length === MAX_PATHS) break;
  }
  return found;
}
