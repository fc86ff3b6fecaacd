import { findNodeAtLocation, type JSONPath, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { blankBom, Lines, type Span, withoutBom } from '../base/text';
import { withinTimeLimit } from '../base/time-limit';

/** Strict JSON with an optional BOM; undefined if it is not. */
export function parseJson(source: string): unknown {
  try {
    return JSON.parse(withoutBom(source));
  } catch {
    return undefined;
  }
}

/** Finds where values and syntax errors stand in a JSON text. */
export class JsonPlaces {
  private readonly errors: ParseError[] = [];
  private readonly tree: Node | undefined;
  private readonly lines: Lines;

  constructor(source: string) {
    this.tree = withinTimeLimit(() => parseTree(blankBom(source), this.errors, { disallowComments: true }));
    this.lines = new Lines(source);
  }

  of(keys: JSONPath): { span: Span; line: number } {
    return this.at(this.tree && findNodeAtLocation(this.tree, keys));
  }

  firstError(): { span: Span; line: number } {
    return this.at(this.errors[0]);
  }

  private at({ offset, length } = { offset: 0, length: 0 }): { span: Span; line: number } {
    return { span: { start: offset, end: offset + length }, line: this.lines.positionAt(offset).line + 1 };
  }
}
