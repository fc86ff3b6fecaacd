// The values in a file that is meant for keys. Any of them may be one, whatever it looks like.
import type { KeyFileKind } from '../workspace/credential-files';

export const MASK = '[redacted]';

/** Line breaks and indentation stay, so that every line keeps its number. */
export const maskLines = (text: string): string => text.replace(/\S(.*\S)?/g, MASK);

const JSON_STRING = /"(?:[^"\\\r\n]|\\.)*"?(?<colon>\s*:)?/g;

const maskJsonStrings = (text: string): string =>
  text.replace(JSON_STRING, (whole, colon?: string) => (colon || whole === '""' ? whole : `"${MASK}"`));

const ASSIGNMENT = /^(?<name>.*?(?:=|:[ \t])[ \t]*)(?<value>[^\s=].*)/;
/** A comment, a `[section]`, or a YAML key with its values below it. */
const HOLDS_NO_VALUE = /^\s*([#;]|\[[\w ."-]+\]\s*$|[\w.-]+:\s*$)/;
/** A quote that the line leaves open, or YAML's mark for a block. */
const GOES_ON = /^("[^"]*|'[^']*|"""|'''|[|>][+-]?\s*)$/;

/** As in `.env`, INI, TOML and YAML. After the first assignment, a line that is nothing else is the rest of a value. */
function maskAssignments(text: string): string {
  let hasAssignments = false;
  let goesOn = false;
  return text.replace(/.+/g, (line) => {
    const { name, value = '' } = ASSIGNMENT.exec(line)?.groups ?? {};
    if (goesOn) {
      goesOn = !/["']\s*$/.test(line);
      return maskLines(line);
    }
    if (name === undefined) return hasAssignments && !HOLDS_NO_VALUE.test(line) ? maskLines(line) : line;
    hasAssignments = true;
    goesOn = GOES_ON.test(value);
    return name + MASK;
  });
}

const MASKERS: Readonly<Record<KeyFileKind, (text: string) => string>> = {
  assignments: maskAssignments,
  json: maskJsonStrings,
  opaque: maskLines,
};

export const maskValues = (text: string, kind: KeyFileKind): string => MASKERS[kind](text);
