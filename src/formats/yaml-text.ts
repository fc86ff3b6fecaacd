// What is done to YAML as text, without loading a parser.
import { hasMoreMatches } from '../base/allowance';
import { LIMITS } from '../base/limits';

const STARTS_A_VALUE = /[\r\n,[\]{}"']|[:?|>-][ \t]|[ \t][&*!]/g;
/** A plain `key: value` line has two. */
const MOST_MARKS = 2 * LIMITS.yamlValues;

/** Counts, before any parser sees the text, its characters and the marks after which YAML could start a value. */
export const hasTooManyValues = (yaml: string): boolean =>
  yaml.length > LIMITS.yamlCharacters || hasMoreMatches(yaml, STARTS_A_VALUE, MOST_MARKS);

const TOP_LEVEL_PAIR = /^([A-Za-z_-]+:[ \t]+)(\S.*)$/;
const YAML_PUNCTUATION = /[{}[\]*&#!|>%@`]|: /;

/** Claude Code's second try at invalid YAML. It keeps every line in its place. */
export function repairYaml(yaml: string, isValid: (yaml: string) => boolean): string {
  return yaml.replace(/^.+$/gm, (line) => {
    const [, key, rest] = TOP_LEVEL_PAIR.exec(line) ?? [];
    if (!key || !rest) return line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length));
    const value = rest.trimEnd();
    const staysAsItIs =
      /^(".*"|'.*')$/.test(value) || !YAML_PUNCTUATION.test(value) || (value.startsWith('[') && isValid(value));
    return staysAsItIs ? line : key + JSON.stringify(value);
  });
}
