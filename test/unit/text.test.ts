import { marked } from 'marked';
import { expect, test } from 'vitest';
import { editOf } from '../../src/analysis/edits/file-changes';
import { asMarkdownText, withoutIcons, withoutLinks } from '../../src/base/display';

const HOSTILE = '[x](command:a) ![i](http://h/i) <b>b</b> *e* `c` <http://h> $(bug) \n# h';

test('Markdown made of a hostile name renders as that text alone', () => {
  expect(marked.parse(asMarkdownText(HOSTILE)).replace(/^<p>|<\/p>\n$/g, '')).not.toMatch(/[<>]/);
});

test('a name brings no link into a notification, and no icon into a label', () => {
  expect(withoutLinks(HOSTILE)).not.toContain('](');
  expect(withoutIcons('$(bug) $(sync~spin) $(a b)')).toBe('\\$(bug) \\$(sync~spin) $(a b)');
});

test("a file's removals may overlap, and no other edits", () => {
  const edit = (start, end, text = '') => ({ start, end, text });
  expect(editOf('a.md', 'abcdef', [edit(1, 5), edit(2, 3)]).after).toBe('af');
  expect(() => editOf('a.md', 'abcdef', [edit(1, 3, 'x'), edit(1, 3, 'x')])).toThrow('twice');
});
