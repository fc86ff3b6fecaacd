import { asRecord, isRecord, valueAt } from '../../../base/collections';
import type { Environment, Variables } from '../../../base/environment';
import { LIMITS } from '../../../base/limits';
import { parseJson } from '../../../formats/json';
import type { Disk, Reader } from '../../../workspace/disk';
import type { FileText } from '../../../workspace/file-system';

/** All that a launch keeps of `.claude.json`, which also holds credentials and history. */
export interface ClaudeState {
  /** If so, it was not parsed, and the other fields are empty. */
  readonly hasTooManyValues: boolean;
  readonly approvedProjects: readonly string[];
  readonly trustedProjects: readonly string[];
  readonly variables: Variables;
  readonly skillUsage: unknown;
}

/** A parsed value can take fifty times the room of its text, so a size in bytes is no bound. */
const MAX_STATE_VALUES = 1_000_000;

const MEMORY_VARIABLE = /^(CLAUDE_|ANTHROPIC_.*MODEL$)/;
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASS|CERT/;

/** The variables in an `env` object that bear on memory. */
export const memoryVariablesIn = (env: unknown): Variables =>
  Object.fromEntries(
    Object.entries(asRecord(env))
      .filter(([name]) => MEMORY_VARIABLE.test(name) && !SECRET_VARIABLE.test(name))
      .map(([name, value]) => [name, textOfVariable(value)]),
  );

function textOfVariable(value: unknown): string {
  const isNested = Array.isArray(value) && value.some((item) => typeof item === 'object');
  return isNested || isRecord(value) ? '' : String(value);
}

function hasTooManyValues(json: string): boolean {
  if (json.length <= MAX_STATE_VALUES) return false;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length && values <= MAX_STATE_VALUES; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += Number(character === '\\');
    else if (character === ',' || character === '[' || character === '{') values += 1;
  }
  return values > MAX_STATE_VALUES;
}

/** A reader of `.claude.json` that keeps only what `pick` takes from it. */
export function stateReader<Kept>(pick: (state: unknown) => Kept): Reader<Kept & { hasTooManyValues: boolean }> {
  const parse = ({ source }: FileText): Kept & { hasTooManyValues: boolean } => {
    const isRefused = hasTooManyValues(source);
    return { ...pick(isRefused ? undefined : parseJson(source)), hasTooManyValues: isRefused };
  };
  return { maxBytes: LIMITS.stateBytes, savedOnly: true, parse, parseCredentials: parse };
}

export const projectsIn = (state: unknown): [path: string, project: unknown][] =>
  Object.entries(asRecord(valueAt(state, 'projects')));

export const CLAUDE_STATE: Reader<ClaudeState> = stateReader((state) => {
  const projects = projectsIn(state);
  const projectsWith = (key: string): string[] =>
    projects.filter(([, project]) => valueAt(project, key) === true).map(([path]) => path);
  return {
    approvedProjects: projectsWith('hasClaudeMdExternalIncludesApproved'),
    trustedProjects: projectsWith('hasTrustDialogAccepted'),
    variables: memoryVariablesIn(valueAt(state, 'env')),
    skillUsage: valueAt(state, 'skillUsage'),
  };
});

export function claudeStatePath({ paths }: Disk, { home, variables }: Environment, launchFolder: string): string {
  return paths.resolve(launchFolder, variables.CLAUDE_CONFIG_DIR || home, '.claude.json');
}
