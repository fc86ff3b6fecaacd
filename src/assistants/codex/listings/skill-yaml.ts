// Import this with `await import()`: it brings the YAML parser.
import { isMap, parseDocument, visit } from 'yaml';
import { withinLimits } from '../../../base/allowance';
import { refuseDeepNesting } from '../../../formats/yaml';

/** The top-level pairs, with a repeated key each time that it stands. */
export type Pairs = readonly (readonly [string, unknown])[];

const QUOTED_VALUE = /^[\w-]+:[ \t]+(?:"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*')/gm;
const PAIR = /^([^:]+:\s+)(\S.*)$/;

/** Undefined if it is not a valid map. A number stays as it is written. */
function readPairs(yaml: string): Pairs | undefined {
  // Codex's parser lets a quoted text go on in a line that is not indented.
  const indented = yaml.replace(QUOTED_VALUE, (pair) => pair.replaceAll('\n', '\n '));
  refuseDeepNesting(indented);
  const document = parseDocument(indented, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' });
  if (document.errors.length || !isMap(document.contents)) return undefined;
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
  });
  try {
    return document.contents.items.map(({ key, value }) => [String(key), value?.toJS(document)]);
  } catch (error) {
    // An alias without its anchor, as in `paths: *.ts`, or too many aliases.
    if (error instanceof ReferenceError) return undefined;
    throw error;
  }
}

function isProse(value: string): boolean {
  if (/^['"#]/.test(value)) return false;
  return /:\s/.test(value) || (/^[[{@`]/.test(value) && !readPairs(`key: ${value}`));
}

/** Codex's second try: it quotes values such as `Use when: asked`, but nothing inside a block of text. */
function withProseQuoted(yaml: string): string {
  let blockIndent = Infinity;
  const quote = (line: string): string => {
    const indent = line.search(/[^ ]/);
    if (indent < 0 || indent > blockIndent) return line;
    const [, key = '', rest = ''] = PAIR.exec(line) ?? [];
    const value = rest.replace(/\s#.*/, '').trimEnd();
    blockIndent = /^[|>]/.test(value) ? indent : Infinity;
    return blockIndent === Infinity && isProse(value) ? key + JSON.stringify(value) : line;
  };
  return yaml.split('\n').map(quote).join('\n');
}

export const parsePairs = (yaml: string): Pairs | 'invalid' | 'too-large' =>
  withinLimits(() => readPairs(yaml) ?? 'invalid') ?? 'too-large';

export const parseForgivingly = (yaml: string): Pairs | 'invalid' | 'too-large' =>
  withinLimits(() => readPairs(yaml) ?? readPairs(withProseQuoted(yaml)) ?? 'invalid') ?? 'too-large';
