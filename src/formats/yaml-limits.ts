import { countMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';

const STARTS_A_VALUE = /[\r\n,[\]{}]|[:?-][ \t]|[ \t][&*!]/g;
/** A plain `key: value` line has two. */
const MOST_MARKS = 2 * LIMITS.yamlValues;

/** Counts, before any parser sees the text, the marks after which YAML could start a value. */
export const hasTooManyValues = (yaml: string): boolean =>
  yaml.length > MOST_MARKS && countMatches(yaml, STARTS_A_VALUE, MOST_MARKS) > MOST_MARKS;
