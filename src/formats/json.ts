import { findNodeAtLocation, type JSONPath, type Node, parse, type ParseError, parseTree, visit } from 'jsonc-parser';
import { Allowance, withinLimits } from '../base/allowance';
import { LIMITS } from '../base/limits';
import { blankBom, lineAt, type Span, withoutBom } from '../base/text';

/** Strict JSON with an optional BOM; undefined if it is not. */
export function parseJson(source: string): unknown {
  try {
    return JSON.parse(withoutBom(source));
  } catch {
    return undefined;
  }
}

/** jsonc-parser recurses, and makes an object of every value and error. Ask this before handing it a text. */
export function isWithinJsonLimits(source: string): boolean {
  const nesting = new Allowance(LIMITS.nesting);
  const values = new Allowance(LIMITS.jsonValues);
  const count = (): void => values.spend(1);
  const open = (): void => {
    count();
    nesting.spend(1);
  };
  const close = (): void => nesting.refund(1);
  const isWithin = withinLimits(() => {
    visit(source, {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: count,
      onError: count,
    });
    return true;
  });
  return !!isWithin;
}

/** As tsconfig.json is written. What does not parse is passed over. Undefined past our limits. */
export const parseJsonWithComments = (source: string): unknown =>
  isWithinJsonLimits(source) ? (parse(withoutBom(source)) ?? {}) : undefined;

/** Finds the positions of values and syntax errors in JSON. Past our limits, every position is the first line. */
export class JsonPlaces {
  private parsed?: { tree: Node | undefined; errors: readonly ParseError[] };

  constructor(readonly source: string) {}

  of(keys: JSONPath): { span: Span; line: number } {
    const { tree } = this.parse();
    return this.at(tree && findNodeAtLocation(tree, keys));
  }

  firstError(): { span: Span; line: number } {
    return this.at(this.parse().errors[0]);
  }

  private parse(): NonNullable<JsonPlaces['parsed']> {
    if (this.parsed) return this.parsed;
    const text = blankBom(this.source);
    const errors: ParseError[] = [];
    const tree = isWithinJsonLimits(text) ? parseTree(text, errors, { disallowComments: true }) : undefined;
    return (this.parsed = { tree, errors });
  }

  private at({ offset, length } = { offset: 0, length: 0 }): { span: Span; line: number } {
    return { span: { start: offset, end: offset + length }, line: lineAt(this, offset) };
  }
}
