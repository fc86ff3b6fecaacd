import fs from 'node:fs';
import path from 'node:path';
import { lexer, walkTokens } from 'marked';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/editor/sandbox.mjs';

const DOCS = fs.readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`);

function tokensIn(page, ...types) {
  const found = [];
  void walkTokens(lexer(fs.readFileSync(path.join(ROOT, page), 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

/** The anchor that GitHub gives a heading. */
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

const relativeLinksIn = (page) =>
  tokensIn(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!fs.existsSync(path.join(ROOT, target))) return false;
  return !anchor || tokensIn(target, 'heading').map(anchorOf).includes(anchor);
}

test.each(['README.md', 'CHANGELOG.md', ...DOCS])('every relative link and anchor in %s resolves', (page) => {
  expect(relativeLinksIn(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(relativeLinksIn('README.md')).toEqual(expect.arrayContaining(DOCS));
});
