// jsonc-parser's own `modify` reformats the neighbouring lines, which belong to the user.
import { createScanner, findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { Refusal } from '../../base/refusal';
import {
  applyEdits,
  blankBom,
  lineAround,
  lineEndingOf,
  type Span,
  type TextEdit,
  withLineEnding,
  withoutBom,
} from '../../base/text';
import { isWithinJsonLimits } from '../../formats/json';

const endOf = ({ offset, length }: Node): number => offset + length;

function nodeAt(text: string, keys: (string | number)[]): Node | undefined {
  if (!isWithinJsonLimits(blankBom(text))) throw new Refusal('This settings file is too large or deep to be edited.');
  const root = parseTree(blankBom(text));
  return root && findNodeAtLocation(root, keys);
}

/** Adds a member after the last one of an object or list, laid out like its neighbours. */
function appendMember(text: string, container: Node, write: (indent: string) => string): string {
  const ending = lineEndingOf(text);
  const last = container.children?.at(-1);
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(lineAround(text, offset).start, offset))?.[0] ?? '';
  if (last && !text.slice(container.offset, last.offset).includes('\n'))
    return applyEdits(text, [{ start: endOf(last), end: endOf(last), text: `, ${write('')}` }]);
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = indentAt(container.offset);
  const indent = last ? indentAt(last.offset) : outer + unit;
  const member = withLineEnding(`\n${write(unit)}`.replaceAll('\n', `\n${indent}`), ending);
  const edit = last
    ? { start: endOf(last), end: endOf(last), text: `,${member}` }
    : { start: container.offset + 1, end: endOf(container) - 1, text: member + ending + outer };
  return applyEdits(text, [edit]);
}

/** `text` is a JSON object, or blank. */
export function setKey(text: string, key: string, value: unknown): string {
  const root = nodeAt(text, []);
  if (!root || !withoutBom(text).trim()) return `${text.trimEnd()}${JSON.stringify({ [key]: value }, null, 2)}\n`;
  const present = root.children?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  if (present) return applyEdits(text, [{ start: present.offset, end: endOf(present), text: JSON.stringify(value) }]);
  return appendMember(text, root, (indent) => `${JSON.stringify(key)}: ${JSON.stringify(value, null, indent)}`);
}

export function addToList(text: string, key: string, item: string): string {
  const list = nodeAt(text, [key]);
  return list ? appendMember(text, list, () => JSON.stringify(item)) : setKey(text, key, [item]);
}

/** The same for a list in an object, such as `permissions.deny`. */
export function addToInnerList(text: string, outerKey: string, key: string, item: string): string {
  const list = nodeAt(text, [outerKey, key]);
  if (list?.children?.some(({ value }) => value === item)) return text;
  if (list) return appendMember(text, list, () => JSON.stringify(item));
  const outer = nodeAt(text, [outerKey]);
  if (!outer) return setKey(text, outerKey, { [key]: [item] });
  return appendMember(text, outer, (indent) => `${JSON.stringify(key)}: ${JSON.stringify([item], null, indent)}`);
}

/** An item with the comma before it, or else the one after it, or else all between the brackets. */
function spanOfItem(list: Node, item: Node): Span {
  const items = list.children ?? [];
  const previous = items[items.indexOf(item) - 1];
  const next = items[items.indexOf(item) + 1];
  if (previous) return { start: endOf(previous), end: endOf(item) };
  return next ? { start: item.offset, end: next.offset } : { start: list.offset + 1, end: endOf(list) - 1 };
}

export function removeFromList(text: string, key: string, item: string): string {
  const list = nodeAt(text, [key]);
  const found = list?.children?.find(({ value }) => value === item);
  if (!list || !found) return text;
  return removeFromList(applyEdits(text, [{ ...spanOfItem(list, found), text: '' }]), key, item);
}

/** Puts `items` in the place of `item`, laid out as it is. */
export function replaceInList(text: string, key: string, item: string, items: readonly string[]): string {
  const found = nodeAt(text, [key])?.children?.find(({ value }) => value === item);
  if (!found) return text;
  const lead = text.slice(lineAround(text, found.offset).start, found.offset);
  const separator = lead.trim() ? ', ' : `,${lineEndingOf(text)}${lead}`;
  const written = items.map((it) => JSON.stringify(it)).join(separator);
  return applyEdits(text, [{ start: found.offset, end: endOf(found), text: written }]);
}

/** Takes out comments and trailing commas. */
export function toStrictJson(text: string): string {
  const scanner = createScanner(blankBom(text));
  const edits: TextEdit[] = [];
  let comma: TextEdit | undefined;
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const edit = { start: scanner.getTokenOffset(), end: scanner.getPosition(), text: '' };
    const token = text.slice(edit.start, edit.end);
    if (/^\/[/*]/.test(token)) edits.push(edit);
    else if (token.trim()) {
      if (comma && /^[\]}]$/.test(token)) edits.push(comma);
      comma = token === ',' ? edit : undefined;
    }
  }
  return applyEdits(text, edits);
}
