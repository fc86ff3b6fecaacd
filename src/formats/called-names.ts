// Where a text may call a skill, a command or a subagent: `/deploy`, or "the `deploy` skill".
import type { Span } from '../base/text';

export interface CalledName {
  readonly name: string;
  /** Of the name alone. */
  readonly span: Span;
  /** Neither a slash nor a word such as "skill" says what it is. */
  readonly isBare: boolean;
}

const MAX_NAMES = 5000;

const NAME = String.raw`[a-z][\w-]{1,63}`;
const KIND = '(?:[Ss]kill|(?:[Ss]ub-?)?[Aa]gent|slash command)s?';

const CALL = new RegExp(
  [
    // Not a route such as `GET /users`, and not part of a path.
    String.raw`(?<![^\s\x60(*"])(?<!(?:GET|POST|PUT|PATCH|DELETE) )/(${NAME})(?![\w/:-]|\.\w)`,
    String.raw`(?<=[\x60*])(${NAME})[\x60*]{1,3} ${KIND}\b`,
    String.raw`\b(?:${KIND}|subagent_type)[:=(]? ?[\x60*"]{1,3}(${NAME})(?=[\x60*"])`,
    // A name of several words is hardly anything else.
    String.raw`\x60@?(?<bare>[a-z][a-z\d]{0,30}(?:-[a-z\d]{1,30}){1,8})\x60`,
  ].join('|'),
  'dg',
);

export function findNames(source: string): CalledName[] {
  const names: CalledName[] = [];
  for (const { indices, groups } of source.matchAll(CALL)) {
    const [start, end] = indices?.slice(1).find(Boolean) ?? [0, 0];
    names.push({ name: source.slice(start, end), span: { start, end }, isBare: !!groups?.bare });
    if (names.length === MAX_NAMES) break;
  }
  return names;
}
