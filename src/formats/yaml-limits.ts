import { countMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';

const STARTS_A_VALUE = /[\r\n,[\]{}"']|[:?|>-][ \t]|[ \t][&*!]/g;
/** A plain `key: value` line has two. */
const MOST_MARKS = 2 * LIMITS.yamlValues;

/** Counts, before any parser sees the text, its characters and the marks after which YAML could start a value. */
export function hasTooManyValues(yaml: string): boolean {
  if (yaml.length <= MOST_MARKS) return false;
  return yaml.length > LIMITS.yamlCharacters || countMatches(yaml, STARTS_A_VALUE, MOST_MARKS) > MOST_MARKS;
}
