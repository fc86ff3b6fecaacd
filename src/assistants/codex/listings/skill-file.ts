// How Codex reads a SKILL.md, and the `agents/openai.yaml` beside it.
import { isRecord, valueAt } from '../../../base/collections';
import { MAX_FILE_BYTES } from '../../../base/limits';
import { BOM, withLineEnding, withoutBom } from '../../../base/text';
import { parseSimpleYaml } from '../../../formats/simple-yaml';
import { hasTooManyValues } from '../../../formats/yaml-text';
import type { Reader } from '../../../workspace/disk';
import { type FileText, isUtf8 } from '../../../workspace/file-system';
import { LONGEST_SKILL_NAME } from '../names';
import { type DefinitionCause, flaw } from './definition';
import type { Pairs } from './skill-yaml';

export interface SkillFile {
  readonly file: FileText;
  /** Empty or absent if the folder gives the name. */
  readonly name?: string;
  readonly cause?: DefinitionCause;
}

const FRONT_MATTER = /^[ \t]*---[ \t]*\r?\n([^]*?\n)[ \t]*---[ \t]*(?:\r?\n|$)/;
const PRODUCT = /^(?:chatgpt|codex|atlas|CHATGPT|CODEX|ATLAS)$/;

const isUnset = (value: unknown): boolean => value === undefined || value === null;
const isScalar = (value: unknown): boolean => value === null || typeof value !== 'object';
const isMapOrUnset = (value: unknown): boolean => isUnset(value) || isRecord(value);

const oneLine = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'boolean' ? String(value).trim().replace(/\s+/g, ' ') : '';

function problemIn(pairs: Pairs): string | undefined {
  const isRepeated = (name: string): boolean => pairs.filter(([key]) => key === name).length > 1;
  const repeated = ['name', 'description', 'metadata'].find(isRepeated);
  if (repeated) return `\`${repeated}\` stands twice in its front matter`;
  const { name, description, metadata } = Object.fromEntries(pairs);
  if (!isMapOrUnset(metadata)) return 'its `metadata` is not a map of keys and values';
  const texts = { name, description, 'short-description': valueAt(metadata, 'short-description') };
  const wrong = Object.entries(texts).find(([, value]) => !isScalar(value));
  if (wrong) return `its \`${wrong[0]}\` is a list or a map, and needs quotes to be text`;
  if ([...oneLine(name)].length > LONGEST_SKILL_NAME) return `its \`name\` is over ${LONGEST_SKILL_NAME} characters`;
  return oneLine(description) ? undefined : 'its front matter has no `description`';
}

async function readPairs(yaml: string): Promise<Pairs | 'invalid' | 'too-large'> {
  if (hasTooManyValues(yaml)) return 'too-large';
  const simple = parseSimpleYaml(yaml, 0)?.keys.map(({ name, value }) => [name, value] as const);
  return simple ?? (await import('./skill-yaml')).parseForgivingly(withLineEnding(yaml, '\n'));
}

async function parseSkill(file: FileText): Promise<Omit<SkillFile, 'file'>> {
  if (!isUtf8(file)) return { cause: flaw('it is not UTF-8') };
  const yaml = FRONT_MATTER.exec(withoutBom(file.source))?.[1];
  if (yaml === undefined) return { cause: flaw('it does not start with front matter between two `---` lines') };
  if (file.source.startsWith(BOM)) return { cause: flaw('a byte order mark stands before its front matter') };
  const pairs = await readPairs(yaml);
  if (pairs === 'too-large') return { cause: { kind: pairs } };
  if (pairs === 'invalid') return { cause: flaw('its front matter is not valid YAML') };
  const problem = problemIn(pairs);
  return problem ? { cause: flaw(problem) } : { name: oneLine(Object.fromEntries(pairs).name) };
}

export const SKILL_FILE: Reader<SkillFile> = {
  maxBytes: MAX_FILE_BYTES,
  parse: async (file) => ({ file, ...(await parseSkill(file)) }),
};

/** With any wrong value, Codex ignores the whole file. */
function causeInPolicy(pairs: Pairs): DefinitionCause | undefined {
  const values = Object.fromEntries(pairs);
  const isImplicit = valueAt(values.policy, 'allow_implicit_invocation') ?? true;
  const products = valueAt(values.policy, 'products') ?? [];
  if (![values.interface, values.dependencies].every(isMapOrUnset) || typeof isImplicit !== 'boolean') return undefined;
  if (!Array.isArray(products) || !products.every((it) => PRODUCT.test(oneLine(it)))) return undefined;
  if (products.length && !products.some((it) => oneLine(it).toLowerCase() === 'codex'))
    return { kind: 'other-product' };
  return isImplicit ? undefined : { kind: 'on-request' };
}

export const SKILL_POLICY: Reader<{ readonly cause?: DefinitionCause }> = {
  maxBytes: MAX_FILE_BYTES,
  async parse({ source }) {
    // Most of these files only give an icon and a title, which is no reason to load the YAML parser.
    if (!/false|products/i.test(source)) return {};
    if (hasTooManyValues(source)) return { cause: { kind: 'too-large' } };
    const pairs = (await import('./skill-yaml')).parsePairs(withoutBom(source));
    if (pairs === 'invalid') return {};
    return { cause: pairs === 'too-large' ? { kind: pairs } : causeInPolicy(pairs) };
  },
};
