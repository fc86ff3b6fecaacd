// The keys of .memory-stack.json. Its validation and its JSON schema are made from these.
import { isRecord } from '../../../base/collections';
import { type FindingKind, SEVERITIES } from '../../../model/finding';
import type { Feature } from '../../feature';
import { gradableKinds } from '../catalog';

const GRADES = ['off', ...SEVERITIES] as const;

/** `$schema`, and the usual stand-ins for a comment. */
export const REMARK_KEY = /^(\$|_|\/\/|comment$)/;

export type Grade = (typeof GRADES)[number];

export interface ValueType<Value> {
  /** Completes "It must be …". */
  readonly words: string;
  readonly schema: object;
  accepts(value: unknown): value is Value;
}

export const GRADE: ValueType<Grade> = {
  words: `one of ${GRADES.join(', ')}`,
  schema: { enum: GRADES },
  accepts: (value): value is Grade => GRADES.some((grade) => grade === value),
};

const PATTERNS: ValueType<string[]> = {
  words: 'a list of patterns',
  schema: { type: 'array', items: { type: 'string' } },
  accepts: (value): value is string[] => Array.isArray(value) && value.every((item) => typeof item === 'string'),
};

const TOKENS: ValueType<number> = {
  words: 'a whole number',
  schema: { type: 'integer', minimum: 0 },
  accepts: (value): value is number => Number.isInteger(value) && Number(value) >= 0,
};

const assistantList = (ids: readonly string[]): ValueType<string[]> => ({
  words: `a list of one or more of ${ids.join(', ')}`,
  schema: { type: 'array', items: { enum: ids }, minItems: 1 },
  accepts: (value): value is string[] =>
    PATTERNS.accepts(value) && value.length > 0 && value.every((id) => ids.includes(id)),
});

const gradesByCode = (kinds: readonly FindingKind[]): ValueType<Record<string, unknown> | null> => ({
  words: 'of the form {"<code>": "off"}',
  schema: {
    type: ['object', 'null'],
    additionalProperties: false,
    patternProperties: { [REMARK_KEY.source]: {} },
    properties: Object.fromEntries(
      kinds.map(({ code, summary, grade }) => [code, { description: summary, default: grade, ...GRADE.schema }]),
    ),
  },
  accepts: (value) => value === null || isRecord(value),
});

export interface PolicyValues {
  readonly findings?: Record<string, unknown> | null;
  readonly ignore?: readonly string[];
  readonly launchFolders?: readonly string[];
  readonly maxLaunchTokens?: number;
  readonly maxReadTokens?: number;
  readonly assistants?: readonly string[];
}

type Keys = {
  readonly [Key in keyof Required<PolicyValues>]: { type: ValueType<PolicyValues[Key]>; description: string };
};

export const policyKeys = (features: readonly Feature[]): Keys => ({
  findings: { type: gradesByCode(gradableKinds(features)), description: 'Turns codes off or re-grades them.' },
  ignore: {
    type: PATTERNS,
    description: 'Files and folders whose findings are not reported, written as in .gitignore.',
  },
  launchFolders: {
    type: PATTERNS,
    description: 'Globs of the other folders that people start the assistant in, such as packages/*.',
  },
  maxLaunchTokens: { type: TOKENS, description: 'The most tokens that the repository may load at launch.' },
  maxReadTokens: { type: TOKENS, description: 'The most tokens that reading any one file may add.' },
  assistants: {
    type: assistantList(features.map(({ assistant }) => assistant.id)),
    description: `The assistants to check for. Without it, ${features[0]?.assistant.name} alone.`,
  },
});
