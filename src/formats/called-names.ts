// Where a text may call a skill, a command or a subagent: `/deploy`, or "the `deploy` skill".
import type { Span } from '../base/text';

export interface CalledName {
  readonly name: string;
  /** Of the name alone. */
  readonly span: Span;
  /** What says that it is one: a slash, a word such as "skill", a verb such as "invoke", or only its backticks. */
  readonly mark: 'slash' | 'noun' | 'verb' | 'none';
  /** `git` in `/git:push`. */
  readonly folder?: string;
}

const MAX_NAMES = 5000;

const NAME = String.raw`[a-z][\w-]{1,63}`;
const WORDS = String.raw`[a-z][a-z\d]{0,30}(?:-[a-z\d]{1,30}){1,8}`;
const KIND = '(?:[Ss]kill|(?:[Ss]ub-?)?[Aa]gent|slash command)s?';
const VERB = '(?:[Uu]s(?:e|ing)|[Ii]nvoke|[Dd]elegate to|[Dd]ispatch|[Ss]pawn|[Ll]aunch)';

const CALL = new RegExp(
  [
    // Not a route such as `GET /users`, and not part of a path.
    String.raw`/(?<![^\s\x60(*"]/)(?<!(?:GET|POST|PUT|PATCH|DELETE) /)(?:(?<folder>${NAME}):)?(?<slash>${NAME})(?![\w/:-]|\.\w)`,
    String.raw`(?<=[\x60*])(?<before>${NAME})[\x60*]{1,3} ${KIND}\b`,
    String.raw`\b(?:${KIND}|subagent_type)[:=(]? ?[\x60*"]{1,3}(?<after>${NAME})(?=[\x60*"])`,
    String.raw`\b${VERB} (?:the )?\x60?(?<verb>${WORDS})(?![\w/:-]|\.\w)`,
    // A name of several words is hardly anything else.
    String.raw`\x60@?(?<bare>${WORDS})\x60`,
  ].join('|'),
  'dg',
);

const MARKS = Object.entries({ slash: 'slash', before: 'noun', after: 'noun', verb: 'verb', bare: 'none' } as const);

export function findNames(source: string): CalledName[] {
  const names: CalledName[] = [];
  for (const { indices, groups = {} } of source.matchAll(CALL)) {
    const [group = '', mark = 'none'] = MARKS.find(([it]) => groups[it]) ?? [];
    const [start, end] = indices?.groups?.[group] ?? [0, 0];
    names.push({ name: source.slice(start, end), span: { start, end }, mark, folder: groups.folder });
    if (names.length === MAX_NAMES) break;
  }
  return names;
}
