import { hasMoreMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';

const STARTS_A_VALUE = /[\r\n,[\]{}"']|[:?|>-][ \t]|[ \t][&*!]/g;
/** A plain `key: value` line has two. */
const MOST_MARKS = 2 * LIMITS.yamlValues;

/** Counts, before any parser sees the text, its characters and the marks after which YAML could start a value. */
export const hasTooManyValues = (yaml: string): boolean =>
  yaml.length > LIMITS.yamlCharacters || hasMoreMatches(yaml, STARTS_A_VALUE, MOST_MARKS);
